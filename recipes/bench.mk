# The benchmarks, over the corpora of `make data`. docs/benchmarks.md names them and their peers.
#
#   make bench BENCH="parser reorder"    only these
#   make bench QUICK=1                   on slices of the corpora, to check the set-up

BENCH_DIR ?= build/bench

.PHONY: bench
bench: install
	MOSESPREP_DATA="$${MOSESPREP_DATA:-data}" $(BIN)/python -m tools.benchmarks \
	    --work "$(BENCH_DIR)" $(if $(filter-out 0,$(QUICK)),--quick) $(BENCH)
