.DEFAULT_GOAL := help
include tools/setup.mk

# One seed for every target of a run, unless SEED gives another. It also tells messages to speak of make.
DRAWN := $(shell od -An -N3 -tu4 /dev/urandom | awk 'NF { print 100000 + $$1 % 900000 }')
RUN := SADDLESTITCH_MAKE_SEED=$(DRAWN) $(VENV) -m generator

# Each setting, as the command is given it. PARTY is one file or folder, even if its name has spaces; or else several.
GAME.given = --game "$(GAME)"
PAPER.given = --paper "$(PAPER)"
VARIANT.given = --variant "$(VARIANT)"
EDITION.given = --edition "$(EDITION)"
COUNT.given = --count "$(COUNT)"
LEVEL.given = --level "$(LEVEL)"
PLAYERS.given = --players "$(PLAYERS)"
MARKS.given = --marks "$(MARKS)"
SEED.given = $(if $(filter keep,$@),,--seed) "$(SEED)"
COMMA := ,
NUMBER.given = $(subst $(COMMA), ,$(NUMBER))
PARTY.given = $(if $(shell test -e "$(PARTY)" && echo one),"$(PARTY)",$(PARTY))
NAME.given = $(if $(filter NAME,$(TYPED)),$(if $(filter pack,$@),--adventure) "$(NAME)")
AGAINST.given = --against "$(AGAINST)"
OLD.given = "$(OLD)"
NEW.given = "$(NEW)"
FLAGS.given = $(FLAGS)

# The settings that each target takes, besides FLAGS.
PRINTING := GAME PAPER VARIANT EDITION
STACK := $(PRINTING) COUNT LEVEL SEED
$(foreach target,book screen booklet gm,$(eval $(target).takes := $(PRINTING)))
$(foreach target,sheet cards,$(eval $(target).takes := PARTY $(PRINTING)))
check.takes := GAME VARIANT EDITION
odds.takes := PARTY AGAINST GAME VARIANT EDITION PLAYERS LEVEL
$(foreach target,pregens all,$(eval $(target).takes := $(STACK)))
serve.takes := $(filter-out EDITION,$(STACK))
edition.takes := NAME GAME
changes.takes := NAME $(PRINTING)
adventure.takes := NAME $(PRINTING) SEED
pack.takes := PARTY NAME $(STACK) PLAYERS
site.takes := PARTY $(STACK)
roll.takes := $(filter-out PAPER,$(STACK))
keep.takes := SEED NUMBER GAME
level-up.takes := PARTY GAME VARIANT SEED
paste.takes := PARTY GAME MARKS
face.takes := PARTY GAME
rename.takes := OLD NEW PARTY GAME
clean.takes := GAME

# A setting that no target of this run takes stops it. Only what was typed counts, as a system may set NAME itself.
TYPED := $(foreach name,$(.VARIABLES),$(if $(filter command,$(origin $(name))),$(name)))
TAKEN := $(sort $(foreach target,$(MAKECMDGOALS),$($(target).takes)) FLAGS)
UNUSED := $(filter-out $(TAKEN) PYTHON,$(TYPED))
ifneq ($(and $(UNUSED),$(filter-out help,$(MAKECMDGOALS))),)
$(error "make $(MAKECMDGOALS)" has no use for $(addsuffix =,$(UNUSED)). It takes $(addsuffix =,$(TAKEN)))
endif

COMMANDS := book pregens sheet screen cards booklet adventure gm pack all site keep paste level-up face serve check odds rename roll edition changes
.PHONY: help $(COMMANDS) clean test quick lint bench gallery generated

help:
	@sed -n -e 's/^## \(.*\)/\1/p' -e 's/^\([a-z-]*\):.*## \(.*\)/- \1 \2/p' Makefile | while read -r mark name text; do \
		if [ "$$mark" = - ]; then printf '  make %-10s %s\n' "$$name" "$$text"; else printf '\n%s\n' "$$mark $$name $$text"; fi; done

## To print a game. Add GAME=dungeon-electric, PAPER=a4, VARIANT=sturdy or FLAGS=--low-ink as you like.
book: ## the rulebook
booklet: ## the rulebook, arranged for folding and stapling
pregens: ## a stack of ready-to-play characters; COUNT=12 LEVEL=3 SEED=7
sheet: ## a blank character sheet
screen: ## the GM screen
cards: ## poker-size cards
adventure: ## every adventure, or one with NAME=next-town
gm: ## the GM's own notes and tables
pack: ## all that a first evening needs, in one PDF; PLAYERS=1
site: ## an edition for phones, as static files
all: ## everything, for every game

## To play on. With PARTY=characters, sheet, cards, pack and site are for the party that you have kept.
keep: ## save pregens in characters/, by the foot of their sheets: SEED=7 NUMBER="1 3"
paste: ## take a player's marks into their file
level-up: ## raise whoever is due, or one with PARTY=characters/ada.yaml; FLAGS=--ask to choose
face: ## another portrait, for PARTY=characters/ada.yaml
## Next week's pack is: make pack PARTY=characters NAME=next-town

## To change a game.
serve: ## a live preview while you edit, with a tab for the party
check: ## find mistakes in the game's files
odds: ## the exact odds of each check, or of a fight: AGAINST="2 bandits, Leader"
rename: ## give a thing a new name everywhere: OLD=Rifle NEW="Long gun"
roll: ## a character, on the terminal
edition: ## keep the game as it is today: NAME=saturday. Print from it with EDITION=saturday
changes: ## a page for the players on what has changed since the latest edition, or NAME=saturday
clean: ## delete what was built, except files that you changed or added

level-up: PARTY ?= characters
$(COMMANDS): .venv/pango
clean: .venv/installed
$(COMMANDS) clean:
	$(if $(filter keep,$@),$(if $(and $(SEED),$(NUMBER)),,$(error Add the seed and the number at the foot of the sheet: make keep SEED=7 NUMBER=1)))
	$(if $(filter face,$@),$(if $(PARTY),,$(error Add whose face to change: make face PARTY=characters/ada.yaml)))
	$(if $(filter edition,$@),$(if $(NAME.given),,$(error Add a name for it: make edition NAME=saturday)))
	$(if $(filter rename,$@),$(if $(and $(OLD),$(NEW)),,$(error Add both names: make rename OLD=Rifle NEW="Long gun")))
	@$(RUN) $@ $(foreach name,$($@.takes) FLAGS,$(if $($(name)),$($(name).given)))

# The site shows the latest stack, so it waits for any that this run prints. Under -j, all wait for a leading clean.
site: | $(filter pregens pack all,$(MAKECMDGOALS))
book pregens sheet screen cards booklet adventure gm pack all site changes: | $(filter clean,$(firstword $(MAKECMDGOALS)))
ifeq ($(firstword $(MAKECMDGOALS)),site)
.SILENT: # or make says that there is nothing to be done for the stack that it has just printed
endif

# Each worker takes neighbouring tests, which share their games and browsers. Python may keep what it compiles,
# because the tests start it a hundred times.
PYTEST := PYTHONDONTWRITEBYTECODE= $(VENV) -m pytest --numprocesses auto --dist worksteal -q -rs

## To work on Saddlestitch itself.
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
