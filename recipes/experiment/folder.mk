# What an experiment's own Makefile includes, after its settings.

include settings/stored.mk

ifndef MOSESPREP_PYTHON
MOSESPREP_PYTHON := $(shell [ -x "$$(cat settings/PYTHON)" ] && cat settings/PYTHON || echo python3)
endif

# A setting counts as changed if it is on the command line, or was edited in the Makefile.
mosesprep_is_set = $(or $(filter command,$(origin $1)),$(and $(stored_$1), \
    $(filter-out $($1),$(stored_$1))$(filter-out $(stored_$1),$($1))))
mosesprep_in_folder := yes
OUT := .
include recipes/experiment.mk
experiment: MOSESPREP := $(MOSESPREP)

# Dates cannot tell what a changed setting affects, nor whether a user's command or a book's
# corrections have changed, or a held-out set was deleted. Then `experiment` runs first, and Make
# reads its new rules.
mosesprep_missing := $(filter-out $(wildcard $(stored_updates)),$(stored_updates))
ifneq ($(mosesprep_options)$(stored_checks)$(mosesprep_missing),)
ifneq ($(findstring n,$(firstword -$(MAKEFLAGS)))$(findstring q,$(firstword -$(MAKEFLAGS))),)
$(info # First: mosesprep experiment $(mosesprep_options) -o .)
else ifeq ($(MOSESPREP_IN_EXPERIMENT)$(MAKE_RESTARTS),)
Makefile: experiment
	@touch $@
endif
endif

export PRIVATE_UMASK := $(stored_umask)
MOSESPREP := mosesprep
SHELL = bash recipes/step.sh $@
experiment Makefile: SHELL = /bin/sh
MAKEFLAGS += --no-builtin-rules
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all
.PRECIOUS: Makefile
