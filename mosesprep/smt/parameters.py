"""The names of the Moses decoder's parameters. Each is both a flag and a section of moses.ini."""

import difflib
import re
from collections.abc import Iterable, Sequence

from mosesprep.errors import MosesprepError

# `name/short`, as in Moses's Parameter.cpp. Its deprecated and server parameters are left out.
_SWITCHES = """
    monotone-at-punctuation/mp early-distortion-cost/edc minimum-bayes-risk/mbr
    lminimum-bayes-risk/lmbr consensus-decoding/con lattice-hypo-set drop-unknown/du
    mark-unknown/mu disable-discarding/dd phrase-drop-allowed/da cube-pruning-lazy-scoring/cbls
    cube-pruning-deterministic-search/cbds always-create-direct-transopt no-cache minphr-memory
    minlexr-memory
"""
_WHOLE_NUMBERS = """
    search-algorithm stack/s stack-diversity/sd distortion-limit/dl max-phrase-length
    cube-pruning-pop-limit/cbp cube-pruning-diversity/cbd max-partial-trans-opt
    max-trans-opt-per-coverage mbr-size lmbr-pruning-factor n-best-factor time-out
    segment-time-out verbose/v clean-lm-cache
"""
_REAL_NUMBERS = """
    beam-threshold/b early-discarding-threshold/edt translation-option-threshold/tot mbr-scale
    lmbr-p lmbr-r lmbr-map-weight
"""
_TEXTS = """
    feature-add feature-overwrite feature-name-overwrite weight-add weight-overwrite
    weight-file/wf mapping decoding-graph-backoff/dpb lmbr-thetas threads/th xml-input/xi
    xml-brackets/xb unknown-word-prefix unknown-word-suffix
"""
_OUTPUT_FILES = """
    n-best-list lattice-samples output-unknowns alignment-output-file translation-details/T
    tree-translation-details/Ttree translation-all-details/Tall output-word-graph/owg
    output-search-graph/osg output-search-graph-extended/osgx output-search-graph-slf/slf
    output-search-graph-hypergraph
"""
_OTHERS = """
    config/f input-file/i version show-weights feature weight description factor-delimiter/fd
    placeholder-factor input-factors inputtype output-factors start-translation-id
    alternate-weight-setting/aws report-all-factors print-id print-passthrough
    print-passthrough-in-n-best print-all-derivations output-hypo-score print-alignment-info
    sort-word-alignment report-segmentation/t report-segmentation-enriched/tt
    unpruned-search-graph/usg include-lhs-in-search-graph/lhssg labeled-n-best-list n-best-trees
    report-all-factors-in-n-best include-segmentation-in-n-best print-alignment-info-in-n-best
    max-chart-span non-terminals rule-limit source-label-overlap unknown-lhs
    default-non-term-for-empty-range-only s2t-parsing-algorithm references recover-input-path/r
    context-string context-weights context-window lmodel-oov-feature
"""


def _long_names(listing: str) -> frozenset[str]:
    return frozenset(entry.partition("/")[0] for entry in listing.split())


_ALL = _SWITCHES + _WHOLE_NUMBERS + _REAL_NUMBERS + _TEXTS + _OUTPUT_FILES + _OTHERS
PARAMETERS = _long_names(_ALL)
LONG_NAMES = {short: name for name, short in re.findall(r"(\S+)/(\S+)", _ALL)}
SWITCHES = _long_names(_SWITCHES)
TEXTS = _long_names(_TEXTS)
NUMBERS = dict.fromkeys(_long_names(_WHOLE_NUMBERS), int) | dict.fromkeys(
    _long_names(_REAL_NUMBERS), float
)
OUTPUT_FILES = _long_names(_OUTPUT_FILES)
SEARCH_PARAMETERS = PARAMETERS - OUTPUT_FILES - _long_names(_OTHERS)
"""Those that choose the translation, and leave the form of input and output alone."""
DECISION_RULES = ("minimum-bayes-risk", "consensus-decoding", "lminimum-bayes-risk")
"""Those that choose among finished translations, in place of taking the highest score."""

_FLAG = re.compile(r"--?([A-Za-z][\w-]*)(?:=(.*))?", re.DOTALL)


def split_flags(words: Sequence[str]) -> list[tuple[str, list[str]]]:
    """Pair each flag's long name with the words up to the next flag."""
    flags: list[tuple[str, list[str]]] = []
    for word in words:
        # The value of -score-options is made of flags itself.
        wants_flags = bool(flags) and flags[-1][0].endswith("-options") and not flags[-1][1]
        if not wants_flags and (flag := _FLAG.fullmatch(word)):
            name: str = flag[1]
            flags.append((LONG_NAMES.get(name, name), [] if flag[2] is None else [flag[2]]))
        elif flags:
            flags[-1][1].append(word)
        else:
            raise MosesprepError(f"{word!r} is no option of Moses; those start with a dash")
    return flags


def suggestion(name: str, known: Iterable[str], prefix: str = "-") -> str:
    """The end of a message about a misspelt name."""
    spellings = {other.lower(): other for other in known}
    close = difflib.get_close_matches(name.lower(), spellings, 1)
    return f"; did you mean {prefix}{spellings[close[0]]}?" if close else ""
