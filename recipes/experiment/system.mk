# One system, from its links to its translations. Included once for each SYSTEM, and for its
# run with each later seed, which is the system SYSTEM/seedN.

F := $(word 1,$($(SYSTEM).FORMS))
E := $(word 2,$($(SYSTEM).FORMS))
MASKED := lower/$($(SYSTEM).LINKS)
# The endings of what the engine reads, where the user's commands cut the words into pieces.
F_IN := $(SOURCE)$($(SYSTEM).SOURCE_ENCODING)
E_IN := $(TARGET)$($(SYSTEM).TARGET_ENCODING)
ENCODED := $($(SYSTEM).SOURCE_ENCODING)$($(SYSTEM).TARGET_ENCODING)
own = $(call setting,$(addprefix $(SYSTEM).,$1))
ENGINE_OPTION = --engine $($(@D).ENGINE)
OPTIONS_FILE := $(addprefix input/,$($(SYSTEM).OPTIONS))
MOSES_OPTIONS = $(foreach file,$($(@D).OPTIONS),--moses-options="$$(sed 1d input/$(file))")

LINK_PIECES = $(MOSESPREP) link-pieces --source $(wordlist 1,2,$+) --target $(wordlist 3,4,$+)
TABLES := $(call model_file,$($(SYSTEM).TABLES_OF)/phrase-table.gz,$($(SYSTEM).ENGINE))

ifeq ($($(SYSTEM).TABLES_OF),$(SYSTEM))
$(TABLES): $(MASKED)/train.$(F_IN) $(MASKED)/train.$(E_IN) \
    $(if $(ENCODED),$(SYSTEM),$(MASKED))/train.links $(call own,ENGINE LINKS TRAINING)
	$(MOSESPREP) build-tables $(TRAINING_OPTIONS) $(ENGINE_OPTION) $(MOSES_OPTIONS) \
	    $(inputs) -o $(@D)

$(SYSTEM)/pieces.links: $(MASKED)/train.$(F_IN) $(MASKED)/train.$(E_IN) $(call own,LINKS TRAINING)
	$(MOSESPREP) link $(QUIET) $(CLUSTER) --model $(LINK_MODEL) \
	    --seed $(call link_seed,$(basename $($(@D).LINKS))) $(inputs) -o $@

$(SYSTEM)/train.links: $(addprefix $(MASKED)/train.,$(SOURCE) $(F_IN) $(TARGET) $(E_IN) links) \
    $(SYSTEM)/pieces.links
	$(LINK_PIECES) --links $(wordlist 5,6,$+) $(SAVE)
endif

$(SYSTEM)/untuned.ini: $(TABLES) $(call lm_file,$($(SYSTEM).LM)) \
    $(OPTIONS_FILE) $(call own,TABLES_OF LM OPTIONS) $(call setting,DISTORTION_LIMIT POP_LIMIT)
	$(MOSESPREP) configure --tables $(<D) --lm $(patsubst %.mmap,%,$(word 2,$^)) $(MOSES_OPTIONS) \
	    --distortion-limit $(DISTORTION_LIMIT) --pop-limit $(POP_LIMIT) -o $@

ifeq ($(TUNING_ROUNDS),0)
$(SYSTEM)/moses.ini: $(SYSTEM)/untuned.ini $(call setting,TUNING_ROUNDS)
	cat $< $(SAVE)
else ifeq ($($(SYSTEM).WEIGHTS_OF),$(SYSTEM))
$(SYSTEM)/moses.ini: $(SYSTEM)/untuned.ini lower/$(F)/dev.$(F_IN) \
    $(DEV_REFERENCES:%=lower/$(E)/%.$(E_IN)) $(call setting,TUNING_ROUNDS DEV_REFERENCES)
	$(MOSESPREP) tune -q $(ENGINE_OPTION) -f $< --source $(word 2,$^) \
	    $(addprefix --reference ,$(filter-out $< $(word 2,$^),$(inputs))) \
	    --rounds $(TUNING_ROUNDS) --seed $($(@D).SEED) -o $@
