"""Learn the suffix rules that give lemmas, from the words of the corpora under MOSESPREP_DATA.

python -m tools.models.learn_lemmas

The teacher is LemmInflect (pip install lemminflect==0.2.3), which labels each word that its
dictionary knows. A suffix gets a rule where most words with that suffix need another change than
the shorter suffixes give. What is still wrong then gets a rule for the whole word. The words of
XQuAD that are in none of the corpora test the result.
"""

import re
from collections import Counter, defaultdict
from itertools import chain
from pathlib import Path

import click

from mosesprep.english.lemmas import (
    ADJECTIVE,
    NOUN,
    VERB,
    WORD_START,
    apply_suffix_rules,
    save_suffix_rules,
)
from tools.data.corpora import read_normalized
from tools.data.options import output_option

CORPORA = ("alt/train.en", "tatoeba/all.en", "d2l/book.en.txt", "libreoffice/all.en")
_TEACHER_TAGS = {NOUN: "NOUN", VERB: "VERB", ADJECTIVE: "ADJ"}
# Model-written. Such a word means something else without its ending, or is no inflection.
_OWN_LEMMAS = {
    NOUN: """auspices clothes commons crossroads customs damages diagnostics earnings
        economics electronics ethics glasses goods graphics gymnastics headquarters jeans logistics
        mathematics means measles mechanics media optics outskirts pants physics pliers politics
        premises pyjamas pajamas regalia remains savings scissors series shorts species statistics
        surroundings thanks tropics trousers whereabouts""",
    VERB: "",
    ADJECTIVE: "elder eldest fewer fewest least less more most",
}
_LONGEST_SUFFIX = 7
_LEAST_LEAD = 2


def labelled(words: set[str], part_of_speech: str) -> dict[str, str]:
    """The teacher's lemmas of the words, and of the other forms of verbs and adjectives.

    Its first choice is taken, which for a verb such as `found` is the one that is inflected.
    """
    from lemminflect import getAllInflections, getAllLemmas

    tag, lemmas = _TEACHER_TAGS[part_of_speech], {}
    for word in sorted(words):
        if choices := getAllLemmas(word, tag).get(tag):
            lemmas[word] = choices[0]
    for base in sorted(words.intersection(lemmas.values())) if part_of_speech != NOUN else ():
        for form in chain(*getAllInflections(base, tag).values()):
            if form.isalpha():
                lemmas.setdefault(form, base)
    own = {word: word for word in _OWN_LEMMAS[part_of_speech].split()}
    return lemmas | own | ({"leaves": "leaf"} if part_of_speech == NOUN else {})


def learn_suffix_rules(lemmas: dict[str, str]) -> dict[str, str]:
    """Rules that give each word its lemma."""
    rules: dict[str, str] = {}
    for length in range(1, _LONGEST_SUFFIX + 1):
        endings: dict[str, Counter[str]] = defaultdict(Counter)
        right: Counter[str] = Counter()
        for word, lemma in lemmas.items():
            kept = len(word) - length
            if kept > 0:
                right[word[kept:]] += apply_suffix_rules(rules, word) == lemma
                if lemma.startswith(word[:kept]):
                    endings[word[kept:]][lemma[kept:]] += 1
        for suffix, counts in endings.items():
            ending, count = counts.most_common(1)[0]
            if count >= right[suffix] + _LEAST_LEAD:
                rules[suffix] = ending
    wrong = (word for word, lemma in lemmas.items() if apply_suffix_rules(rules, word) != lemma)
    return rules | {WORD_START + word: lemmas[word] for word in wrong}


def words_of(*names: str) -> set[str]:
    return set(re.findall(r"\b[a-z]+\b", "\n".join(read_normalized(*names)).lower()))


@click.command(help=__doc__)
@output_option("lemmas.npz")
def main(output: Path) -> None:
    words = words_of(*CORPORA)
    rules = {name: learn_suffix_rules(labelled(words, name)) for name in _TEACHER_TAGS}
    save_suffix_rules(output, rules)
    unseen = words_of("xquad/paragraphs.en") - words
    for name, learned in rules.items():
        tests = {word: lemma for word, lemma in labelled(unseen, name).items() if word != lemma}
        right = sum(apply_suffix_rules(learned, word) == lemma for word, lemma in tests.items())
        print(f"{name}: {len(learned)} rules; right for {right} of {len(tests)} unseen inflections")


if __name__ == "__main__":
    main()
