PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The versions that are tested and published. `make PINS=` takes the newest instead.
PINS ?= --constraint .ci/constraints.txt
# The tests read the site in site/, and their own small sites have no address.
PYTEST = env -u SITE_URL TEST_SITE="$(CURDIR)/site" OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n auto
OLDEST := .cache/oldest

.PHONY: serve build test test-all test-oldest lint format bench torch pins

serve: $(VENV)/installed
	$(BIN)/mkdocs serve $(ARGS)

build: $(VENV)/installed
	$(BIN)/mkdocs build --strict

test: build
	$(PYTEST) -m "not slow" $(ARGS)

test-all: test
	$(PYTEST) -m slow $(ARGS)

# Builds and tests with each dependency at the lowest version that pyproject.toml allows.
test-oldest:
	test -x $(OLDEST)/bin/pip || $(PYTHON) -m venv $(OLDEST)
	sed -nE '/^\[project\]/,/^torch/p' pyproject.toml | grep -oE '"[a-z0-9_-]+(\[[a-z]+\])?>=[0-9.]+' \
		| sed -E 's/"//; s/\[.*\]//; s/>=/==/' > $(OLDEST)/constraints.txt
	$(OLDEST)/bin/pip install --quiet --constraint $(OLDEST)/constraints.txt -e ".[dev]"
	env -u SITE_URL $(OLDEST)/bin/mkdocs build --strict --site-dir $(OLDEST)/site
	TEST_SITE="$(CURDIR)/$(OLDEST)/site" OPENBLAS_NUM_THREADS=1 $(OLDEST)/bin/pytest -n auto -m "not slow"

lint: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m docs.plugins.lint
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings $(shell find docs tests -name '*.js' -o -name '*.mjs')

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

# Keeps a torch that is already there. pip takes a CPU build if its settings lead to one.
torch: $(VENV)/installed
	$(BIN)/pip show --quiet torch || $(BIN)/pip install --quiet $(PINS) torch==2.13.0
	$(BIN)/pip install --quiet $(PINS) -e ".[torch]"

# Records the versions in the environment. torch's own build differs from machine to machine.
pins: $(VENV)/installed
	$(BIN)/pip freeze --exclude-editable --exclude torch > .ci/constraints.txt

$(VENV)/installed: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet $(PINS) -e ".[dev]"
	touch $@
