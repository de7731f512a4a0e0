# Runs `mosesprep experiment` from Make. In a Makefile of your own:
#
#   TRAIN = corpus/train
#   DEV = corpus/dev
#   TEST = corpus/test
#   OUT = out
#   include /path/to/recipes/experiment/experiment.mk
#
# That gives the targets `experiment` and $(OUT)/results.json. Each option of the command has a
# variable, such as LM_ORDER for --lm-order.

mosesprep_lists := TRAIN TEST LM_TEXT DEFINE
mosesprep_values := DEV RULES LINKS ENCODING SYSTEMS DIRECTION ENGINE SEGMENTATION LINK_MODEL \
    TUNING_ROUNDS SEEDS MAX_LENGTH LM_ORDER DISTORTION_LIMIT POP_LIMIT SCHEDULER

ifdef MOSESPREP_PYTHON
export MOSESPREP_PYTHON
MOSESPREP := "$$MOSESPREP_PYTHON" -P -m mosesprep
endif
MOSESPREP ?= mosesprep
OUT ?= out

# The environment may hold a TEST or a DEV that means something else, so it sets no option.
mosesprep_is_set ?= $(filter command file override,$(origin $1))
mosesprep_given = $(foreach name,$1,$(and $(call mosesprep_is_set,$(name)),$($(name)),$(name)))
mosesprep_quote = '$(subst ','\'',$1)'
mosesprep_option = --$(shell echo $1 | tr A-Z_ a-z-)
mosesprep_options = $(strip \
    $(foreach name,$(call mosesprep_given,$(mosesprep_lists)),$(foreach path,$($(name)), \
        $(call mosesprep_option,$(name))=$(call mosesprep_quote,$(path)))) \
    $(foreach name,$(call mosesprep_given,$(mosesprep_values)), \
        $(call mosesprep_option,$(name))=$(call mosesprep_quote,$($(name)))) \
    $(if $(call mosesprep_given,BOOKS),--books $(foreach path,$(BOOKS),$(call mosesprep_quote,$(path)))) \
    $(if $(call mosesprep_given,FILTER),--$(if $(filter no,$(FILTER)),no-)filter) \
    $(if $(call mosesprep_given,TOKENIZED),--tokenized))

# The command decides by content what is to be done, so it always runs.
.PHONY: experiment
experiment:
	$(MOSESPREP) experiment $(mosesprep_options) -o $(call mosesprep_quote,$(OUT))

ifndef mosesprep_in_folder
$(OUT)/results.json $(OUT)/report.html: experiment ;
endif
