"""Parses written out in the tests, or drawn at random, so that no model is needed."""

from random import Random

import numpy as np

from mosesprep.english.parses import RELATIONS, TAGS, Parses
from mosesprep.reorder import Reorderer, load_rules, parse_rules

HEADER = ["mosesprep-rules 1", "trees dependency"]


def rules_of(*lines):
    return parse_rules([*HEADER, *lines])


def parses_of(sentences):
    """From a list of (tag, head, relation) for each sentence."""
    words = [word for sentence in sentences for word in sentence]
    return Parses(
        np.cumsum([0, *map(len, sentences)]),
        np.array([TAGS.index(tag) for tag, _, _ in words], np.int32),
        np.array([head for _, head, _ in words], np.int32),
        np.array([RELATIONS.index(relation) for _, _, relation in words], np.int32),
    )


class WrittenParser:
    """Reads `token~TAG~HEAD~relation`, with heads from 1, and gives that tree back."""

    def __init__(self, annotated):
        fields = [word.split("~") for word in annotated.split()]
        self.line = " ".join(word[0] for word in fields)
        self.tree = [(word[1], int(word[2]) - 1, word[3]) for word in fields if len(word) > 1]

    def parse(self, sentences):
        return parses_of([self.tree])


def reorder(annotated, rules=None):
    parser = WrittenParser(annotated)
    return Reorderer(rules or load_rules("baseline"), parser).reorder(parser.line, tokenized=True)


def random_tree(length, random, tags, relations):
    heads = [-1] * length
    waiting = [(0, length, -1)] if length else []
    while waiting:
        start, end, governor = waiting.pop()
        head = random.randrange(start, end)
        heads[head] = governor
        for first, last in ((start, head), (head + 1, end)):
            while first < last:
                stop = random.randint(first + 1, min(last, first + 6))
                waiting.append((first, stop, head))
                first = stop
    return [(random.choice(tags), h, "ROOT" if h < 0 else random.choice(relations)) for h in heads]


class RandomParser:
    """Any projective tree at all, the same for the same words."""

    def __init__(self, tags=("NN", "JJ", "VB"), relations=("amod", "dobj", "prep")):
        self.tags, self.relations = tags, relations

    def parse(self, sentences):
        return parses_of(
            [
                random_tree(len(words), Random(" ".join(words)), self.tags, self.relations)
                for words in sentences
            ]
        )
