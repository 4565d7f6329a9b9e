.DEFAULT_GOAL := help
include tools/setup.mk

# One seed for every target of a run, unless SEED gives another. It also tells messages to speak of make.
DRAWN := $(shell od -An -N3 -tu4 /dev/urandom | awk 'NF { print 100000 + $$1 % 900000 }')
RUN := SADDLESTITCH_MAKE_SEED=$(DRAWN) $(VENV) -m generator
COMMON = $(if $(GAME),--game "$(GAME)") $(if $(PAPER),--paper "$(PAPER)") $(if $(VARIANT),--variant "$(VARIANT)") $(FLAGS)
STACK = $(if $(COUNT),--count "$(COUNT)") $(if $(LEVEL),--level "$(LEVEL)") $(if $(SEED),--seed "$(SEED)")
# PARTY is one file or folder, even if its name has spaces; or else several.
SAVED = $(if $(PARTY),$(if $(shell test -e "$(PARTY)" && echo one),"$(PARTY)",$(PARTY)))

.PHONY: help book pregens sheet screen cards booklet adventure gm pack all site serve check odds roll clean
.PHONY: test quick lint bench gallery generated

help: ## this list
	@sed -n 's/^\([a-z]*\):.*## \(.*\)/\1 \2/p' Makefile | while read -r name text; do \
		printf '  make %-10s %s\n' "$$name" "$$text"; done
	@echo
	@echo '  Add any of: GAME=dungeon-electric PAPER=a4 COUNT=12 LEVEL=3 SEED=7 VARIANT=sturdy FLAGS=--low-ink'
	@echo '  For sheet, cards, pack and site: PARTY=characters. For pack: PLAYERS=1'

book: ## the rulebook
pregens: ## a stack of ready-to-play characters
sheet: ## a blank character sheet, or the party's
screen: ## the GM screen
cards: ## poker-size cards
booklet: ## the rulebook, arranged for folding and stapling
adventure: ## every adventure, or one with NAME=
gm: ## the GM's own notes and tables
pack: ## all that a first session needs, in one PDF
all: ## everything, for every game
site: ## an edition for phones, as static files
serve: ## a live preview while you edit
check: ## find mistakes in the YAML
odds: ## the exact odds of each check
roll: ## a character, on the terminal

book screen booklet gm check odds: .venv/pango
	@$(RUN) $@ $(COMMON)

sheet cards: .venv/pango
	@$(RUN) $@ $(SAVED) $(COMMON)

adventure: .venv/pango
	@$(RUN) $@ $(if $(filter command line,$(origin NAME)),"$(NAME)") $(COMMON) $(if $(SEED),--seed "$(SEED)")

pregens all roll serve: .venv/pango
	@$(RUN) $@ $(COMMON) $(STACK)

pack: .venv/pango
	@$(RUN) $@ $(SAVED) $(COMMON) $(STACK) $(if $(PLAYERS),--players "$(PLAYERS)")

site: .venv/pango
	@$(RUN) $@ $(SAVED) $(COMMON) $(STACK)

# The site shows the latest stack, so it waits for any that this run prints. Under -j, all wait for a leading clean.
site: | $(filter pregens pack all,$(MAKECMDGOALS))
book pregens sheet screen cards booklet adventure gm pack all site: | $(filter clean,$(firstword $(MAKECMDGOALS)))
ifeq ($(firstword $(MAKECMDGOALS)),site)
.SILENT: # or make says that there is nothing to be done for the stack that it has just printed
endif

clean: .venv/installed ## delete what was built, except files that you changed or added
	@$(RUN) $@ $(COMMON)

# Each worker takes neighbouring tests, which share their games and browsers. Python may keep what it compiles,
# because the tests start it a hundred times.
PYTEST := PYTHONDONTWRITEBYTECODE= $(VENV) -m pytest --numprocesses auto --dist worksteal -q -rs

test: .venv/test-tools ## run the tests
	@$(PYTEST) $(FLAGS)

quick: .venv/test-tools ## run all but the slow tests
	@$(PYTEST) -m "not slow" $(FLAGS)

lint: .venv/test-tools ## ruff, mypy and the import rules
	$(VENV) -m ruff check .
	$(VENV) -m ruff format --check .
	$(VENV) -m mypy
	.venv/bin/lint-imports --no-cache

bench: .venv/bench-tools ## time the commands beside their baselines
	@$(VENV) -m benchmarks $(FLAGS)

gallery: .venv/test-tools ## redraw the README's pictures
	@$(VENV) tools/gallery.py

generated: .venv/installed ## rewrite the schemas and the content reference from the model
	@$(VENV) -m generator.content.model.schema
	@$(VENV) tools/reference.py
