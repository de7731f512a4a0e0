# text/FORM/: the text of an earlier form after one more step. Included once for each FORM.

STEP := $($(FORM).STEP)
FORM_TEXTS := $(TEXTS:%=text/$(FORM)/%)
FROM_PARENT := text/$(FORM)/%: text/$($(FORM).PARENT)/%

ifeq ($($(FORM).KIND),segmented)
$(FORM_TEXTS): $(FROM_PARENT)
	$(MOSESPREP) segment $(QUIET) $(CLUSTER) --tokenized $< $(SAVE)

else ifeq ($($(FORM).KIND),filtered)
$(FORM_TEXTS): $(FROM_PARENT) | input/$(STEP)
	$(MOSESPREP) run-filter $| $< $(SAVE)

else
$(FORM_TEXTS): $(FROM_PARENT) text/$(FORM)/rules
	$(MOSESPREP) reorder $(QUIET) $(CLUSTER) --tokenized --rules $(word 2,$^) \
	    --order $(@:.en=.order) $< $(SAVE)

ifneq ($(filter reordered_learn%,$(STEP)),)
# Left to itself, learn-rules makes links that teach better than those of the systems.
text/$(FORM)/rules: text/plain/train.en text/plain/train.vi \
    $(if $(GIVEN_LINKS),links/plain-plain.given) $(call setting,GIVEN_LINKS)
	$(MOSESPREP) learn-rules $(QUIET) --tokenized --source $< --target $(word 2,$^) \
	    $(addprefix --links ,$(filter links/%,$^)) \
	    $(if $(findstring full,$(@D)),--inflection --function-words) \
	    --seed $(or $(patsubst text/reordered_learn%,%,$(subst full,,$(@D))),0) -o $@
else
text/$(FORM)/rules: input/$(STEP)
	cat $< $(SAVE)
endif
endif
