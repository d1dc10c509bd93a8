PYTHON ?= python3
VENV ?= .venv
# Pins torch. Name your own file, or none: make demo CONSTRAINTS=
CONSTRAINTS ?= constraints.txt
RUN ?= runs/demo
PEERS ?= build/peers
BIN := $(VENV)/bin

.PHONY: install demo test notebooks lint reference bench

install: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml $(CONSTRAINTS)
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet $(if $(CONSTRAINTS),--constraint $(CONSTRAINTS)) --editable '.[dev]'
	touch $@

demo: install
	$(BIN)/dialectmt train corpus=sample run=$(RUN) direction=both overwrite=true
	printf '%s\n' ほんまに知らんかったわ。 明日は学校に行かへん。 | $(BIN)/dialectmt translate run=$(RUN) source=osaka
	printf '%s\n' 今日はとても寒いね。 | $(BIN)/dialectmt translate run=$(RUN) source=standard target=hakata
	$(BIN)/dialectmt evaluate run=$(RUN) corpus=sample
	$(BIN)/dialectmt embeddings run=$(RUN) output=$(RUN)/embeddings.tsv

test: install
	$(BIN)/python -m pytest -q

# Copies are run, so that the notebooks' files land in build/. The kernel is the first python on the PATH.
notebooks: install
	rm -rf build/notebooks && mkdir -p build/notebooks && cp notebooks/*.ipynb build/notebooks
	PATH="$(abspath $(BIN)):$$PATH" jupyter execute --timeout=600 build/notebooks/*.ipynb

# About twenty minutes on two idle cores. BENCH takes further arguments: make bench CORPORA=DIR BENCH='--only paper'
bench: install $(PEERS)/.installed
	$(BIN)/python -m benchmarks.peers $(CORPORA) $(abspath $(PEERS))/bin/python $(BENCH)

ifneq ($(filter bench,$(MAKECMDGOALS)),)
CORPORA ?= $(error Name the folder of the benchmark corpora: make bench CORPORA=DIR)
CORPORA := $(CORPORA)
endif

$(PEERS)/.installed: benchmarks/peers/requirements.txt $(CONSTRAINTS)
	test -x $(PEERS)/bin/python || $(PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/python -m pip install --quiet $(if $(CONSTRAINTS),--constraint $(CONSTRAINTS)) --requirement $<
	$(PEERS)/bin/python -m pip install --quiet --no-deps OpenNMT-py==3.5.1
	touch $@

reference: install
	$(BIN)/python -m dialectmt.cli.reference

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
