# Every target sets up what it needs in .venv. PYTHON may name any Python from 3.14 on.
# `make fuzz` needs 3.14 itself, since atheris runs on nothing later.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check
FUZZ_SECONDS ?= 120

.PHONY: run test check bench fuzz docs pictures clean

run: .venv/has-editor
	$(BIN)/tui-editor sample_levels

test: .venv/has-dev
	$(BIN)/pytest -n auto

check: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: export TUI_EDITOR_CORPUS ?= $(abspath $(wildcard ../shared/corpus))
bench: .venv/has-bench
	$(BIN)/python -m benchmarks.editor
	$(BIN)/python -m benchmarks.pictures
	$(BIN)/python -m benchmarks.stage_maps
	$(BIN)/python -m benchmarks.likeness
	$(BIN)/python -m benchmarks.commands
	$(BIN)/python -m benchmarks.limits
	$(BIN)/python -m benchmarks.convert
	$(BIN)/python -m benchmarks.git
	$(BIN)/python -m benchmarks.maps
	$(BIN)/python -m benchmarks.reach
	$(BIN)/python -m benchmarks.walk
	$(BIN)/python -m benchmarks.solver

fuzz: .venv/has-fuzz
	$(BIN)/python -m fuzz $(FUZZ_SECONDS)

docs: .venv/has-dev
	$(BIN)/python -m tools.reference

pictures: .venv/has-dev
	$(BIN)/python -m tools.pictures

clean:
	rm -rf .venv .mypy_cache .ruff_cache .pytest_cache .import_linter_cache

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# Some systems have no wheel of numba. The editor runs without it, and doesn't solve.
.venv/has-editor: pyproject.toml | $(BIN)/pip
	$(INSTALL) --only-binary numba,llvmlite --editable '.[solver]' || $(INSTALL) --editable .
	$(BIN)/python -m compileall -q tui_editor
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable '.[solver,$*]'
	$(BIN)/python -m compileall -q tui_editor
	touch $@
