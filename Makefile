PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
CAN_APT := [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null
APT_INSTALL := apt-get update -qq && apt-get install -qq --yes

.PHONY: build shell test test-quick test-dbt test-slow test-spark benchmark lint browser java docs seeds clean

build: .venv/installed
	$(BIN)/dbt build --quiet
	@$(BIN)/jurybox report jurybox.duckdb --out jurybox.html
	@echo
	@$(BIN)/jurybox findings jurybox.duckdb --brief

shell: .venv/installed
	$(BIN)/duckdb -readonly jurybox.duckdb

# pytest's two workers leave a core idle at times, so the linters and dbt run beside them.
test: .venv/installed-dev
	$(MAKE) --no-print-directory --jobs 2 test-quick lint test-dbt

test-quick: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m "not slow"

test-dbt: .venv/installed-dev
	$(BIN)/dbt build --quiet

test-slow: browser
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m slow

test-spark: java .venv/installed-dev
	@echo "Installing PySpark and sqlglot into .venv, unless they are there."
	$(INSTALL) --editable '.[spark]'
	$(BIN)/pytest tests/spark

benchmark: .venv/installed-dev
	$(BIN)/python benchmarks/small.py
	$(BIN)/python benchmarks/conditions.py
	$(BIN)/python benchmarks/criteria.py
	$(BIN)/python benchmarks/battles.py scale
	$(BIN)/python benchmarks/scale.py --squeezed

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sqlfluff lint models analyses tests/dbt

# The pages' tests drive Chromium: the system's, else Debian's for root, else Playwright's own.
browser: .venv/installed-dev
	@for name in chromium chromium-browser google-chrome; do \
		command -v $$name >/dev/null && exit 0; \
	done; \
	if $(CAN_APT); then \
		echo "The pages' tests need Chromium. Installing the system package chromium with apt-get."; \
		$(APT_INSTALL) chromium && exit 0; \
	fi; \
	echo "The pages' tests need Chromium. Downloading Playwright's into its cache, unless it is there."; \
	$(BIN)/playwright install chromium && exit 0; \
	echo "Chromium could not be installed. Put chromium or google-chrome on the path and run make again." >&2; \
	exit 1

# Spark prefers JAVA_HOME to the path. Java is run, since macOS has a `java` even without one.
HAS_JAVA := "$${JAVA_HOME:+$$JAVA_HOME/bin/}java" -version 2>&1 | grep -Eq 'version "(1[7-9]|[2-9][0-9])'
java:
	@$(HAS_JAVA) && exit 0; \
	if [ -z "$$JAVA_HOME" ] && $(CAN_APT); then \
		echo "Spark needs Java 17 or later. Installing the system package default-jre-headless with apt-get."; \
		$(APT_INSTALL) default-jre-headless && $(HAS_JAVA) && exit 0; \
	fi; \
	echo "Spark needs Java 17 or later, and there is none $${JAVA_HOME:+in JAVA_HOME, }$${JAVA_HOME:-on the path}. Install one, set JAVA_HOME to it and run make again." >&2; \
	exit 1

docs: build
	$(BIN)/python docs/write_tables.py jurybox.duckdb

seeds: .venv/installed
	$(BIN)/python -m jurybox.simulated.grading seeds

clean:
	rm -rf target logs jurybox.duckdb jurybox.html

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing jurybox and its dependencies into .venv."
	$(INSTALL) --editable '.[shell]'
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing jurybox, its dependencies, the test tools and an older DuckDB into .venv."
	$(INSTALL) --editable '.[shell,dev,embeddings]'
	$(BIN)/python -m pip install --quiet --no-deps --upgrade --target .venv/duckdb-1.4 'duckdb==1.4.*'
	touch $@ .venv/installed
