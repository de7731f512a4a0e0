# From raw text to a BLEU score with Moses, English to Vietnamese. Copy this file and adapt it.
#   make -f moses.mk WORK=baseline RULES=none
#   make -f moses.mk WORK=reordered
#   mosesprep score --reference corpus/test.vi baseline/test.out reordered/test.out

MOSES_DIR ?= $(HOME)/mosesdecoder
MOSESPREP = mosesprep
# Each stem names two files, STEM.en and STEM.vi. WORK is a new folder, for one system.
TRAIN = corpus/train
DEV = corpus/dev
TEST = corpus/test
WORK = work
# The reordering rules: shipped, baseline, full, a rule file, or none.
RULES = shipped
# To join Vietnamese syllables into words: $(MOSESPREP) segment --tokenized
SEGMENT = cat
LM_ORDER = 5
ROUNDS = 25
SEARCH = -search-algorithm 1 -cube-pruning-pop-limit 400
THREADS = 1
# For text that is tokenised but not escaped, use escape-special-chars.perl of the same folder.
TOKENIZE = $(MOSES_DIR)/scripts/tokenizer/tokenizer.perl -a -q

REORDER = $(MOSESPREP) reorder --tokenized --rules $(RULES) --threads $(THREADS)
ifeq ($(RULES),none)
REORDER = cat
endif
ifneq ($(words $(abspath $(WORK) $(MOSES_DIR))),2)
$(error Moses needs WORK and MOSES_DIR to be folders whose full paths have no spaces)
endif
SHELL = bash -o pipefail
SET = $(WORK)/settings
.DELETE_ON_ERROR:
.PHONY: score always

score: $(TRAIN).en $(TRAIN).vi $(DEV).en $(DEV).vi $(TEST).en $(TEST).vi $(WORK)/test.out
	$(MOSESPREP) score --reference $(TEST).vi $(WORK)/test.out

# Tokenise. Normalising comes first, since tokenizer.perl tears off decomposed accents.
$(WORK)/all.tok.en $(WORK)/all.tok.vi: $(WORK)/all.tok.%: $(TRAIN).% $(SET)/TRAIN $(SET)/TOKENIZE
	$(MOSESPREP) normalize $< | $(TOKENIZE) -l $* > $@.part && mv $@.part $@
$(WORK)/dev.tok.en $(WORK)/dev.tok.vi: $(WORK)/dev.tok.%: $(DEV).% $(SET)/DEV $(SET)/TOKENIZE
	$(MOSESPREP) normalize $< | $(TOKENIZE) -l $* > $@.part && mv $@.part $@
$(WORK)/test.tok.en: $(TEST).en $(SET)/TEST $(SET)/TOKENIZE
	$(MOSESPREP) normalize $< | $(TOKENIZE) -l en > $@.part && mv $@.part $@

# Clean before reordering and segmenting, so that every system trains on the same pairs.
%/train.tok.en %/train.tok.vi: %/all.tok.en %/all.tok.vi
	$(MOSESPREP) clean $*/all.tok en vi $*/train.tok 1 80

# Reorder the English and segment the Vietnamese, while they still have their capitals.
$(WORK)/train.ready.en $(WORK)/dev.ready.en $(WORK)/test.ready.en: %.ready.en: %.tok.en \
    $(SET)/RULES $(filter-out shipped baseline full none,$(RULES))
	$(REORDER) < $< | $(MOSESPREP) lowercase > $@.part && mv $@.part $@
$(WORK)/train.ready.vi: $(WORK)/train.tok.vi $(SET)/SEGMENT
	$(SEGMENT) < $< | $(MOSESPREP) lowercase > $@.part && mv $@.part $@
# Tuning counts syllables, as the final score does, so its reference is never segmented.
$(WORK)/dev.ready.vi: $(WORK)/dev.tok.vi $(WORK)/dev.tok.en
	@[ $$(wc -l < $<) = $$(wc -l < $(WORK)/dev.tok.en) ] || ! echo "$^ differ in length" >&2
	$(MOSESPREP) lowercase $< > $@.part && mv $@.part $@

# Link the words, in the place of GIZA++, and build the language model.
$(WORK)/train.links: $(WORK)/train.ready.en $(WORK)/train.ready.vi
	$(MOSESPREP) link $^ --threads $(THREADS) -o $@
$(WORK)/lm.bin: $(WORK)/train.ready.vi $(SET)/LM_ORDER
	$(MOSES_DIR)/bin/lmplz -o $(LM_ORDER) -S 1G -T $(WORK)/ --discount_fallback < $< > $(WORK)/lm.arpa
	$(MOSES_DIR)/bin/build_binary $(WORK)/lm.arpa $@.part && mv $@.part $@

# Train and tune. Moses's scripts reuse any old files that they find, so each gets an empty folder.
# train-model.perl succeeds even if a program under it dies; only its log tells.
$(WORK)/trained.ini: $(WORK)/train.links $(WORK)/lm.bin
	rm -rf $(WORK)/model && mkdir $(WORK)/model
	$(MOSES_DIR)/scripts/training/train-model.perl --first-step 4 --root-dir $(WORK) \
	    --corpus $(WORK)/train.ready --f en --e vi --alignment-file $(WORK)/train --alignment links \
	    --reordering msd-bidirectional-fe --score-options=--GoodTuring --cores $(THREADS) \
	    --lm 0:$(LM_ORDER):$(abspath $(WORK))/lm.bin:8 2>&1 | tee $(WORK)/train.log
	! grep -aE 'Killed|Aborted|Segmentation fault|ERROR: |gzip: |sort: ' $(WORK)/train.log
	mv $(WORK)/model/moses.ini $@
$(WORK)/tuned.ini: $(WORK)/dev.ready.en $(WORK)/dev.ready.vi $(WORK)/trained.ini \
    $(SET)/ROUNDS $(SET)/SEARCH
	rm -rf $(WORK)/mert
	$(MOSES_DIR)/scripts/training/mert-moses.pl $(WORK)/dev.ready.en $(WORK)/dev.ready.vi \
	    $(MOSES_DIR)/bin/moses $(WORK)/trained.ini --mertdir $(abspath $(MOSES_DIR))/bin \
	    --working-dir $(abspath $(WORK))/mert --maximum-iterations $(ROUNDS) --predictable-seeds \
	    --decoder-flags '$(SEARCH) -threads $(THREADS) -v 0' --threads $(THREADS) \
	    --transform-decoded-file '$(MOSESPREP) desegment'
	mv $(WORK)/mert/moses.ini $@

# Translate, with only the phrases that the test set needs, and undo the preprocessing.
$(WORK)/test.out: $(WORK)/test.ready.en $(WORK)/tuned.ini
	rm -rf $(WORK)/filtered
	$(MOSES_DIR)/scripts/training/filter-model-given-input.pl $(WORK)/filtered $(WORK)/tuned.ini $<
	$(MOSES_DIR)/bin/moses -f $(WORK)/filtered/moses.ini $(SEARCH) -threads $(THREADS) -v 0 \
	    < $< | $(MOSESPREP) desegment | $(MOSESPREP) detokenize -l vi > $@.part && mv $@.part $@

# settings/NAME holds the variable NAME, so that a new value redoes only the steps that use it.
$(SET)/%: export VALUE = $($*)
$(SET)/%: always
	@mkdir -p $(@D); printenv VALUE | cmp -s - $@ || printenv VALUE > $@
