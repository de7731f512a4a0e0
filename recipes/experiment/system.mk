# One system, from its links to its translations. Included once for each SYSTEM.
# A recipe is expanded later, when SYSTEM has moved on, so recipes use only $@, $< and $^.

F := $(word 1,$($(SYSTEM).FORMS))
E := $(word 2,$($(SYSTEM).FORMS))
GUIDED := $(word 3,$($(SYSTEM).FORMS))
TABLES := $(SYSTEM)/phrase-table.gz $(SYSTEM)/reordering-table.wbe-msd-bidirectional-fe.gz

$(TABLES:.gz=%gz): lower/$(F)/train.$(SOURCE) lower/$(E)/train.$(TARGET) \
    links/$(F)-$(E).$(or $(GUIDED),$(LINKS)) $(call setting,ENGINE GIVEN_LINKS $(SYSTEM).FORMS)
	$(MOSESPREP) build-tables -q --engine $(ENGINE) $(inputs) -o $(@D)

$(SYSTEM)/untuned.ini: $(TABLES) lm/$(E).arpa.gz $(call setting,DISTORTION_LIMIT POP_LIMIT)
	$(MOSESPREP) configure --phrase-table $< --reordering-table $(word 2,$^) --lm $(word 3,$^) \
	    --distortion-limit $(DISTORTION_LIMIT) --pop-limit $(POP_LIMIT) -o $@

# moses.ini is the system itself, tuned with seed 1; further seeds only show the spread.
ifeq ($(TUNING_ROUNDS),0)
$(SYSTEM)/moses.ini: $(SYSTEM)/untuned.ini $(call setting,TUNING_ROUNDS)
	cat $< $(SAVE)
else
$(SYSTEM)/moses.ini $(SEEDS:%=$(SYSTEM)/seed%.ini): $(SYSTEM)/untuned.ini lower/$(F)/dev.$(SOURCE) \
    $(DEV_REFERENCES:%=lower/$(E)/%.$(TARGET)) $(call setting,TUNING_ROUNDS DEV_REFERENCES)
	$(MOSESPREP) tune -q --engine $(ENGINE) -f $< --source $(word 2,$^) \
	    $(addprefix --reference ,$(filter %.$(TARGET),$^)) --rounds $(TUNING_ROUNDS) \
	    --seed $(patsubst seed%.ini,%,$(@F:moses.ini=1)) -o $@
endif

DECODE = $(MOSESPREP) decode $(QUIET) --engine $(ENGINE) -f $^

$(SETS:%=$(SYSTEM)/%.decoded): $(SYSTEM)/%.decoded: $(SYSTEM)/moses.ini lower/$(F)/%.$(SOURCE)
	$(DECODE) $(SAVE)

$(SEEDS:%=$(SYSTEM)/test.seed%.decoded): $(SYSTEM)/test.%.decoded: $(SYSTEM)/%.ini \
    lower/$(F)/test.$(SOURCE)
	$(DECODE) $(SAVE)

$(SYSTEM)/test.monotone.decoded: $(SYSTEM)/moses.ini lower/$(F)/test.$(SOURCE)
	$(DECODE) --distortion-limit 0 $(SAVE)

TRANSLATIONS := $(patsubst %,$(SYSTEM)/%.out,$(SETS) test.monotone $(SEEDS:%=test.seed%))
OUTPUTS := $(OUTPUTS) $(TRANSLATIONS)

$(TRANSLATIONS): %.out: %.decoded
	$(MOSESPREP) desegment $< | $(MOSESPREP) detokenize -l $(TARGET) $(SAVE)
