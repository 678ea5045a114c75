site_name: relusite
site_description: How ReLU, a function of two straight lines, lets a network fit curves.
site_url: !ENV [SITE_URL, null]

nav:
  - index.md
  - The answer:
      - lessons/01-not-linear.md
      - lessons/02-absolute-value.md
      - lessons/03-circle.md
  - Bigger networks:
      - lessons/04-any-curve.md
      - lessons/05-width.md
      - lessons/06-regions.md
      - lessons/07-depth.md
  - Learning from data:
      - lessons/08-training.md
      - lessons/09-overfitting.md
      - lessons/10-activations.md
  - Real networks:
      - lessons/11-reshaping.md
      - lessons/12-digits.md
      - lessons/13-fooling.md
      - lessons/14-language-model.md
  - Try it:
      - puzzles.md
      - playground.md
      - your-network.md
      - work.md
  - Beside the course:
      - questions.md
      - glossary.md
      - teachers.md
  - Reference:
      - reference/api.md
      - notebooks/first-lessons.md
      - notebooks/width-and-depth.md
      - notebooks/your-classifier.md
      - reference/geometry.md
      - reference/formats.md
      - reference/tables.md
      - reference/sources.md
      - about/performance.md
      - about/architecture.md
      - about/pages.md
      - about/browser.md

theme:
  name: material
  custom_dir: docs/plugins/theme/templates
  font: false
  favicon: assets/icon.svg

extra:
  in_header: [puzzles.md, playground.md]
  closed_sections: [Reference]
extra_css:
  - plugins/theme/site.css
  - plugins/theme/frame.css
  - plugins/search/search.css
  - plugins/work/work.css
  - plugins/sheets/sheets.css
extra_javascript:
  - { path: plugins/theme/site.js, type: module }
  - { path: plugins/work/progress.js, type: module }

# Of the code beside the pages, only the scripts and styles are served.
exclude_docs: |
  *.py
  /lessons/*.json
  __pycache__/
  /plugins/**/*.html

hooks: [docs/plugins/hooks.py]
watch: [relusite, pyproject.toml]
plugins: [] # not MkDocs's own search

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - tables
  - toc: { toc_depth: 3 }
  - pymdownx.arithmatex: { generic: true }
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
