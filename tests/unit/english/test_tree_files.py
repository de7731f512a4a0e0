from itertools import count

import pytest

from mosesprep.english.conllu import read_conllu
from mosesprep.english.tree_files import TREE_FORMATS, TreeText, cut_trees
from mosesprep.errors import MosesprepError
from mosesprep.reorder import Reorderer
from mosesprep.reorder.sentence import Sentence
from mosesprep.text.lines import Passage, read_lines


def conllu(annotated):
    """From `form/UPOS/XPOS/head/relation`."""
    rows = (word.split("/") for word in annotated.split())
    return "".join(
        f"{number}\t{form}\t_\t{upos}\t{xpos}\t_\t{head}\t{relation}\t_\t_\n"
        for number, (form, upos, xpos, head, relation) in enumerate(rows, 1)
    )


@pytest.fixture
def reorder(tmp_path):
    def reorder_file(text, tree_format):
        (tmp_path / "trees").write_text(text)
        reorderer = Reorderer("baseline", tree_kind=TREE_FORMATS[tree_format])
        texts = cut_trees(read_lines(tmp_path / "trees"), "trees", tree_format, size=2)
        return [
            result.text
            for tokens, trees in map(TreeText.read, texts)
            for result in reorderer.reorder_trees(list(map(Sentence, tokens)), trees)
        ]

    return reorder_file


def test_universal_dependencies_become_spacys():
    text = conllu(
        "She/PRON/_/5/nsubj is/AUX/_/5/cop in/ADP/_/5/case her/PRON/PRP$/5/nmod:poss "
        "room/NOUN/_/0/root and/CCONJ/_/7/cc sleeps/VERB/_/5/conj"
    )
    tree = read_conllu(Passage(1, text.splitlines()), "ud")
    assert tree.relations == ["nsubj", "ROOT", "prep", "poss", "pobj", "cc", "conj"]
    assert tree.heads == [1, -1, 1, 4, 2, 1, 1]
    assert tree.tags[:3] == ["PRP", "VBZ", "IN"]


def test_conllu_with_comments_ranges_and_crossing_arcs(reorder):
    crossing = conllu("a/_/DT/2/det talk/_/NN/3/nsubj began/_/VBD/0/ROOT here/_/RB/2/advmod")
    text = (
        "# text = Lan's hat\n1-2\tLan's" + "\t_" * 8 + "\n"
        + conllu("Lan/PROPN/_/3/nmod:poss 's/PART/_/1/case hat/NOUN/_/0/root")
        + "\n\n# text =\n\n" + crossing
    )  # fmt: skip
    assert reorder(text, "conllu") == ["hat 's Lan", "", "a talk began here"]


def test_penn_trees_on_many_lines(reorder):
    text = """
( (S (NP-SBJ (NP (NNP Mary) (POS 's)) (JJ old) (NN dog))
     (VP (VBD ran) (NP (-NONE- *T*-1))
         (PRN (-LRB- -LRB-) (NP (DT this) (NN year)) (-RRB- -RRB-))) (. .)))

(ROOT (NP (JJ red) (CC and) (JJ blue)))
"""
    assert reorder(text, "penn") == ["dog old 's Mary ran ( year this ) .", "red and blue"]


def test_penn_trees_one_a_line_keep_their_blank_lines(reorder):
    text = "\n(NP (JJ red) (NN fox))\n(())\n\n(NN fox)\n"
    assert reorder(text, "penn") == ["", "fox red", "", "", "fox"]


def test_moses_xml_may_have_other_attributes(reorder):
    tags = '<tree pcfg="0" label="JJ"> red </tree> <tree label="NN"> cats </tree>'
    assert reorder(f'<tree label="NP" pcfg="-1.4"> {tags} </tree>\n', "moses-xml") == ["cats red"]


def test_moses_xml_keeps_escapes(reorder):
    tags = '<tree label="JJ"> R&amp;D </tree> <tree label="NN"> costs </tree>'
    text = f'<tree label="TOP"> <tree label="NP"> {tags} </tree> </tree>\n\n'
    assert reorder(text, "moses-xml") == ["costs R&amp;D", ""]


@pytest.mark.parametrize(
    ("text", "tree_format", "message"),
    [
        ("# text = a\r" + conllu("a/_/DT/0/root"), "conllu", "line 1: lines must end in LF"),
        ("a red fox\n", "conllu", "line 1: CoNLL-U has 10 columns"),
        ("\n" + conllu("a/_/DT/2/det b/_/NN/1/dep"), "conllu", "line 2: this is no tree"),
        (conllu("a/_/DT/7/det b/_/NN/0/root"), "conllu", "line 1: this is no tree"),
        (conllu("a/_/DT/_/_"), "conllu", "line 1: .* head in column 7"),
        (conllu("a/_/DT/0/root") * 2, "conllu", "line 2: expected word number 2"),
        ("(NN a)\n(NP (NN b)\n(NN c)\n", "penn", r"line 2: .* lacks a '\)'"),
        ("(NN a))\n", "penn", "line 1: a phrase is closed"),
        ("a red fox\n", "penn", "line 1: 'a' stands outside"),
        ('<tree label="NN" span="0"/> a\n', "moses-xml", "line 1: .* span="),
        ('<tree label="NN"> a\n', "moses-xml", "line 1: a </tree> is missing"),
        ('\n<tree label="NP"> a b </tree>\n', "moses-xml", "line 2: 'b' needs a tag"),
    ],
)
def test_a_bad_tree_is_reported_by_line(reorder, text, tree_format, message):
    with pytest.raises(MosesprepError, match=message):
        reorder(text, tree_format)


@pytest.mark.parametrize(
    ("tree_format", "line", "message"),
    [
        ("conllu", "Plain text", "10 columns"),
        ("conllu", "{} a _ X X _ 0 root _ _", "may have 100,000 lines"),
        ("penn", "(S (NN a)", "within 100,000 lines"),
    ],
)
def test_a_tree_without_end_is_refused_before_the_input_ends(tree_format, line, message):
    texts = cut_trees(map(line.format, count(1)), "endless", tree_format, 1)
    with pytest.raises(MosesprepError, match=f"endless, line 1: .*{message}"):
        next(texts).read()


def test_penn_trees_whose_lines_end_in_cr_are_named_as_such(reorder):
    with pytest.raises(MosesprepError, match="line 1: lines must end in LF or CRLF, not CR"):
        reorder("(NN fox)\r(NN dog)\r", "penn")
