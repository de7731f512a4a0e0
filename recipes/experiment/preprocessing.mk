# The forms of the text that systems train on: text/FORM/, and in lower case lower/FORM/.

PLAIN := $(call both_sides,train) $(RAW:raw/%=%)
SEGMENTED := $(patsubst %,text/segmented/%,$(filter %.vi,$(PLAIN)))
REORDERED := $(patsubst %,text/reordered/%,$(filter %.en,$(PLAIN)))

$(SEGMENTED): text/segmented/%: text/plain/%
	$(MOSESPREP) segment $(QUIET) --tokenized $< $(SAVE)

$(REORDERED): text/reordered/%: text/plain/% text/reordered/rules
	$(MOSESPREP) reorder $(QUIET) --tokenized --rules text/reordered/rules \
	    --order $(@:.en=.order) $< $(SAVE)

ifdef LEARN_RULES
# Left to itself, learn-rules makes links that teach better than those of the systems.
text/reordered/rules: text/plain/train.en text/plain/train.vi \
    $(if $(GIVEN_LINKS),links/plain-plain.given) $(call setting,LEARN_RULES GIVEN_LINKS)
	$(MOSESPREP) learn-rules $(QUIET) --tokenized --source $< --target $(word 2,$^) \
	    $(addprefix --links ,$(filter links/%,$^)) -o $@
else
text/reordered/rules: input/rules $(call setting,LEARN_RULES)
	cat $< $(SAVE)
endif

$(patsubst text/%,lower/%,$(PLAIN:%=text/plain/%) $(SEGMENTED) $(REORDERED)): lower/%: text/%
	$(MOSESPREP) lowercase $(QUIET) $< $(SAVE)

lm/plain.arpa.gz lm/segmented.arpa.gz: lm/%.arpa.gz: \
    $(foreach text,train $(LM_TEXTS),lower/%/$(text).$(TARGET)) \
    $(call setting,ENGINE LM_ORDER LM_TEXTS)
	$(MOSESPREP) build-lm -q --engine $(ENGINE) --order $(LM_ORDER) $(inputs) -o $@
