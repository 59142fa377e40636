PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: build shell test test-spark benchmark lint browser docs seeds clean

build: .venv/installed
	$(BIN)/dbt build
	$(BIN)/jurybox findings jurybox.duckdb
	$(BIN)/jurybox report jurybox.duckdb --out jurybox.html

shell: .venv/installed
	$(BIN)/duckdb -readonly jurybox.duckdb

test: lint browser
	$(BIN)/dbt build --quiet
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# Spark needs Java 17 or later.
test-spark: .venv/installed-dev
	$(INSTALL) --editable '.[spark]'
	command -v java || { apt-get update -qq && apt-get install -qq --yes default-jre-headless; }
	$(BIN)/pytest tests/spark

benchmark: .venv/installed-dev
	$(BIN)/python benchmarks/scale.py

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint --processes 2 models analyses tests/dbt

# The report's test drives Chromium: the system's, else Debian's for root, else Playwright's own.
browser: .venv/installed-dev
	command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -qq --yes chromium; } \
		|| $(BIN)/playwright install chromium

docs: build
	$(BIN)/python docs/write_tables.py jurybox.duckdb

seeds: .venv/installed
	$(BIN)/python -m jurybox.simulated.grading seeds

clean:
	rm -rf target logs jurybox.duckdb jurybox.html

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[shell]'
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[shell,dev]'
	$(BIN)/python -m pip install --quiet --no-deps --upgrade --target .venv/duckdb-1.4 'duckdb==1.4.*'
	touch $@ .venv/installed
