PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The versions that are tested and published. `make PINS=` takes the newest instead.
PINS ?= --constraint .ci/constraints.txt
# The tests read the site in site/, and their own small sites have no address.
PYTEST = env -u SITE_URL TEST_SITE="$(CURDIR)/site" OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n auto

.PHONY: serve build test test-all lint format bench torch pins

serve: $(VENV)/installed
	$(BIN)/mkdocs serve $(ARGS)

build: $(VENV)/installed
	$(BIN)/mkdocs build --strict

test: build
	$(PYTEST) -m "not slow" $(ARGS)

test-all: test
	$(PYTEST) -m slow $(ARGS)

lint: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m docs.plugins.lint
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.13 lint --error-on-warnings $(shell find docs tests -name '*.js' -o -name '*.mjs')

format: $(VENV)/installed
	$(BIN)/ruff format .
	$(BIN)/python -m docs.plugins.lint --fix

bench: $(VENV)/installed
	$(BIN)/pip install --quiet $(PINS) -e ".[bench]"
	$(BIN)/python -m benchmarks.package
	$(BIN)/python -m benchmarks.plots
	$(BIN)/python -m benchmarks.build
	$(BIN)/python -m benchmarks.browser
	$(BIN)/python -m benchmarks.playground

torch: $(VENV)/installed
	$(BIN)/pip install --quiet $(PINS) -e ".[torch]"

# Records the versions in the environment. torch pins its own GPU libraries.
pins: $(VENV)/installed
	$(BIN)/pip freeze --exclude-editable | grep -vE '^(cuda|nvidia|triton)' > .ci/constraints.txt

$(VENV)/installed: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet $(PINS) -e ".[dev]"
	touch $@
