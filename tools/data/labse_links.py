"""Link tokenised pairs by LaBSE, as a model-made reference for `tools.benchmarks.links`.

    python -m tools.data.labse_links STEM

It reads STEM.en and STEM.vi and writes STEM.links. It needs PyTorch and transformers, which
download the model.
"""

from collections.abc import Callable

import click
import numpy as np

from mosesprep.kernels.arrays import Doubles, Floats, Longs
from mosesprep.links.links import Links, write_links
from mosesprep.text.escaping import unescape
from mosesprep.text.pairs import read_token_pairs

MODEL, LAYERS = "sentence-transformers/LaBSE", 6
# How far a neighbour's cosine may lie below the best. Several syllables often make one word.
TARGET_SLACK, SOURCE_SLACK = 0.2, 0.1


def load_encoder() -> Callable[[list[str]], tuple[Floats, Longs]]:
    """Return a function from tokens to the unit vectors of their pieces, and each piece's token."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModel.from_pretrained(MODEL, num_hidden_layers=LAYERS).eval()

    def encode(tokens: list[str]) -> tuple[Floats, Longs]:
        batch = tokenizer(
            list(map(unescape, tokens)), is_split_into_words=True, return_tensors="pt"
        )
        with torch.no_grad():
            vectors = model(**batch).last_hidden_state[0, 1:-1].numpy()
        return vectors / np.linalg.norm(vectors, axis=1)[:, None], np.array(batch.word_ids()[1:-1])

    return encode


def choose_links(cosines: Doubles) -> list[tuple[int, int]]:
    """Take the mutual best matches, and grow them to neighbours whose best match they are."""
    of_source, of_target = cosines.argmax(axis=1).tolist(), cosines.argmax(axis=0).tolist()
    links = {(i, j) for i, j in enumerate(of_source) if of_target[j] == i}
    for _ in range(3):
        links |= {
            (i, j)
            for j, i in enumerate(of_target)
            if links & {(i, j - 1), (i, j + 1)} and cosines[i, j] > cosines[i].max() - TARGET_SLACK
        }
        links |= {
            (i, j)
            for i, j in enumerate(of_source)
            if links & {(i - 1, j), (i + 1, j)}
            and cosines[i, j] > cosines[:, j].max() - SOURCE_SLACK
        }
    return sorted(links)


@click.command(help=__doc__)
@click.argument("stem")
def main(stem: str) -> None:
    encode, found = load_encoder(), []
    for english, vietnamese in zip(*read_token_pairs(f"{stem}.en", f"{stem}.vi"), strict=True):
        (source, rows), (target, columns) = encode(english), encode(vietnamese)
        cosines = np.full((len(english), len(vietnamese)), -1.0)
        np.maximum.at(cosines, (rows[:, None], columns), source @ target.T)
        found.append(choose_links(cosines))
    write_links(f"{stem}.links", Links.from_pairs(found))


if __name__ == "__main__":
    main()
