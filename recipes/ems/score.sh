#!/usr/bin/env bash
# sacrebleu as sacre-bleu. EMS adds the raw reference, which no tokeniser hook has seen, so it gets
# the normalising here that the training text got: decomposed accents would match nothing.
#
#   score.sh mosesprep sacrebleu [OPTIONS] REFERENCE < OUTPUT
set -euo pipefail

if (($# < 3)); then
    echo "error: usage: $0 mosesprep sacrebleu [OPTIONS] REFERENCE" >&2
    exit 2
fi
reference=$(mktemp)
trap 'rm -f "$reference"' EXIT
"$1" normalize < "${!#}" > "$reference" || { echo "error: cannot read ${!#}" >&2 && exit 1; }
# The reference goes first, since an option such as --metrics takes all that follows it.
"$2" "$reference" "${@:3:$#-3}"
