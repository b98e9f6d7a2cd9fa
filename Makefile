# make demo          build, run on the sample data, and show a few persons and the scores
# make test          the linters, mypy and pytest
# make INPUT=FILE    the stages one by one, redoing only what is stale
# docs/make.md lists the other targets and the variables.

PYTHON = python3
VENV = .venv
BIN = $(VENV)/bin
INSTALLED = $(VENV)/.installed
LDADUAL = $(BIN)/ldadual

# ---- The pipeline: one file target a stage ----

INPUT = sample_data/records.xml
WORK = work/stages
METHOD = profiles
SEED = 0
CLASSIFIER =
CORRECTIONS =
INGEST_FLAGS =

# INPUT is one path, which may hold spaces, or several that don't.
inputs := $(if $(shell test -e "$(INPUT)" && echo one),"$(INPUT)",$(INPUT))
input_files := $(shell find -L $(inputs) -type f 2>/dev/null | sort | sed 's/[ :]/\\&/g')
method_flags = --method $(METHOD) --seed $(SEED)
resolve_flags = $(method_flags) $(addprefix --classifier ,$(CLASSIFIER)) \
	$(addprefix --corrections ,$(CORRECTIONS))
previous_ids = $(wildcard $(WORK)/ids.npz)
previous_corrections = $(wildcard $(WORK)/corrections.npz)
lasting_flags = $(addprefix --previous-ids ,$(previous_ids)) \
	$(addprefix --previous-corrections ,$(previous_corrections))
saving_flags = $(if $(CORRECTIONS)$(previous_corrections),--save-corrections $(WORK)/corrections.npz)

# An empty file is named after each stage's settings, so that changing them makes the stage stale.
settings = $(WORK)/.$(1).$(firstword $(shell { $(2); } 2>&1 | cksum))
ingest_settings := $(call settings,ingest,find -L $(inputs) -type f | sort; echo $(INGEST_FLAGS))
sample_settings := $(call settings,sample,echo $(method_flags))
resolve_settings := $(call settings,resolve,echo $(resolve_flags))

all: $(WORK)/mentions.csv

$(WORK)/corpus.npz: $(input_files) $(ingest_settings) | $(INSTALLED)
	$(LDADUAL) ingest $(inputs) $(INGEST_FLAGS) -o $@

$(WORK)/topics.npz: $(WORK)/corpus.npz $(sample_settings)
	$(LDADUAL) sample $< $(method_flags) -o $@

$(WORK)/profiles.npz: $(WORK)/topics.npz $(CLASSIFIER) $(CORRECTIONS) $(resolve_settings)
	$(LDADUAL) resolve-sharing $(WORK)/corpus.npz $< $(resolve_flags) $(lasting_flags) -o $@

$(WORK)/persons.npz: $(WORK)/profiles.npz
	$(LDADUAL) resolve-variants $(WORK)/corpus.npz $(WORK)/topics.npz $< $(resolve_flags) \
		$(lasting_flags) $(saving_flags) -o $@

$(WORK)/ids.npz: $(WORK)/persons.npz
	$(LDADUAL) assign-ids $(WORK)/corpus.npz $< $(previous_ids) --changes $(WORK)/changes.csv -o $@

$(WORK)/mentions.csv: $(WORK)/ids.npz
	$(LDADUAL) export $(WORK)/corpus.npz $(WORK)/persons.npz $< -o $(WORK)

$(ingest_settings) $(sample_settings) $(resolve_settings):
	@mkdir -p $(WORK) && rm -f $(basename $@).* && touch $@

# Without this, make would delete the ids if it were interrupted just after they were written.
.PRECIOUS: $(WORK)/ids.npz

# ---- The environment ----

# Compiling every module of every library to byte code would take longer than installing them.
# Python compiles those that are used, as it imports them.
PIP_INSTALL = $(BIN)/pip install --quiet --disable-pip-version-check --no-compile
unexport PYTHONDONTWRITEBYTECODE

# Writes the list that pyproject.toml has at project$(1) to the target's name with .txt.
requirements = $(BIN)/python -c "import tomllib; \
	print(*tomllib.load(open('pyproject.toml', 'rb'))['project']$(1), sep='\n')" > $@.txt