else
# An earlier system has the same model, so its weights, which end its moses.ini, serve here too.
$(SYSTEM)/moses.ini: $(SYSTEM)/untuned.ini $($(SYSTEM).WEIGHTS_OF)/moses.ini
	{ sed '/^\[weight\]/,$$d' $<; sed -n '/^\[weight\]/,$$p' $(word 2,$^); } $(SAVE)
endif

DECODE = $(MOSESPREP) decode $(QUIET) $(ENGINE_OPTION) --print-alignment-info -f $^

$(SETS:%=$(SYSTEM)/%.decoded): $(SYSTEM)/%.decoded: $(SYSTEM)/moses.ini lower/$(F)/%.$(F_IN)
	$(DECODE) $(SAVE)

$(SYSTEM)/test.monotone.decoded: $(SYSTEM)/moses.ini lower/$(F)/test.$(F_IN)
	$(DECODE) --distortion-limit 0 $(SAVE)

# Make would delete the links if no rule named them.
$(SYSTEM)/recaser.npz: $(MASKED)/recaser.npz $(call own,LINKS) | links/$($(SYSTEM).LINKS)
	cat $< $(SAVE)

UNDOING := $(SYSTEM)/recaser.npz $(call own,OUTPUT_STEPS)
UNDONE := decoded$($(SYSTEM).OUTPUT_STEPS)
IN_WORDS := $(if $($(SYSTEM).OUTPUT_STEPS),words,decoded)

$(SETS:%=$(SYSTEM)/%.words): $(SYSTEM)/%.words: lower/$(F)/%.$(SOURCE) lower/$(F)/%.$(F_IN) \
    $(SYSTEM)/%.$(UNDONE) $(SYSTEM)/%.decoded $(call own,OUTPUT_STEPS)
	$(LINK_PIECES) $(SAVE)

$(SYSTEM)/test.monotone.words: %.words: lower/$(F)/test.$(SOURCE) lower/$(F)/test.$(F_IN) \
    %.$(UNDONE) %.decoded $(call own,OUTPUT_STEPS)
	$(LINK_PIECES) $(SAVE)

RESTORE = $(MOSESPREP) restore -l $(TARGET) $< --source $(word 2,$+) --plain $(word 3,$+) \
    --recaser $(word 4,$+) | $(MOSESPREP) desegment | $(MOSESPREP) detokenize -l $(TARGET)

$(SETS:%=$(SYSTEM)/%.out): $(SYSTEM)/%.out: $(SYSTEM)/%.$(IN_WORDS) text/$(F)/%.$(SOURCE) \
    text/plain/%.$(SOURCE) $(UNDOING)
	$(RESTORE) $(SAVE)

$(SYSTEM)/test.monotone.out: %.out: %.$(IN_WORDS) text/$(F)/test.$(SOURCE) \
    text/plain/test.$(SOURCE) $(UNDOING)
	$(RESTORE) $(SAVE)

$(LATER_SEEDS:%=$(SYSTEM)/test.seed%.out): $(SYSTEM)/test.%.out: $(SYSTEM)/%/test.out
	cat $< $(SAVE)

# The text that the system is given, under names that stay, for other toolkits.
PREPARED := $(patsubst %,text/$(F)/%.$(SOURCE),train $(SETS)) text/$(E)/train.$(TARGET) \
    text/$(E)/dev.$(TARGET) $(filter text/reordered%,text/$(firstword $(subst +, ,$(F)))/rules)

$(SYSTEM)/text/forms: $(call own,FORMS) $(call setting,SETS DIRECTION) | $(PREPARED)
	find $(@D) -type l -lname '../../text/*' -delete && ln -sf $(addprefix ../../,$|) $(@D) \
	    && cat $< $(SAVE)

$(SYSTEM).FILES := $(SYSTEM)/text/forms \
    $(patsubst %,$(SYSTEM)/%.out,$(SETS) test.monotone $(LATER_SEEDS:%=test.seed%))
