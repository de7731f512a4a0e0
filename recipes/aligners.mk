# Does a better aligner give a better translation system? Aligns two books by Gale-Church, by the
# published measure and by the default method, trains a system on each result, and compares BLEU.
#
#   make -f recipes/aligners.mk
#
# Run it in a checkout after `make data`. The books are a hard case made from CORPUS; dev and test
# lines are held out first. The shipped lexicon has seen d2l, so name a corpus of your own for a
# strict test. Paths may not hold spaces.

MOSESPREP_DATA ?= data
CORPUS ?= $(MOSESPREP_DATA)/d2l/lines
OUT ?= build/aligners
BIN ?= .venv/bin
EXPERIMENT_FLAGS ?= --no-tune

# BLEU is tested against the first.
METHODS := gale-church published adaptive
MOSESPREP := $(BIN)/mosesprep

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all

all: $(OUT)/results.txt
	@cat $<

hold_out = mkdir -p $(@D) && awk '$(1)' $< > $@

$(OUT)/corpus/test.%: $(CORPUS).%
	$(call hold_out,NR % 10 == 0)

$(OUT)/corpus/dev.%: $(CORPUS).%
	$(call hold_out,NR % 20 == 5)

$(OUT)/corpus/rest.%: $(CORPUS).%
	$(call hold_out,NR % 10 != 0 && NR % 20 != 5)

$(OUT)/books/gold: $(OUT)/corpus/rest.en $(OUT)/corpus/rest.vi
	$(BIN)/python -m tools.data.alignment_cases $(OUT)/corpus/rest $(@D)

$(OUT)/%/pairs.beads: $(OUT)/books/gold
	$(MOSESPREP) align --presplit --no-filter --method $* $(<D)/en.txt $(<D)/vi.txt -o $(@D)/pairs

$(OUT)/%.out: $(OUT)/%/pairs.beads $(foreach set,dev test,$(OUT)/corpus/$(set).en $(OUT)/corpus/$(set).vi)
	$(MOSESPREP) experiment --train $(<D)/pairs --dev $(OUT)/corpus/dev --test $(OUT)/corpus/test \
	    --systems baseline --no-filter $(EXPERIMENT_FLAGS) -o $(<D)/experiment
	cp $(<D)/experiment/baseline/test.out $@

$(OUT)/results.txt: $(METHODS:%=$(OUT)/%.out)
	for method in $(METHODS); do \
	    echo "$$method" && \
	    $(MOSESPREP) score alignment -r $(OUT)/books/gold $(OUT)/$$method/pairs.beads || exit; \
	done > $@
	$(MOSESPREP) score --as-is -r $(OUT)/corpus/test.vi $^ >> $@
