# Benchmark corpora from their publishers, as stems for `mosesprep experiment` (docs/data.md).
#
#   make iwslt15    TED talks; not for commercial use
#   make alt        news, in the official split
#
# IWSLT15_URL and ALT_URL replace the publishers' addresses; UNPINNED=1 accepts other content.

CORPORA_DIR ?= data/published
# The shell reads these from its environment, so that any character in them stays text.
export CORPORA_DIR IWSLT15_URL ALT_URL

download_corpus = $(BIN)/python -m tools.data.download $@ "$$CORPORA_DIR/$@" --address "$$$1" \
    $(if $(filter-out 0,$(UNPINNED)),--unpinned)
show_experiment = printf 'Next: %s experiment%s' '$(MOSESPREP)' '$(if $1, $1)' && \
    for set in train dev test; do printf ' --%s "%s"' $$set "$$CORPORA_DIR/$@/$$set"; done && \
    echo ' -o out/$@'

.PHONY: iwslt15 alt

iwslt15: install
	@$(call download_corpus,IWSLT15_URL)
	@$(call show_experiment,--tokenized)

alt: install
	@$(call download_corpus,ALT_URL)
	@$(call show_experiment,)
