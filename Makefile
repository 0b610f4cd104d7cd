PYTHON ?= python3

.PHONY: run serve test golden bench stress

run: .venv/.run
	@.venv/bin/fracas run walkthrough

serve: .venv/.run
	@.venv/bin/fracas serve

test: .venv/.dev
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	.venv/bin/pytest -q -n auto

golden: .venv/.dev
	.venv/bin/python tests/golden/regenerate.py

bench: .venv/.dev
	.venv/bin/python benchmarks/run.py
	.venv/bin/python benchmarks/set_pieces.py
	.venv/bin/python benchmarks/table.py
	.venv/bin/python benchmarks/reading.py

stress: .venv/.dev
	.venv/bin/python benchmarks/stress.py

.venv/bin/python:
	@$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | .venv/bin/python
	@echo "Setting up fracas in .venv ..." >&2
	@.venv/bin/python -m pip install -q --disable-pip-version-check -e . >&2
	@touch $@

.venv/.dev: pyproject.toml | .venv/bin/python
	.venv/bin/python -m pip install -q --disable-pip-version-check -e ".[dev]"
	@touch $@ .venv/.run
