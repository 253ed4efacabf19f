PYTHON ?= python3
PORT ?= 8000
VENV ?= .venv
BIN = $(VENV)/bin
CATALOGUES = $(patsubst %.po,%.mo,$(wildcard atara_site/locale/*/LC_MESSAGES/*.po))

# Many tests wait for a poll or a tick, so there are more workers than cores.
WORKERS ?= $(shell $(PYTHON) -c 'import os; print(min(8, 2 * os.cpu_count()))')
# Or every process would compile the whole source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick lint messages install installer wine

# Serve the demo.
run: $(VENV)/run.installed $(CATALOGUES)
	exec $(BIN)/atara serve --demo --port $(PORT)

# Pass options to pytest with ARGS, as in: make test ARGS="-k swiss"
test: install
	$(BIN)/pytest -n $(WORKERS) --dist worksteal $(ARGS)

# All but the tests that start a site or a browser, and a few long ones.
quick: install
	$(BIN)/pytest -n auto --maxprocesses 8 --dist worksteal -m "not slow" $(ARGS)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python -m django makemigrations --check --dry-run

# Bring the Spanish catalogue up to date with the source. It needs GNU gettext.
messages: install
	$(BIN)/atara makemessages --locale es

# The Windows installer, into dist/. It needs micromamba, and Debian's nsis and librsvg2-bin.
installer: install
	$(BIN)/python -m installer.build

# Build it, and try it under Wine, on a network of its own. It is heavy, and docs/commands.md says what it needs.
wine: installer
	$(BIN)/python -m tests.windows.trial

install: $(VENV)/dev.installed $(CATALOGUES)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "Python 3.11 to 3.14 is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/run.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e . polib
	touch $@

$(VENV)/dev.installed: $(VENV)/run.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[dev]"
	touch $@

%.mo: %.po | $(VENV)/run.installed
	$(BIN)/python -c 'import polib; polib.pofile("$<").save_as_mofile("$@")'
