import click

from mosesprep.cli.common.groups import LazyGroup

SCORES = {
    "bleu": "BLEU, chrF and paired significance of translations (the default).",
    "alignment": "Strict and lax precision, recall and F1 of sentence beads.",
    "segmentation": "Word precision, recall and F1 of segmented text.",
    "order": "Crossings removed, Kendall's tau and fuzzy score of word orders.",
}


@click.group(cls=LazyGroup, package=__name__, sections={"Commands": SCORES}, default="bleu")
def command() -> None:
    """Score translations, or what one stage of the pipeline produced.

    \b
    Example:
      mosesprep score --reference test.vi baseline.out reordered.out
    """
