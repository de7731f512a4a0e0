"""`tokenize` and `detokenize` in the place of Moses's scripts."""

import pytest


@pytest.mark.parametrize("language", ["en", "vi"])
def test_aggressive_hyphens_spare_atoms(run, language):
    text = "A well-known B-52, -5 on 2031-05-12 at http://a-b.org/c-d\n"
    tokens = run("tokenize", "-a", "-l", language, stdin=text).out
    assert tokens == "A well @-@ known B @-@ 52 , -5 on 2031-05-12 at http://a-b.org/c-d\n"
    assert run("detokenize", "-l", language, stdin=tokens).out == text


def test_the_flags_of_a_usual_call(run):
    flags = ["-l", "en", "-q", "-threads", "1", "-lines", "500", "-time", "-no-escape", "-x"]
    status, out, err = run("tokenize", *flags, stdin="<p>Don't, Lan.</p>\nDon't, Lan.\n")
    assert (status, out) == (0, "<p>Don't, Lan.</p>\nDon 't , Lan .\n")
    assert err.startswith("total time: ")


def test_protected_patterns(run, tmp_path):
    patterns = tmp_path / "patterns"
    patterns.write_text("C\\+\\+ \n\n\\p{Lu}+-\\d+\\(\\w\\)\n")
    out = run(
        "tokenize", "-a", "-l", "en", "-protected", patterns, stdin="C++, AB-1(c), x-y.\n"
    ).out
    assert out == "C++ , AB-1(c) , x @-@ y .\n"
    patterns.write_text("a\n(b\n")
    status, _, err = run("tokenize", "-l", "en", "-protected", patterns, stdin="a\n")
    assert status == 1
    assert "patterns, line 2" in err


@pytest.mark.parametrize("language", ["en", "vi"])
def test_markup_is_left_for_the_decoder_and_other_tags_are_escaped(run, language):
    out = run("tokenize", "-l", language, stdin='<n translation="a|b">x|y</n> <b>z</b>\n').out
    assert out == '<n translation="a|b">x&#124;y</n> &lt;b&gt; z &lt;/b&gt;\n'


@pytest.mark.parametrize("command", ["tokenize", "detokenize"])
def test_treebank_tokens_are_refused_by_name(run, command):
    status, _, err = run(command, "-l", "en", "-penn", stdin="a\n")
    assert status == 2
    assert "-penn is not supported" in err


def test_a_capital_for_each_line(run):
    out = run("detokenize", "-l", "vi", "-u", stdin="“ đi thôi . ”\n\n5 người\n<b> ăn </b>\n").out
    assert out == "“Đi thôi.”\n\n5 người\n<b>Ăn</b>\n"
