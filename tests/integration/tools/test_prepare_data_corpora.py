import io
import json
import unicodedata
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.data.prepare import alt, bible, d2l, lexicons, libreoffice, ntrex, tatoeba, vtb, xquad
from tools.data.prepare.text import tidy


@given(st.text())
def test_tidy_gives_one_line_and_settles(text):
    line = tidy(text)
    assert len(line.splitlines()) <= 1
    assert tidy(line) == line


@pytest.mark.parametrize(
    ("torn", "mended"),
    [
        ("`` I do n 't know , ' ' she said", '" I do n\'t know , " she said'),
        ("Lan ' s cat -LRB- 2 -RRB-", "Lan 's cat ( 2 )"),
        ("the ` red ' shoes", "the ' red ' shoes"),
    ],
)
def test_alt_mends_treebank_tokens(torn, mended):
    assert alt.restore(torn) == mended


def test_alt_splits_in_order_and_leaves_out_the_rest():
    numbers = "".join(f"{number}\n" for number in range(20_005)).encode()
    files = alt.prepare(numbers, numbers)
    assert [len(files[f"{stem}.vi"]) for stem in ("train", "dev", "test")] == [18_000, 1000, 1000]
    assert files["train.en"] + files["dev.en"] + files["test.en"] == list(map(str, range(20_000)))


def test_tatoeba_adds_only_new_undamaged_pairs():
    older = "Sit.\tNgồi đi.\tCC-BY 2.0 #1 (a) & #2 (b)\n"
    newer = (
        "Sit!\tNgồi đi.\t 2.0 #1 (a) & #2 (b)\n"
        "A T+shirt.\tÁo phông.\t 2.0 #3 (a) & #4 (b)\n"
        "Eat.\tĂn đi.\t 2.0 #5 (a) & #6 (b)\n"
    )
    assert tatoeba.prepare(older.encode(), newer.encode()) == {
        "all.en": ["Sit.", "Eat."],
        "all.vi": ["Ngồi đi.", "Ăn đi."],
        "all.attribution": ["CC-BY 2.0 #1 (a) & #2 (b)", "CC-BY 2.0 #5 (a) & #6 (b)"],
    }


def test_xquad_puts_each_paragraph_and_question_on_a_line():
    def squad(context, question):
        paragraph = {"context": context, "qas": [{"question": question}]}
        return json.dumps({"data": [{"paragraphs": [paragraph]}]}).encode()

    assert xquad.prepare(squad("It\nrains.", "Why? "), squad("\ufeffTrời mưa.", "Sao?")) == {
        "paragraphs.en": ["It rains."],
        "questions.en": ["Why?"],
        "paragraphs.vi": ["Trời mưa."],
        "questions.vi": ["Sao?"],
    }


def test_ntrex_loses_carriage_returns_and_zero_width_spaces():
    files = ntrex.prepare(b"It rains.\r\n", "Trời \u200bmưa.\r\n".encode(), b"news.1\n")
    assert files == {"all.en": ["It rains."], "all.vi": ["Trời mưa."], "all.doc": ["news.1"]}


def test_vtb_joins_syllables_and_keeps_the_treebank():
    treebank = "# sent_id = 1\n1\tHọc sinh\t_\n2\tđến\t_\n\n# sent_id = 2\n1\t#\t_\n\n"
    files = vtb.prepare(*[treebank.encode()] * 3)
    assert files["dev.txt"] == ["Học_sinh đến", "#"]
    assert "\n".join(files["dev.conllu"]) + "\n" == treebank


def test_lexicons_are_composed_and_hold_only_headwords():
    titles = "".join(json.dumps({"text": title}) + "\n" for title in ("xe", "Mẫu:xe", "ba"))
    vnedict = unicodedata.normalize("NFD", "mèo : cat")
    files = lexicons.prepare(vnedict.encode(), titles.encode(), b"a\n", b"b\n")
    assert files["vnedict.txt"] == ["mèo : cat"]
    assert files["viwiktionary-words.txt"] == ["ba", "xe"]


def bible_pack(chapters):
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr("x.0.manifest.json", "{}")
        for place, text in chapters.items():
            archive.writestr(f"x.{place}.txt", text)
    return packed.getvalue()


def test_bible_drops_cut_poetry_and_chapters_numbered_differently():
    english = {
        "1.10": "1 Night came.\n",
        "1.2": "1 It rained.\n2 The wind blew,\n and it fell.\n",
        "1.3": "1 We left.\n2 We ate.\n",
    }
    vietnamese = {
        "1.10": "1 Đêm xuống.\n",
        "1.2": "1 Trời mưa.\n2 Cơn gió thổi mạnh,\n",
        "1.3": "1 Ta đi ăn.\n",
    }
    assert bible.prepare(bible_pack(english), bible_pack(vietnamese)) == {
        "all.en": ["It rained.", "Night came."],
        "all.vi": ["Trời mưa.", "Đêm xuống."],
    }


def test_libreoffice_pairs_by_id_and_drops_repeats_and_untranslated_text():
    english = (
        '<h1 id="a">Cut &amp; <b>paste</b></h1><p id="b">Café</p><p id="c">Cut &amp; paste</p>'
    )
    vietnamese = '<p id="c">Cắt rồi dán</p><p id="b">Café.</p><h1 id="a">Cắt &amp;\ndán</h1>'
    files = libreoffice.prepare(
        {"help/en-US/a.html": english.encode(), "help/en-US/b.html": b'<p id="a">Alone</p>'},
        {"help/vi/a.html": vietnamese.encode()},
    )
    assert files == {"all.en": ["Cut & paste"], "all.vi": ["Cắt & dán"]}


D2L_PAGE = """<!-- ===== Part 1 ===== -->
<!--
# Cats
-->
# Mèo
:label:`sec_cats`

<!--
A *cat* sleeps in :numref:`fig_bed`.
It is $x^*$ or $y^*$.
-->
Con *mèo* ngủ trong :numref:`fig_bed`. <!-- sửa giúp mình -->
Nó là $x^*$ hoặc $y^*$.

```python
sleep()
```
<!--
It eats:
-->
Nó ăn:

* [cá](fish.md)

## Thảo luận
* Diễn đàn
"""


def test_d2l_gives_two_books_their_links_and_sentence_pairs():
    english = ["A cat sleeps in [fig_bed].", "It is $x^*$ or $y^*$."]
    vietnamese = ["Con mèo ngủ trong [fig_bed].", "Nó là $x^*$ hoặc $y^*$."]
    assert d2l.prepare({"cats_vn.md": D2L_PAGE.encode()}) == {
        "book.en.txt": ["Cats", "", " ".join(english), "", "It eats:"],
        "book.vi.txt": ["Mèo", "", " ".join(vietnamese), "", "Nó ăn:", "", "cá"],
        "book.gold": ["[0]:[0]", "[1]:[1]", "[2]:[2, 3]"],
        "lines.en": english,
        "lines.vi": vietnamese,
        "lines.doc": ["cats_vn.md"] * 2,
    }
