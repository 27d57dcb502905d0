PYTHON ?= python3
BIN := .venv/bin

.PHONY: sandbox run test lint browser-test wheel-test bench pins lock check-lock

sandbox: .venv/has-sandbox
	$(BIN)/starmarshal sandbox $(ARGS)

run: .venv/has-bot
	$(BIN)/starmarshal run

test: .venv/has-dev
	$(BIN)/pytest -q -n 3 --dist worksteal $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs Chromium on the PATH, or its path in CHROMIUM.
browser-test: .venv/has-dev .venv/has-browser
	$(BIN)/pytest -q tests/browser

# Installs the newest packages that fit, as a user without the lock gets them.
wheel-test: .venv/has-dev
	$(BIN)/pytest -q tests/wheel

# Rewrites the pinned battles, when a change to the rules is meant.
pins: .venv/has-dev
	$(BIN)/python -m tests.pins.battles

bench: .venv/has-dev
	for name in $(or $(ARGS),fights waits odds maps economy empire actions encounters balance channel storage kills commands taps load fairness); do \
		$(BIN)/python -m tests.benchmarks.$$name || exit 1; \
	done

LOCK := $(BIN)/uv pip compile pyproject.toml --all-extras --group build --universal --python-version 3.11 \
	--no-config --no-annotate --custom-compile-command "make lock" --quiet

# Brings the lock into step with pyproject.toml. ARGS=--upgrade also moves every package to its newest release.
lock: .venv/has-uv
	$(LOCK) --output-file constraints.txt $(ARGS)

# uv keeps the versions in the file that it is to write, so a lock that is in step comes out the same.
check-lock: .venv/has-uv
	cp constraints.txt .venv/relocked.txt
	$(LOCK) --output-file .venv/relocked.txt
	@diff constraints.txt .venv/relocked.txt || { echo "constraints.txt is out of step with pyproject.toml: run make lock"; exit 1; }

INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'

$(BIN)/python:
	@$(PYTHON) $(NEW_ENOUGH) || { echo "Starmarshal needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/has-uv: constraints.txt | $(BIN)/python
	$(INSTALL) uv
	touch $@

# An isolated build would fetch its own hatchling, past the lock.
.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	@$(BIN)/python $(NEW_ENOUGH) || { echo ".venv needs Python 3.11 or later. Delete it, then: make PYTHON=python3.12"; exit 1; }
	$(INSTALL) editables hatchling
	$(INSTALL) --no-build-isolation -e ".$(if $(filter bot,$*),,[$*])"
	touch $@
