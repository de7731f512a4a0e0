from dataclasses import replace
from typing import Literal

import click

from mosesprep.cli.common.filtering import Streams, filter_options, on_text, run_filter
from mosesprep.text.files.encodings import LEGACY_ENCODINGS
from mosesprep.text.normalize import normalize
from mosesprep.text.tokens.syllables import place_tone_marks


@click.command()
@filter_options()
@click.option(
    "--tones",
    type=click.Choice(["repair", "old", "new"]),
    help="Move misplaced tone marks (tóan to toán); old also writes hòa thủy, new hoà thuỷ.",
)
@click.option(
    "--from",
    "legacy",
    type=click.Choice(LEGACY_ENCODINGS, case_sensitive=False),
    help="Convert from this Vietnamese encoding: its own bytes, or those saved again as UTF-8.",
)
def command(
    streams: Streams, tones: Literal["repair", "old", "new"] | None, legacy: str | None
) -> None:
    """Compose accents (NFC), drop invisible characters and replace look-alike letters.

    Look-alikes are Ð for Đ, Cyrillic letters inside a Latin word, full-width ASCII and ligatures.
    Unusual spaces become plain ones.

    \b
    Examples:
      mosesprep normalize corpus.vi > normal.vi
      mosesprep normalize --from tcvn3 --tones old archive.vi > normal.vi
    """

    if legacy and not streams.encoding:
        streams, legacy = replace(streams, encoding=legacy), None

    def transform(text: str) -> str:
        if legacy:  # Saved again in the encoding that `--encoding` names.
            from mosesprep.text.files.legacy import to_unicode

            text = "\n".join(to_unicode(line, legacy) for line in text.split("\n"))
        text = normalize(text)
        return place_tone_marks(text, None if tones == "repair" else tones) if tones else text

    run_filter(streams, on_text(transform))
