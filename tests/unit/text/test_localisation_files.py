import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep import MosesprepError
from mosesprep.text.pairs import find_corpus


@pytest.fixture
def read(tmp_path):
    def read(name, text, languages=("en", "vi")):
        (tmp_path / name).write_text(text)
        return list(find_corpus(tmp_path / name, languages).rows())

    return read


def header(language):
    return f'msgid ""\nmsgstr "Language: {language}\\n"\n\n'


def message(*sides):
    return "msgid {}\nmsgstr {}\n".format(*(json.dumps(s, ensure_ascii=False) for s in sides))


def test_a_po_file_gives_its_finished_messages(read):
    text = header("vi_VN") + (
        'msgctxt "menu"\nmsgid "Say \\"yes\\"\\n"\n"now"\nmsgstr "Nói\u2028“có”"\n\n'
        '#, fuzzy\nmsgid "Open"\nmsgstr "Đóng"\n\n'
        'msgid "One file"\nmsgid_plural "%d files"\nmsgstr[0] "%d tệp"\n\n'
        'msgid "translator-credits"\nmsgstr "Nhóm dịch"\n\n'
        '#~ msgid "Old"\n#~ msgstr "Cũ"\n'
    )
    pairs = [('Say "yes" now', "Nói “có”"), ("Open", ""), ("%d files", "%d tệp")]
    assert read("vi.po", text) == pairs
    assert read("vi.po", text, ["vi", "en"]) == [pair[::-1] for pair in pairs]


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        (("_File", "Tập t_in"), ("File", "Tập tin")),
        (("Save &as", "Lưu thành (&A)"), ("Save as", "Lưu thành")),
        (("E_xit", "Thoát"), ("Exit", "Thoát")),
        (("_OK", "_OK"), ("OK", "OK")),
        (("Bad max_len", "Sai max_len"), None),
        (("Call _exit", "Gọi _exit"), None),
        (("Ask R&D", "Hỏi phòng nghiên cứu"), None),
        (("In &debian;", "Trong &debian;"), None),
        (("No such group_id", "Không có nhóm đó"), None),
        (("No such group_id", "Không có mã_nhóm đó"), None),
        (('Use "_top"', "Dùng khung trên"), None),
        (("Cut & P&aste", "Cắt & &dán"), ("Cut & Paste", "Cắt & dán")),
        (("Show tool_bar", "Hiện th_anh"), ("Show toolbar", "Hiện thanh")),
        (("Close", "_Đóng"), ("Close", "Đóng")),
    ],
)
def test_labels_lose_their_mnemonics(read, stored, shown):
    assert read("vi.po", message(*stored)) == [shown or stored]


def test_escapes_are_read_as_in_c(read):
    text = r"""msgid"Th\303" "\251\x3f\tC:\\new" # a note
    msgstr "Tr\303\240\77"
    """
    assert read("vi.po", text) == [("Thé? C:\\new", "Trà?")]


def test_a_flag_belongs_to_its_own_entry(read):
    text = '#, fuzzy\n#~ msgid "a"\n#~ msgstr "b"\n' + message("Go", "Đi") + "#, c-format, fuzzy\n"
    assert read("vi.po", text + message("Up", "Xuống")) == [("Go", "Đi"), ("Up", "")]


@pytest.mark.parametrize(
    ("charset", "content"),
    [
        ("CP1258", b"C\xe2y \xf0\xf4\xec"),
        ("ISO-8859-1", "Cây đố".encode()),
        ("CHARSET", "Cây đố".encode()),
    ],
)
def test_a_declared_charset_counts_unless_the_file_was_converted(tmp_path, charset, content):
    start = message("", f"Content-Type: text/plain; charset={charset}\nX-Source-Language: C\n")
    (tmp_path / "vi.po").write_bytes(start.encode() + b'msgid "Tree"\nmsgstr "%b"' % content)
    assert list(find_corpus(tmp_path / "vi.po", ["en", "vi"]).rows()) == [("Tree", "Cây đố")]


TEXT = st.text('ađ7 #"\\\n', min_size=1).filter(str.strip)


