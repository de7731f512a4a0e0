from hypothesis import given, settings
from hypothesis import strategies as st

from mosesprep.pipeline.commands import Command
from mosesprep.pipeline.pieces import link_pieces, link_words

TOKENS = ["xe", "đỏ", "học_sinh", "max&#95;len", "@num@", "@url@", "&quot;", "&amp;lt;", "&#124;"]
TO_BYTES = "perl -pe 's/(.)/sprintf q(<%02X> ), ord $1/ge'"
FROM_BYTES = "perl -pe 's/<(..)> ?/chr hex $1/ge'"


@settings(max_examples=15)
@given(st.lists(st.lists(st.sampled_from(TOKENS), max_size=6).map(" ".join), max_size=5))
def test_a_reversible_filter_gives_masked_text_back_and_sees_no_placeholder(lines):
    pieces = list(Command.in_folder(TO_BYTES, ".").between_values(lines))
    assert [line.count("@num@") for line in pieces] == [line.count("@num@") for line in lines]
    assert list(Command.in_folder(FROM_BYTES, ".").between_values(pieces)) == lines


def test_the_engines_links_are_carried_to_whole_words():
    source = "red @num@ cars", "▁ r ed @num@ ▁car s"
    decoded = "x@@ e @num@ đ@@ ỏ ||| 4-0 5-1 3-2 1-3 2-4"
    linked = link_words(*source, decoded, "xe @num@ đỏ ||| 4-0 5-1 3-2 1-3 2-4")
    assert linked == "xe @num@ đỏ ||| 0-2 1-1 2-0"


def test_pieces_that_undo_to_nothing_lose_their_links():
    assert link_words("a @num@", "▁a @num@", "▁ @num@ ||| 0-0 1-1", "@num@") == "@num@ ||| 1-0"
    assert link_words("", "", " ||| ", "|||") == " ||| "


def test_training_keeps_the_links_of_placeholders_and_of_uncut_words():
    words, pieces = ("a cars @num@", "một xe @num@"), ("a car@@ s @num@", "một xe @num@")
    assert link_pieces(words, "0-0 1-1 2-2", pieces, "1-1 2-2 3-0") == "0-0 1-1 3-2"
