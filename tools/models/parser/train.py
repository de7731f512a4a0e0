"""Train the parser on a folder of labelled trees.

python -m tools.models.parser.train build/parser/trees -o build/parser/first.npz
"""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import cross_entropy

from mosesprep.cli.common.options import INPUT_FILE, INPUT_FOLDER, OUTPUT_FILE
from mosesprep.english.features import (
    CAPITALIZED,
    LOWER,
    UNKNOWN_ROW,
    UPPER,
    feature_rows,
    letter_case,
    mark_caseless,
    word_key,
    word_rows,
)
from mosesprep.english.parser import FORMAT_VERSION, MODEL_KIND
from mosesprep.english.parses import TAGS
from mosesprep.kernels.arrays import Ints, Longs, Vocabulary
from mosesprep.model_file import load_model, pack_strings, save_model, unpack_strings
from tools.models.parser.label import load_trees
from tools.models.parser.network import Network, fast_products

VOCABULARY_SIZE = 40_000
EMBEDDING_WIDTH, HIDDEN, LAYERS = 96, 64, 3
BATCH_WORDS = 2000


_MOMENTUM, _WEIGHT_DECAY = 0.9, 0.03


# Shares of: as written, truecased, lower case, Title Case, capitals. Headings end in a word.
_SENTENCE_SHARES = np.cumsum([0.45, 0.32, 0.21, 0.005, 0.015])
_HEADING_SHARES = np.cumsum([0.35, 0.25, 0.15, 0.2, 0.05])

_NAMES = np.isin(TAGS, ["NNP", "NNPS"])
_SMALL_WORDS = np.isin(TAGS, ["CC", "DT", "IN", "TO", "POS"])