@given(st.lists(st.tuples(TEXT, TEXT), min_size=1, max_size=4))
def test_any_message_comes_back(read, pairs):
    text = "".join(message(*pair) for pair in pairs)
    assert read("vi.po", text) == [tuple(" ".join(side.split()) for side in p) for p in pairs]


def test_xliff_1_gives_segments_without_suggestions(read):
    text = """<xliff version="1.2"><file source-language="en-US" target-language="vi-VN"><body>
    <trans-unit id="1"><source>Hi <g id="1">you</g>, <x id="2" equiv-text="{name}"/></source>
      <target>Chào <bpt id="1">&lt;b></bpt>bạn<x id="3" ctype="lb"/>nhé</target><note>No</note>
      <alt-trans><source>Hey</source><target>Này</target></alt-trans></trans-unit>
    <trans-unit id="2"><source>Go. Now.</source>
      <seg-source><mrk mtype="seg" mid="1">Go.</mrk>
        <mrk mtype="seg" mid="2">Now.</mrk></seg-source>
      <target><mrk mtype="seg" mid="2">Ngay.</mrk><mrk mtype="seg" mid="1">Đi.</mrk></target>
    </trans-unit>
    <trans-unit id="3"><source>New</source>
      <target state="needs-translation">New</target></trans-unit>
    <group translate="no"><trans-unit id="4"><source>x</source></trans-unit></group>
    </body></file></xliff>"""
    assert read("a.xlf", text) == [
        ("Hi you, {name}", "Chào bạn nhé"),
        ("Go.", "Đi."),
        ("Now.", "Ngay."),
        ("New", ""),
    ]


def test_xliff_2_gives_segments_with_their_placeholders(read):
    text = """<xliff version="2.0" srcLang="vi" trgLang="en" xmlns:mtc="m">
    <file id="f"><unit id="1">
    <mtc:matches><mtc:match><source>Tệp</source><target>File</target></mtc:match></mtc:matches>
    <originalData><data id="d">%d</data></originalData>
    <segment><source><ph id="1" dataRef="d"/> <pc id="2">tệp</pc></source>
      <target><ph id="1" dataRef="d"/> files</target></segment>
    <ignorable><source> </source></ignorable>
    <segment><source>Hết.</source></segment></unit></file></xliff>"""
    assert read("a.xliff", text) == [("%d files", "%d tệp"), ("", "Hết.")]


def xliff(body, root=""):
    return f'<xliff {root}><file source-language="en" target-language="vi">{body}</file></xliff>'


def unit(source="Go.", target="Đi.", on_unit="", on_target="", rest=""):
    texts = f"<source>{source}</source><target {on_target}>{target}</target>"
    return f"<trans-unit {on_unit}>{texts}{rest}</trans-unit>"


@pytest.mark.parametrize(
    ("on_unit", "on_target", "is_kept"),
    [
        ('approved="no"', "", True),
        ('approved="yes"', 'state-qualifier="mt-suggestion"', True),
        ("", 'state="translated" state-qualifier="fuzzy-match"', True),
        ('mq:status="Reviewer1Confirmed"', "", True),
        ('m:confirmed="2"', "", True),
        ("", 'state-qualifier="fuzzy-match"', False),
        ("", 'state="needs-review-l10n"', False),
        ("", 'state="translated" state-qualifier="rejected-grammar"', False),
        ('state="initial"', "", False),
        ('mq:status="MachineTranslated"', "", False),
        ('m:confirmed="0"', "", False),
    ],
)
def test_a_translation_counts_by_its_state(read, caplog, on_unit, on_target, is_kept):
    text = xliff(unit(on_unit=on_unit, on_target=on_target) + unit())
    assert read("a.xlf", text) == [("Go.", "Đi." * is_kept), ("Go.", "Đi.")]
    assert ("left out 1 translations" in caplog.text) != is_kept


def test_only_a_unit_s_own_current_text_counts(read):
    change = '<mrk mtype="x-mq-tc" mq:tctype="{}">{}</mrk>'.format
    older = "<any:old><source>Run.</source><target>Chạy.</target></any:old><any:target/>"
    text = xliff(unit(target=change("del", "Về") + change("ins", "Đi") + ".", rest=older))
    assert read("a.mqxliff", text) == [("Go.", "Đi.")]


