# An experiment, from input/ to results.json. `mosesprep experiment` copies these recipes into
# the experiment's folder, beside a Makefile that sets their variables.
#
# settings/NAME changes only when the variable NAME does, so a rule lists those that it reads.
# Each recipe is one shell line, and no file takes its name before it is complete.
# QUIET=-q keeps the steps' counts and progress off the terminal.

MOSESPREP_PYTHON ?= python3
export MOSESPREP_PYTHON
MOSESPREP := "$$MOSESPREP_PYTHON" -P -m mosesprep
SHELL = bash recipes/step.sh $@
MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:

SAVE = > $@.part && mv $@.part $@
inputs = $(filter-out settings/%,$^)
setting = $(addprefix settings/,$1)
both_sides = $(addsuffix .$(SOURCE),$1) $(addsuffix .$(TARGET),$1)
# Files that one run of a recipe makes. Before GNU Make 4.3, only a pattern rule can say that.
together = $(subst .,%,$1)

LINKS := $(if $(GIVEN_LINKS),given,links)

.PHONY: all
all: results.json

include recipes/corpus.mk recipes/preprocessing.mk recipes/links.mk
OUTPUTS :=
$(foreach SYSTEM,$(SYSTEMS),$(eval include recipes/system.mk))

$(call together,results.json report.html): experiment.json $(OUTPUTS) $(REFERENCES)
	$(MOSESPREP) report --force .

all: report.html
