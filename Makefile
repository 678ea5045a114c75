PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
export NO_MKDOCS_2_WARNING := 1

.PHONY: serve build test lint bench torch

serve: $(VENV)/installed
	$(BIN)/mkdocs serve $(ARGS)

build: $(VENV)/installed
	$(BIN)/mkdocs build --strict

test: $(VENV)/installed
	$(BIN)/pytest $(ARGS)

lint: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings $(shell find docs tests -name '*.js' -o -name '*.mjs')

bench: $(VENV)/installed
	$(BIN)/pip install --quiet -e ".[bench]"
	$(BIN)/python -m benchmarks.package
	$(BIN)/python -m benchmarks.plots
	$(BIN)/python -m benchmarks.build
	$(BIN)/python -m benchmarks.browser
	$(BIN)/python -m benchmarks.playground

# Keeps a torch that is already there. pip takes a CPU build if its settings lead to one.
torch: $(VENV)/installed
	$(BIN)/pip show --quiet torch || $(BIN)/pip install --quiet torch==2.13.0

$(VENV)/installed: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -e ".[dev]"
	touch $@