def test_trados_keeps_codes_and_states_apart_from_the_text(read):
    def marked(*texts):
        ids = "1_x0020_a", "2"
        return "".join(
            f'<mrk mtype="seg" mid="{n}">{t}</mrk>' for n, t in zip(ids, texts, strict=True)
        )

    start = f"""<header><internal-file>{"A" * (17 << 20)}</internal-file><tag-defs>
    <tag id="7"><ph>&lt;cf bold="on"></ph></tag><tag id="8"><ph>&amp;copy;</ph></tag>
    </tag-defs></header>"""
    rest = f"""<seg-source>{marked("Run.", 'G<x id="7"/>o <x id="8"/>')}</seg-source><sdl:seg-defs>
    <sdl:seg id="1 a" conf="Draft"/><sdl:seg id="2" conf="Translated"/></sdl:seg-defs>"""
    target = marked("Bò.", '<mrk mtype="x-sdl-deleted">Về<x id="8"/></mrk>Đi')
    text = xliff(start + unit(target=target, rest=rest))
    assert read("a.sdlxliff", text) == [("Run.", ""), ("Go ©", "Đi")]


def test_only_memsource_writes_its_tags_in_braces(read):
    body = unit("{2>Ask&lt;2} {iu>all&lt;iu} {3}.{j}Go.")
    root = 'xmlns:m="http://www.memsource.com/mxlf/2.0"'
    assert read("a.mxliff", xliff(body, root))[0][0] == "Ask all {3}. Go."
    assert read("a.xlf", xliff(body))[0][0] == "{2>Ask<2} {iu>all<iu} {3}.{j}Go."


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ('<x id="A" equiv-text="user.name"/>', "{user.name}"),
        ('<x id="A" equiv-text="first(all) + 1"/>', "{A}"),
        ('<x id="A" equiv-text="%s"/>', "%s"),
        ('<x id="A" equiv-text="&amp;"/>', "&"),
        ('<x id="A"/>', "{A}"),
        ('<ph id="1" disp="who"/>', "{who}"),
        ('<ph id="1">&lt;mq:rxt displaytext="who" /></ph>', "{who}"),
        ('<ph id="1">&lt;field/></ph>', "{1}"),
    ],
)
def test_a_placeholder_is_no_word(read, code, shown):
    assert read("a.xlf", xliff(unit(f"Ask {code}")))[0][0] == f"Ask {shown}"


def test_xliff_may_have_a_prefix(read):
    text = xliff(unit("<bpt>&lt;b></bpt>Go.")).replace("<", "<z:").replace("<z:/", "</z:")
    assert read("a.xlf", text) == [("Go.", "Đi.")]


@pytest.mark.parametrize("saved_as", ["cp1252", "utf-8", "utf-16"])
def test_xml_is_in_its_declared_encoding_unless_it_was_converted(tmp_path, saved_as):
    text = '<?xml version="1.0" encoding="windows-1252"?>' + xliff(unit("“Go”", "&#272;i nào"))
    (tmp_path / "a.xlf").write_text(text, saved_as)
    assert list(find_corpus(tmp_path / "a.xlf", ["en", "vi"]).rows()) == [("“Go”", "Đi nào")]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.po", header("fr"), "no text in vi; its languages: en, fr"),
        ("a.po", 'msgid "a"\nmsgstr "b"\nstray\n', "line 3: not valid in a PO file"),
        ("a.po", 'msgid "a"\nmsgid "b"\nmsgstr "c"\n', "line 2: not valid in a PO file"),
        ("a.po", 'msgid "a"\nmsgstr "b"\nmsgid "c"\n', "not valid in a PO file"),
        ("a.po", 'msgid "a"\nmsgstr "\\351"\n', "an escape above is not valid utf-8"),
        ("a.xlf", "<xliff>" + unit(on_target='xml:lang="fr"') + "</xliff>", "languages: en, fr"),
        ("a.xlf", "<xliff>\n<file></xliff>", "line 2: mismatched tag; XLIFF is XML"),
        ("a.xlf", '<xliff srcLang="en" trgLang="fr"><segment/></xliff>', "languages: en, fr"),
    ],
)
def test_a_fault_is_named(read, name, text, message):
    with pytest.raises(MosesprepError, match=message):
        read(name, text)
