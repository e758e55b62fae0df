# `make PYTHON=/path/to/python` names the interpreter. By default it is searched for.
PYTHON ?=
BIN := .venv/bin
REQUIREMENTS := pyproject.toml constraints.txt
# These also run on PostgreSQL and S3.
BOTH_MODES := tests/service tests/bot/test_message_queue.py tests/bot/test_story.py

.PHONY: demo serve test test-slow lint bench train-env upgrade

demo: .venv/.base
	$(BIN)/sonqol demo

serve: .venv/.listen
	$(BIN)/sonqol serve

test: .venv/.dev
	$(BIN)/pytest -n 2 --dist loadfile -m "not slow"

test-slow: .venv/.dev .venv/.listen train-env
	$(BIN)/pytest -n 2 --dist loadfile -m slow
	$(BIN)/pytest -n 2 --dist loadfile --scaled -m "not slow and not one_machine" $(BOTH_MODES)

lint: .venv/.dev train-env
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --python-executable .venv-train/bin/python src scripts
	$(BIN)/lint-imports

bench: .venv/.dev .venv/.listen
	$(BIN)/python -m benchmarks

train-env: .venv-train/.train

upgrade: .venv/.python
	$(BIN)/python scripts/upgrade_constraints.py

.venv/.python .venv-train/.python: .python-version
	@scripts/create-venv.sh $(@D) $$(cat $<) "$(PYTHON)"
	@touch $@

.venv/.base: $(REQUIREMENTS) .venv/.python
	@$(BIN)/python scripts/install.py -e .
	@touch $@

.venv/.dev .venv/.listen: .venv/.%: $(REQUIREMENTS) .venv/.python
	@$(BIN)/python scripts/install.py -e ".[$*]"
	@touch $@

.venv-train/.train: $(REQUIREMENTS) .venv-train/.python
	@.venv-train/bin/python scripts/install.py --no-compile -e ".[train,train-test,types]"
	@touch $@
