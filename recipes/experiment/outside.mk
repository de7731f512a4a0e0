# A system from elsewhere, which is only scored. Included once for each SYSTEM.

$(SYSTEM).FILES := $($(SYSTEM).SETS:%=$(SYSTEM)/%.out)

$($(SYSTEM).FILES): $(SYSTEM)/%.out: input/$(SYSTEM).%.out $(call setting,$(SYSTEM).SETS)
	cat $< $(SAVE)
