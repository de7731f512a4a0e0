# From the user's files to text/plain/: tokenised, escaped, and cleaned once for all systems.

comma := ,
EXTENSIONS := $(SOURCE)$(comma)$(TARGET)$(if $(GIVEN_LINKS),$(comma)links)
parallel_files = $(foreach extension,$(subst $(comma), ,$(EXTENSIONS)),$(1:%=%.$(extension)))

# The user may have corrected these.
.PRECIOUS: books/%.en books/%.vi
books/%.en books/%.vi: input/%/digest $(call setting,BOOK_ENCODING VERSION)
	$(MOSESPREP) align $(QUIET) input/$*/en/* input/$*/vi/* $(BOOK_ENCODING:%=--encoding %) \
	    -o books/$*

# Beside a tokenised corpus, the books' sentences must be tokens too.
$(call both_sides,$(BOOK_NAMES:%=books/tokenized/%)): books/tokenized/%: books/%
	$(MOSESPREP) tokenize $(QUIET) -l $(subst .,,$(suffix $@)) $< $(SAVE)

POOLED := $(CORPORA:%=input/%) $(BOOK_NAMES:%=books/$(if $(TOKENIZED),tokenized/)%)

$(call together,$(call parallel_files,raw/pool $(HELD_OUT:%=raw/%))): \
    $(call parallel_files,$(POOLED)) $(call setting,CORPORA BOOK_NAMES HELD_OUT DIRECTION VERSION) \
    $(if $(BOOK_NAMES),$(call setting,TOKENIZED))
	$(MOSESPREP) hold-out $(QUIET) $(POOLED) -o raw/pool $(HELD_OUT:%=--set raw/%) \
	    --extensions $(EXTENSIONS)

corpus: raw/pool.$(SOURCE) $(SETS:%=raw/%.$(SOURCE))

REFERENCES := $(ALL_REFERENCES:%=raw/%.$(TARGET))
RAW := $(SETS:%=raw/%.$(SOURCE)) $(REFERENCES) $(LM_TEXTS:%=raw/%.$(TARGET))

$(filter-out $(call both_sides,$(HELD_OUT:%=raw/%)),$(RAW)): raw/%: input/%
	cat $< $(SAVE)

$(patsubst raw/%,text/plain/%,$(RAW) $(call both_sides,raw/pool)): text/plain/%: raw/% \
    $(call setting,TOKENIZED DIRECTION VERSION)
	$(MOSESPREP) prepare $(QUIET) -l $(subst .,,$(suffix $@)) $(if $(TOKENIZED),--tokenized) \
	    $(if $(filter %.$(SOURCE),$@),--source) $< $(SAVE)

$(call together,$(call both_sides,text/plain/train) text/plain/train.lines): \
    $(call both_sides,text/plain/pool) $(call setting,MAX_LENGTH)
	$(MOSESPREP) clean $(QUIET) text/plain/pool $(SOURCE) $(TARGET) text/plain/train \
	    1 $(MAX_LENGTH) text/plain/train.lines && { [ -s text/plain/train.lines ] || { \
	    echo 'mosesprep: error: no training pair is left; is there one sentence on each line?'; \
	    rm text/plain/train.*; false; }; }
