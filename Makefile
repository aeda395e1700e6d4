PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: lab setup test lint demo bench notebooks lock

lab: setup
	$(BIN)/logreg lab

setup: $(INSTALLED)

# Without compiled bytecode the first widget takes seconds longer to appear.
$(INSTALLED): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "Python 3.15 or newer is needed: make PYTHON=python3.15")'
	$(BIN)/python -c 'import pip, sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null || $(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --constraint requirements.lock uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --requirement requirements.lock --editable .
	touch $@

test: setup
	$(BIN)/pytest --numprocesses auto

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

demo: setup
	$(BIN)/python -m tests.demo

bench: setup
	$(BIN)/python -m tests.benchmarks $(ONLY)

notebooks: setup
	$(BIN)/python -m grader.building notebooks

lock:
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.15 --no-header --no-annotate --group dev pyproject.toml --output-file requirements.lock