# The libraries are installed while the kernels compile.
$(VENV)/.installed: pyproject.toml setup.py $(wildcard ext/*)
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	@rm -f ldadual/kernels/*.cpython-*.so # Python would prefer one that was built for its version alone
	@$(call requirements,['dependencies'])
	$(PIP_INSTALL) --requirement $@.txt & \
		$(PIP_INSTALL) --no-deps --editable .; built=$$?; wait $$! && exit $$built
	@$(BIN)/python -m compileall -q ldadual && $(BIN)/python -c "from ldadual import *"
	@rm $@.txt && touch $@

# An extra's packages are installed by name: `pip install .[extra]` would compile again.
$(VENV)/.extra-%: pyproject.toml | $(INSTALLED)
	@$(call requirements,['optional-dependencies']['$*'])
	$(PIP_INSTALL) --requirement $@.txt
	@mv $@.txt $@

extras = $(INSTALLED) $(if $(INSTALLED),$(addprefix $(VENV)/.extra-,$(1)))

# ---- Running ----

DBLP = work/dblp
DBLP_URL = https://dblp.org/xml/dblp.xml.gz
ROR = work/ror/ror-data.zip
# Zenodo's list of ROR's releases, the newest first.
ROR_URL = https://zenodo.org/api/communities/ror-data/records?q=&sort=newest

demo: $(INSTALLED)
	@rm -rf work/demo
	$(LDADUAL) run sample_data/records.xml --out work/demo
	@printf '\n== Name sharing: one name, several persons (all of them invented)\n\n'
	@$(LDADUAL) show work/demo "Wei Chen" | awk 'NF == 0 && ++gaps == 2 { exit } 1'
	@printf '\n== Name variants: one person, several spellings\n\n'
	@$(LDADUAL) show work/demo "Bob Kessandry" | sed '/topic words/,$$d'
	@printf '\n== Name mixing: one short spelling, two persons with longer ones\n\n'
	@$(LDADUAL) show work/demo "T. Valmark" | awk 'NF == 0 && ++gaps == 2 { exit } 1'
	@printf '\n== Scores\n\n'
	@$(LDADUAL) evaluate work/demo sample_data/truth.csv

dblp: $(DBLP)/dblp.xml.gz $(INSTALLED)
	$(LDADUAL) run $< --out $(DBLP)/out

$(DBLP)/dblp.xml.gz: | $(INSTALLED)
	@mkdir -p $(DBLP)
	$(BIN)/python -c "import socket, sys, urllib.request; sys.tracebacklimit = 0; \
		socket.setdefaulttimeout(60); urllib.request.urlretrieve(*sys.argv[1:])" \
		"$(DBLP_URL)" $@.partial
	@mv $@.partial $@

ror: $(ROR)
	@echo "Give it to ldadual run as: --registry $<"

$(ROR): | $(INSTALLED)
	@mkdir -p $(@D)
	$(BIN)/python -c "import json, socket, sys, urllib.request; sys.tracebacklimit = 0; \
		socket.setdefaulttimeout(60); releases = json.load(urllib.request.urlopen(sys.argv[1])); \
		newest = releases['hits']['hits'][0]['files'][-1]['links']['self']; \
		urllib.request.urlretrieve(newest, sys.argv[2])" "$(ROR_URL)" $@.partial
	@mv $@.partial $@

# ---- Checking ----

# A process for each core, with one thread each. A file's tests stay together, to share fixtures.
PYTEST = OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --dist loadfile \
	--no-loadscope-reorder

test: $(call extras,dev)
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno lint --config ldadual/web/assets/deno.json
	$(MAKE) --no-print-directory pytest

pytest: $(call extras,dev)
	$(PYTEST) --ignore tests/installs --ignore tests/wheels

# The tests on the newest Python, with the newest libraries that it gets today.
NEWEST_PYTHON = python3.14
test-newest:
	rm -rf work/newest && mkdir -p work/newest
	git ls-files | tar -cf - -T - | tar -xf - -C work/newest
	$(MAKE) -C work/newest PYTHON=$(NEWEST_PYTHON) pytest

browser-test: $(call extras,dev)
	$(BIN)/pytest tests/web/browser

install-test: $(call extras,dev)
	$(BIN)/pytest tests/installs

windows-test: $(call extras,dev)
	tests/wheels/wine.sh $(BIN) work/windows

docs: $(INSTALLED)
	$(BIN)/python docs/write_commands.py

# ---- Measuring, on the labelled data ----

SHARED = ../shared
JOBS =
AGAINST =

paper: $(call extras,benchmark)
	$(BIN)/python -m experiments.$@ --shared $(SHARED) --work work/$@

institutions: $(INSTALLED)
	$(BIN)/python -m experiments.institutions --shared $(SHARED) \
		--time $(SHARED)/data/journals/records.jsonl.xz

places: $(call extras,places)
	$(BIN)/python -m experiments.places

# One folder serves both, so that they share the corpora and the training pairs.
accuracy classifier: $(INSTALLED)
	$(BIN)/python -m experiments.$@ --shared $(SHARED) --work work/accuracy $(JOBS)

benchmark: $(call extras,benchmark cluster)
	$(BIN)/python -m tests.benchmarks --shared $(SHARED) --work work/$@ \
		$(addprefix --against ,$(AGAINST)) $(JOBS)

# Spares what cannot be made again: the stages' ids.npz and corrections.npz, and the folders of
# `ldadual run` and `make dblp`.
clean:
	rm -rf build dist .mypy_cache .pytest_cache .ruff_cache
	rm -rf $(addprefix work/,demo newest windows paper accuracy benchmark)
	rm -f $(addprefix $(WORK)/,corpus.npz topics.npz topics.npz.checkpoint profiles.npz persons.npz)
	rm -f $(addprefix $(WORK)/,mentions.csv persons.csv records.csv duplicates.csv)
	rm -f $(addprefix $(WORK)/,affiliations.csv institutions.csv)
	rm -f $(addprefix $(WORK)/,retired.csv changes.csv)

.PHONY: all demo dblp ror test pytest test-newest browser-test install-test windows-test docs paper accuracy classifier institutions places benchmark clean
