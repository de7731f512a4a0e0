# What follows from each form of the text: language models, and what the engines read, which is in
# lower case and has placeholders for values. lower/FORM/ holds single texts, and lower/F-E.KIND/
# the training corpus with the links of that name.

TEXTS := $(call both_sides,train) $(RAW:raw/%=%)

$(foreach form,plain $(FORMS),$(TEXTS:%=lower/$(form)/%)): lower/%: text/%
	$(MOSESPREP) mask $(QUIET) $(CLUSTER) -l $(subst .,,$(suffix $@)) $< $(SAVE)

.SECONDEXPANSION:

linked_corpus = $(call linked_text,$(basename $1)) links/$1

lower/%/train.en lower/%/train.vi lower/%/train.links: $$(call linked_corpus,$$*)
	$(MOSESPREP) mask-corpus -l $(SOURCE) $^ -o lower/$*/train

lower/%/recaser.npz: $$(call linked_corpus,$$*)
	$(MOSESPREP) train-recaser $^ -o $@

lm_texts = $(foreach text,$($1.TEXTS),lower/$($1.LM_FORM)/$(text).$(TARGET))

$(LANGUAGE_MODELS:%=lm/%.arpa.gz): lm/%.arpa.gz: $$(call lm_texts,$$*) \
    $(call setting,ENGINE LM_ORDER %.TEXTS)
	$(MOSESPREP) build-lm -q --engine $(ENGINE) --order $(LM_ORDER) $(inputs) -o $@
