# What follows from each form of the text: its lower case in lower/FORM/, and language models.

TEXTS := $(call both_sides,train) $(RAW:raw/%=%)

$(foreach form,plain $(FORMS),$(TEXTS:%=lower/$(form)/%)): lower/%: text/%
	$(MOSESPREP) lowercase $(QUIET) $< $(SAVE)

.SECONDEXPANSION:

lm_texts = $(foreach text,$($1.TEXTS),lower/$($1.LM_FORM)/$(text).$(TARGET))

$(LANGUAGE_MODELS:%=lm/%.arpa.gz): lm/%.arpa.gz: $$(call lm_texts,$$*) \
    $(call setting,ENGINE LM_ORDER %.TEXTS)
	$(MOSESPREP) build-lm -q --engine $(ENGINE) --order $(LM_ORDER) $(inputs) -o $@
