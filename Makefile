PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: build test lint seeds clean

build: .venv/installed
	$(BIN)/dbt build
	$(BIN)/jurybox findings jurybox.duckdb

test: lint
	$(BIN)/dbt build --quiet
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint --processes 2 models analyses tests/dbt

seeds: .venv/installed
	$(BIN)/python -m jurybox.simulate seeds

clean:
	rm -rf target logs jurybox.duckdb jurybox.html

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	touch $@ .venv/installed
