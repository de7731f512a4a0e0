# Runs `mosesprep experiment` from Make. In a Makefile of your own:
#
#   TRAIN = corpus/train
#   DEV = corpus/dev
#   TEST = corpus/test
#   OUT = out
#   include /path/to/recipes/experiment/experiment.mk
#
# That gives the targets `experiment` and $(OUT)/results.json. Each option of the command has a
# variable, such as LM_ORDER for --lm-order. An experiment's own Makefile includes this file too.

mosesprep_recipes := $(dir $(lastword $(MAKEFILE_LIST)))
mosesprep_lists := TRAIN TEST LM_TEXT DEFINE
mosesprep_values := DEV RULES LINKS ENCODING SYSTEMS DIRECTION ENGINE SEGMENTATION LINK_MODEL \
    TUNING_ROUNDS SEEDS MAX_LENGTH LM_ORDER DISTORTION_LIMIT POP_LIMIT SCHEDULER

# The environment may hold a TEST or a DEV that means something else, so it sets no option.
ifdef ALL_REFERENCES
mosesprep_origins := command
OUT := .
ifndef MOSESPREP_PYTHON
MOSESPREP_PYTHON := $(shell [ -x "$$(cat settings/PYTHON)" ] && cat settings/PYTHON || echo python3)
endif
else
mosesprep_origins := command file override
endif

ifdef MOSESPREP_PYTHON
export MOSESPREP_PYTHON
MOSESPREP := "$$MOSESPREP_PYTHON" -P -m mosesprep
endif
MOSESPREP ?= mosesprep
OUT ?= out

mosesprep_given = $(foreach name,$1,$(and $(filter $(mosesprep_origins),$(origin $(name))),$($(name)),$(name)))
mosesprep_quote = '$(subst ','\'',$1)'
mosesprep_option = --$(shell echo $1 | tr A-Z_ a-z-)
mosesprep_options = $(strip \
    $(foreach name,$(call mosesprep_given,$(mosesprep_lists)),$(foreach path,$($(name)), \
        $(call mosesprep_option,$(name))=$(call mosesprep_quote,$(path)))) \
    $(foreach name,$(call mosesprep_given,$(mosesprep_values)), \
        $(call mosesprep_option,$(name))=$(call mosesprep_quote,$($(name)))) \
    $(if $(call mosesprep_given,BOOKS),--books $(foreach path,$(BOOKS),$(call mosesprep_quote,$(path)))) \
    $(if $(call mosesprep_given,FILTER),--$(if $(filter no,$(FILTER)),no-)filter) \
    $(if $(call mosesprep_given,TOKENIZED),--tokenized))

# Dates cannot tell whether a user's command or a book's corrections have changed, so that is left
# to `experiment` too.
mosesprep_dry_run := $(findstring n,$(firstword -$(MAKEFLAGS)))
mosesprep_commands = $(if $(MOSESPREP_IN_EXPERIMENT)$(mosesprep_dry_run),,$(COMMANDS)$(BOOK_NAMES))

ifeq ($(if $(ALL_REFERENCES),$(mosesprep_options)$(mosesprep_commands),own),)
include $(mosesprep_recipes)steps.mk
else
# The command decides by content what is to be done, so it always runs.
.PHONY: experiment
experiment:
	$(MOSESPREP) experiment $(mosesprep_options) -o $(call mosesprep_quote,$(OUT))

$(sort $(OUT)/results.json $(OUT)/report.html $(if $(ALL_REFERENCES),$(filter-out experiment,$(MAKECMDGOALS)))): experiment ;
endif
