"""The `mosesprep` command: finds a subcommand, and turns faults into messages."""

import logging
import os
import signal
import sys
from collections.abc import Sequence

import click

from mosesprep.cli.common.groups import LazyGroup
from mosesprep.errors import MosesprepError

# A command lives in the module of its name, with `_` for `-`.
SECTIONS = {
    "Experiments": {
        "experiment": "Train systems with and without preprocessing; compare their BLEU.",
        "translate": "Translate raw text with a finished experiment.",
        "score": "Score translations, segmentations, alignments or word orders.",
        "report": "Write an experiment's results and reports.",
        "compile": "Compile all kernels now, so that no later command has to.",
    },
    "Corpus": {
        "align": "Make sentence pairs from a book and its translation.",
        "split": "Print a document's sentences as align sees them.",
        "filter-pairs": "Drop the pairs that are junk, repeats or no translation.",
        "clean": "Drop the sentence pairs that training cannot use.",
        "hold-out": "Join corpora, and hold out development and test sets.",
        "normalize": "Unify Unicode forms, invisible characters and look-alike letters.",
        "tokenize": "Split text into tokens in Moses's conventions.",
        "detokenize": "Turn tokens back into readable text.",
        "lowercase": "Write text in lower case.",
    },
    "Vietnamese": {
        "segment": "Join the syllables of Vietnamese words with underscores.",
        "desegment": "Undo segment.",
        "train-segmenter": "Adapt the segmenter to your own segmented text.",
        "discover": "List the words of a corpus that the segmenter does not know.",
        "spellcheck": "Report, or fix, misspelt Vietnamese syllables.",
    },
    "English": {
        "reorder": "Put English words in Vietnamese order.",
        "learn-rules": "Learn transfer rules for reorder from a parallel corpus.",
        "write-rules": "Write a set of transfer rules as one file, to read or edit.",
    },
    "The engine's steps": {
        "link": "Link the words of a parallel corpus.",
        "map-links": "Carry word links over to reordered or segmented text.",
        "build-tables": "Build the phrase and reordering tables.",
        "build-lm": "Estimate an n-gram language model.",
        "configure": "Write a moses.ini with Moses's default weights.",
        "binarize": "Write a model's binary files, with which decoding starts at once.",
        "tune": "Tune a model's weights for BLEU.",
        "decode": "Translate tokenised text with a phrase-based model.",
    },
    "Values and letter case, for a model of your own": {
        "prepare": "Normalise, tokenise and escape, as an experiment does.",
        "mask": "Lower-case tokens, and put placeholders for their values.",
        "mask-corpus": "Put paired placeholders into a linked corpus.",
        "train-recaser": "Learn letter case from a linked corpus.",
        "restore": "Give the decoder's output its values, case and spacing.",
    },
}
# Only experiments' Makefiles call these.
_HIDDEN = "link-pieces", "run-filter", "translate-sets", "with-workers"


@click.group(
    "mosesprep",
    cls=LazyGroup,
    package="mosesprep.cli",
    sections=SECTIONS,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="mosesprep")
def command() -> None:
    """Prepare English-Vietnamese text for Moses, and compare the results by BLEU.

    \b
    Example:
      mosesprep experiment --train corpus/train --dev corpus/dev --test corpus/test -o out
    """


for _name in _HIDDEN:
    command.add_command(click.Command(_name, hidden=True))


def run(arguments: Sequence[str]) -> int:
    """Run a command line and return its exit status."""
    log = logging.getLogger("mosesprep")
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("mosesprep: %(message)s"))
    log.handlers = [handler]
    log.setLevel(logging.INFO)
    if experiment := os.environ.get("MOSESPREP_IN_EXPERIMENT"):
        log.setLevel(logging.WARNING if experiment == "quiet" else logging.INFO)
        # It tells of compiling once, for all its steps.
        log.getChild("kernels").setLevel(logging.WARNING)
    # mert-moses.pl calls its decoder with flags alone.
    if arguments and arguments[0].startswith("-") and {"-f", "-config"} & set(arguments):
        arguments = ["decode", *arguments]
    elif arguments and arguments[0] == "unify-spelling":  # The Makefiles of release 0.2 call it.
        arguments = ["prepare", "-l", "vi", "--tokenized", *arguments[1:]]
    try:
        with command.make_context("mosesprep", list(arguments)) as context:
            command.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        return 141  # What a shell reports for a filter whose reader has left.
    except (MosesprepError, OSError, MemoryError) as error:
        log.error("error: %s", _describe(error))
        return 1
    return 0


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return "out of memory" if isinstance(error, MemoryError) else str(error)
