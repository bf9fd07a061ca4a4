# Each target first makes .venv, with all that it needs.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint bench

play: .venv/for-play
	$(BIN)/kagpy play samples/harbor

test: lint
	$(BIN)/pytest -q -n auto

lint: .venv/for-work
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/gdlint godot_addon samples
	$(BIN)/gdformat --check godot_addon samples

bench: .venv/for-work
	$(BIN)/python -m tests.benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/for-play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/for-work: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[dev]'
	touch $@
