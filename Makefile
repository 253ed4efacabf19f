PYTHON ?= python3
PORT ?= 8000
VENV ?= .venv
BIN = $(VENV)/bin
CATALOGUES = $(patsubst %.po,%.mo,$(wildcard atara_site/locale/*/LC_MESSAGES/*.po))

.PHONY: run test lint messages install

# Serve the demo.
run: $(VENV)/run.installed $(CATALOGUES)
	exec $(BIN)/atara serve --demo --port $(PORT)

# Pass options to pytest with ARGS, as in: make test ARGS="-k swiss"
test: install
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python -m django makemigrations --check --dry-run

# Bring the Spanish catalogue up to date with the source. It needs GNU gettext.
messages: install
	$(BIN)/atara makemessages --locale es

install: $(VENV)/dev.installed $(CATALOGUES)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/run.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e . polib
	touch $@

$(VENV)/dev.installed: $(VENV)/run.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[dev]"
	touch $@

%.mo: %.po | $(VENV)/run.installed
	$(BIN)/python -c 'import polib; polib.pofile("$<").save_as_mofile("$@")'
