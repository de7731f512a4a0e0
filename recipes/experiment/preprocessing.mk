# What follows from each form of the text: language models, and what the engines read, which is in
# lower case and has placeholders for values. lower/FORM/ holds single texts, and lower/F-E.KIND/
# the training corpus with the links of that name.

TEXTS := $(call both_sides,train) $(RAW:raw/%=%)

$(foreach form,plain $(FORMS),$(TEXTS:%=lower/$(form)/%)): lower/%: text/%
	$(MOSESPREP) mask $(QUIET) $(CLUSTER) -l $(subst .,,$(suffix $@)) $< $(SAVE)

# NAME.COMMAND is the masked text NAME after a user's reversible command, or the one that undoes it.
define encoding_rule
%.$1: % | input/$1
	$$(MOSESPREP) run-filter --masked $$| $$< $$(SAVE)
endef
$(foreach command,$(COMMANDS),$(eval $(call encoding_rule,$(command))))

.SECONDEXPANSION:

linked_corpus = $(call linked_text,$(basename $1)) links/$1

lower/%/train.en lower/%/train.vi lower/%/train.links: $$(call linked_corpus,$$*)
	$(MOSESPREP) mask-corpus $(CLUSTER) -l $(SOURCE) $^ -o lower/$*/train

lower/%/recaser.npz: $$(call linked_corpus,$$*)
	$(MOSESPREP) train-recaser $^ -o $@

lm_texts = $(foreach text,$($1.TEXTS),lower/$($1.LM_FORM)/$(text).$(TARGET)$($1.ENCODING))

# The file that engine $2 writes last for the model $1. The built-in one may write no text at all.
model_file = $1$(if $(filter builtin,$2),.mmap)
lm_file = $(call model_file,lm/$1.arpa.gz,$($1.LM_ENGINE))
lm_of = $(patsubst lm/%.arpa.gz,%,$(1:.mmap=))
TRAINING_OPTIONS = $(QUIET) $(CLUSTER) --text small

$(foreach model,$(LANGUAGE_MODELS),$(call lm_file,$(model))): $$(call lm_texts,$$(call lm_of,$$@)) \
    $(call setting,ENGINE LM_ORDER) settings/$$(call lm_of,$$@).TEXTS
	$(MOSESPREP) build-lm $(TRAINING_OPTIONS) --engine $($(call lm_of,$@).LM_ENGINE) --dedup \
	    --order $(LM_ORDER) $(inputs) -o $(@:.mmap=)
