PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve test install lint frontend constraints

serve test install:
	$(PYTHON) run.py $@ $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs Node 20. The bundle is committed, so that installing regloom does not.
frontend: install
	cd frontend && npm ci --no-audit --no-fund && npm run types && npm run check && npm run build

constraints: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate --extra dev \
		--output-file constraints.txt pyproject.toml

# Not by `install`, which fails while the constraints are out of date.
$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