class Muon(torch.optim.Optimizer):  # type: ignore[misc, unused-ignore]
    """Moves each matrix along its orthogonalised momentum, by steps as large as AdamW's.

    PyTorch's own always uses bfloat16, which is slow on a processor without it.
    """

    def __init__(self, matrices: Iterable[Tensor], rate: float) -> None:
        super().__init__(matrices, {"lr": rate})

    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for matrix in group["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            update = _orthogonalize(matrix.grad.lerp(momentum, _MOMENTUM))
            matrix.data.mul_(1 - group["lr"] * _WEIGHT_DECAY)
            matrix.data.sub_(update, alpha=group["lr"] * 0.2 * len(matrix) ** 0.5)


def _orthogonalize(matrix: Tensor) -> Tensor:
    """Newton-Schulz iterations, for a matrix that is taller than wide."""
    matrix = matrix / (matrix.norm() + 1e-7)
    with fast_products():
        for _ in range(4):
            gram = matrix.T @ matrix
            polynomial = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
            matrix = torch.addmm(matrix, matrix, polynomial, beta=3.4445)
    return matrix


class Casing:
    """Cases each line in one of the ways of users' text. Words are indices into `spellings`."""

    def __init__(self, spellings: list[str]) -> None:
        self.cases = np.array(list(map(letter_case, spellings)), np.int32)
        self.lettered = np.array([word[:1].isalpha() for word in spellings])
        self.is_i = np.array([word == "I" for word in spellings])

    def draw(self, words: Ints, tags: NDArray[np.int16], chance: np.random.Generator) -> Ints:
        """Take sentences by words. It does not matter whether their first words are truecased."""
        cases, lettered = self.cases[words], self.lettered[words]
        first = lettered & (lettered.cumsum(1) == 1) & (np.arange(words.shape[1]) < 2)
        common = (cases == CAPITALIZED) & ~_NAMES[tags] & ~self.is_i[words]
        written = np.where(first & (cases == LOWER), CAPITALIZED, cases)
        styles = [
            written,
            np.where(first & common, LOWER, cases),
            np.full_like(cases, LOWER),
            np.where(lettered & (written == LOWER) & ~_SMALL_WORDS[tags], CAPITALIZED, written),
            np.where(lettered, UPPER, cases),
        ]
        limits = np.where(lettered[:, -1:], _HEADING_SHARES, _SENTENCE_SHARES)[:, :-1]
        style = (chance.random((len(words), 1)) > limits).sum(1, keepdims=True)
        offsets = np.arange(len(words) + 1) * words.shape[1]
        return mark_caseless(np.choose(style, styles).ravel(), offsets).reshape(words.shape)


class Treebank(NamedTuple):
    """All training words, end to end. A root's head is its own position."""

    spellings: list[str]
    words: Ints
    """Indices into `spellings`."""
    answers: NDArray[np.int16]
    """Each word's tag, head and relation."""
    starts: Longs
    lengths: Longs


def read_treebank(folder: Path) -> Treebank:
    spellings = Vocabulary()
    words, answers, starts, lengths = (list[NDArray[Any]]() for _ in range(4))
    done = 0
    for path in sorted(folder.glob("*.npz")):
        lines, trees = load_trees(path)
        sizes = np.diff(trees.offsets)
        positions = np.arange(len(trees.heads)) - np.repeat(trees.offsets[:-1], sizes)
        heads = np.where(trees.heads < 0, positions, trees.heads)
        words.append(spellings.encode(lines).ids)
        answers.append(np.stack([trees.tags, heads, trees.relations], 1).astype(np.int16))
        starts.append(trees.offsets[:-1] + done)
        lengths.append(sizes)
        done += len(heads)
    columns = [np.concatenate(parts) for parts in (words, answers, starts, lengths)]
    return Treebank(list(spellings), *columns)


def common_keys(treebank: Treebank) -> list[str]:
    counts: Counter[str] = Counter()
    for spelling, count in zip(treebank.spellings, np.bincount(treebank.words), strict=True):
        counts[word_key(spelling)] += int(count)
    return [key for key, count in counts.most_common(VOCABULARY_SIZE) if count > 1]


def batches(treebank: Treebank, chance: np.random.Generator) -> Iterator[Longs]:
    """Yield word positions, as sentences by words, for ever. A batch needs no padding."""
    while True:
        epoch = []
        for length in np.unique(treebank.lengths):
            starts = chance.permutation(treebank.starts[treebank.lengths == length])
            size = max(1, BATCH_WORDS // length)
            for first in range(0, len(starts), size):
                epoch.append(starts[first : first + size, None] + np.arange(length))
        yield from (epoch[index] for index in chance.permutation(len(epoch)))


def seed_embeddings(network: Network, vocabulary: dict[str, int]) -> None:
    """Start words from spaCy's vectors, which know far more text than the treebank holds."""
    import spacy

    known = spacy.load("en_core_web_md", enable=[]).vocab
    found = {}
    for key, row in vocabulary.items():
        for spelling in (key.capitalize(), key):
            if known.has_vector(spelling):
                found[row] = known.get_vector(spelling)
    vectors = torch.nn.functional.normalize(torch.from_numpy(np.array(list(found.values()))))
    vectors -= vectors.mean(0)
    axes = torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -EMBEDDING_WIDTH:]
    reduced = vectors @ axes
    network.embeddings.weight.data[list(found)] = 0.4 * reduced / reduced.std()


def train(
    network: Network, treebank: Treebank, vocabulary: dict[str, int], steps: int, rate: float
) -> None:
    chance = np.random.default_rng(0)
    features = np.array([feature_rows(spelling, vocabulary) for spelling in treebank.spellings])
    casing = Casing(treebank.spellings)
    # Rare words are often hidden, so that the network learns to do without them.
    row_counts = np.bincount(features[treebank.words, 0])
    hiding = 0.02 + 1 / (1.5 + row_counts[features[:, 0]])

    matrices = [p for name, p in network.named_parameters() if "lstm.weight" in name]
    matrices.append(network.output.weight)
    others = [p for p in network.parameters() if all(p is not matrix for matrix in matrices)]
    optimizers = [
        Muon(matrices, rate),
        torch.optim.AdamW(others, 2 * rate, (0.9, 0.99), weight_decay=0.01, fused=True),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / 50, 1, 1.25 * (1 - step / steps))
        )
        for optimizer in optimizers
    ]
    losses = []
    for step, positions in enumerate(islice(batches(treebank, chance), steps), 1):
        words = treebank.words[positions]
        rows = features[words]
        rows[chance.random(words.shape) < hiding[words], 0] = UNKNOWN_ROW
        answers = treebank.answers[positions]
        cases = casing.draw(words, answers[..., 0], chance)
        tags, heads, relations = torch.from_numpy(answers).long().unbind(-1)
        scores = network(torch.from_numpy(rows), torch.from_numpy(cases), heads)
        tag_loss, head_loss, relation_loss = (
            cross_entropy(found.flatten(0, 1), wanted.flatten(), reduction="sum") / BATCH_WORDS
            for found, wanted in zip(scores, (tags, heads, relations), strict=True)
        )
        (head_loss + 0.5 * (tag_loss + relation_loss)).backward()
        torch.nn.utils.clip_grad_norm_(matrices, 1.0)
        for optimizer, schedule in zip(optimizers, schedules, strict=True):
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        losses.append(head_loss.item())
        if step % max(steps // 10, 1) == 0:
            print(
                f"step {step}: head loss {np.mean(losses):.4f}, {time.process_time():.0f} s",
                flush=True,
            )
            losses.clear()


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("trees", type=INPUT_FOLDER)
@click.option("--start", "start_file", type=INPUT_FILE, help="A model to train further.")
@click.option("-o", "--output", type=OUTPUT_FILE, required=True, help="The model to write.")
@click.option("--steps", default=24_000)
@click.option("--dropout", default=0.05)
@click.option("--rate", default=0.008)
def main(
    trees: Path,
    start_file: Path | None,
    output: Path,
    steps: int,
    dropout: float,
    rate: float,
) -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    treebank = read_treebank(trees)
    start = load_model(start_file, MODEL_KIND, FORMAT_VERSION) if start_file else None
    keys = unpack_strings(start["words"]) if start else common_keys(treebank)
    vocabulary = word_rows(keys)
    if start:
        network = Network.of(start, dropout)
    else:
        network = Network(UNKNOWN_ROW + 1 + len(keys), EMBEDDING_WIDTH, HIDDEN, LAYERS, dropout)
        seed_embeddings(network, vocabulary)
    train(network, treebank, vocabulary, steps, rate)
    arrays = {"words": pack_strings(keys), **network.arrays()}
    save_model(output, MODEL_KIND, FORMAT_VERSION, arrays)


if __name__ == "__main__":
    main()
