"""Pairs of messages from a gettext PO file."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from mosesprep.errors import MosesprepError
from mosesprep.text.files.compression import PathLike
from mosesprep.text.files.encodings import LEGACY_ENCODINGS, encoding_name, starts_as_unicode
from mosesprep.text.language import assumed_languages, language_code
from mosesprep.text.lines import BLOCK_BYTES, read_chunks, read_lines, single_spaced

Entry = dict[str, str]
"""A message's strings, by their keywords."""

# Translators put their names here.
_CREDITS = {"translator-credits", "translator_credits", "Your names", "Your emails"}
_CHARSET = re.compile(rb"charset=([\w.-]+)")
_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"')
_LINE = re.compile(
    r"(msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*\d+\s*\])?|domain)?\s*+"
    rf"((?:{_STRING.pattern}\s*+)*+)(?:#.*)?"
)
_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]+)|(.))")
_LETTER_ESCAPES = {'"': '"', "\\": "\\", **dict.fromkeys("abfnrtv", " ")}
_RAW_BYTE = re.compile("[\udc80-\udcff]")
_MARK = re.compile("[_&~]")
_TWO_SYLLABLES = re.compile("(?i)[^bcdđghklmnpqrstvx][bcdđghklmnpqrstvx]++.")
_MNEMONIC = re.compile(r"(?<![\w&~\"'])([^\W_]*+)(&(?!#?\w+;)|[_~])([^\W\d_][^\W_]*+)(?!_)")
_ADDED_MNEMONIC = re.compile(r" ?\([_&~]\w\)")


def read_po(
    path: PathLike, languages: Sequence[str], encoding: str | None = None
) -> Iterator[tuple[str, ...]]:
    """Yield each message in `languages`. A fuzzy translation is empty, as a missing one is."""
    start = next(read_chunks(path, BLOCK_BYTES, live=False), b"")
    charset = _declared_charset(start)
    if not encoding and charset != "utf-8" and not starts_as_unicode(start):
        encoding = charset
    entries = _entries(str(path), read_lines(path, encoding, cr_ends=True), charset)
    if (first := next(entries, None)) is None:
        raise MosesprepError(f"{path} has no messages")
    sides = _languages("" if first["msgid"] else first.get("msgstr", ""))
    codes = list(map(language_code, languages))
    if missing := [code for code in codes if code not in sides]:
        raise MosesprepError(
            f"{path} has no text in {missing[0]}; its languages: {', '.join(sides)}"
        )
    for entry in chain([first], entries):
        if entry["msgid"] and entry["msgid"] not in _CREDITS:
            for original, translation in _forms(entry):
                pair = _without_mnemonics(original, "" if "fuzzy" in entry else translation)
                yield tuple([single_spaced(pair[sides.index(code)]) for code in codes])


def _declared_charset(start: bytes) -> str:
    """A template says `CHARSET`, which is no encoding."""
    with suppress(MosesprepError):
        if declared := _CHARSET.search(start):
            return encoding_name(declared[1].decode())
    return "utf-8"


def _languages(header: str) -> tuple[str, str]:
    """The locale `C`, in which programs are written, is English."""
    fields = dict(re.findall(r"(?<!\S)((?:X-Source-)?Language): ?([\w-]++)(?!:)", header))
    source = fields.get("X-Source-Language", "")
    return assumed_languages("" if source in ("C", "POSIX") else source, fields.get("Language", ""))


def _entries(name: str, lines: Iterable[str], charset: str) -> Iterator[Entry]:
    """Yield the entries that are not obsolete. A fuzzy one has the key `fuzzy`."""
    entry: dict[str, list[str]] = {}
    strings: list[str] | None = None
    is_fuzzy = is_whole = False
    for number, line in enumerate(chain(lines, ["domain"]), 1):  # This ends the last entry.
        line = line.strip()
        if line.startswith("#,"):
            is_fuzzy |= "fuzzy" in line.replace(",", " ").split()
        elif line.startswith("#~"):
            is_fuzzy = False
        if line[:1] in "#":
            continue
        parts = _LINE.fullmatch(line)
        keyword = parts and parts[1] and parts[1].replace(" ", "")
        if is_whole and keyword in ("msgctxt", "msgid", "domain"):
            yield _decoded(entry, charset, f"{name}, line {number - 1}")
            entry, is_whole = {}, False
        if keyword == "domain" and not entry:
            strings = []
        elif keyword:
            is_whole = keyword.startswith("msgstr")
            if keyword in entry or keyword == "domain" or (is_whole and "msgid" not in entry):
                parts = None
            strings = entry[keyword] = []
            if is_fuzzy and not is_whole:
                entry["fuzzy"], is_fuzzy = [], False
        if not parts or strings is None:
            raise MosesprepError(f"{name}, line {number}: not valid in a PO file")
        for string in _STRING.findall(parts[2]):
            strings.append(_ESCAPE.sub(_unescaped, string) if "\\" in string else string)


def _unescaped(escape: re.Match[str]) -> str:
    """A number stands for a byte, which `_decoded` reads with its neighbours."""
    if escape[3]:
        return _LETTER_ESCAPES.get(escape[3], escape[0])
    byte = int(escape[1], 8) & 0xFF if escape[1] else int(escape[2][-2:], 16)
    return bytes([max(byte, ord(" "))]).decode("ascii", "surrogateescape")


def _decoded(entry: dict[str, list[str]], charset: str, where: str) -> Entry:
    texts = {keyword: "".join(strings) for keyword, strings in entry.items()}
    codec = "utf-8" if charset in LEGACY_ENCODINGS else charset
    for keyword, text in texts.items():
        if _RAW_BYTE.search(text):
            try:
                texts[keyword] = text.encode(codec, "surrogateescape").decode(codec)
            except UnicodeError:
                raise MosesprepError(f"{where}: an escape above is not valid {codec}") from None
        if codec == "cp1258":  # It stores most tone marks apart from their letters.
            texts[keyword] = unicodedata.normalize("NFC", texts[keyword])
    return texts


def _forms(entry: Entry) -> list[tuple[str, str]]:
    forms = [text for keyword, text in entry.items() if keyword.startswith("msgstr")]
    if "msgid_plural" not in entry:
        return [(entry["msgid"], forms[0])]
    # Vietnamese has one form. Like the English plural, it holds the number.
    originals = [entry["msgid"], entry["msgid_plural"]][-len(forms) :]
    return list(zip(originals, forms, strict=False))


def _without_mnemonics(original: str, translation: str) -> tuple[str, str]:
    """Take out the mark of a label's key, as in `_File` and `Tập t_in`, but leave `user_id`."""
    if not (_MARK.search(original + translation) and original.lstrip("_&~/ ")[:1].isupper()):
        return original, translation
    plain, added = _ADDED_MNEMONIC.subn("", translation)
    words, keys = (list(_MNEMONIC.finditer(text)) for text in (original, plain))
    if not words and len(keys) == 1 and keys[0].start(2) == 0:
        return original, _unmarked(keys[0])  # The translator gave it a key.
    if len(words) != 1:
        return original, translation
    keys = [key for key in keys if key[2] == words[0][2]]
    has_key = added or (len(keys) == 1 and not _TWO_SYLLABLES.search(keys[0][1] + keys[0][3]))
    if not _is_key(words[0], words[0][0] in plain, bool(has_key)):
        return original, translation
    return _unmarked(words[0]), _unmarked(keys[0]) if len(keys) == 1 else plain


def _is_key(word: re.Match[str], is_copied: bool, translation_has_key: bool) -> bool:
    """A translation copies a name, and moves a key."""
    before, _, after = word.groups()
    if not before:
        return after[0].isupper() or not is_copied
    follows_initial = len(before) == 1 and before.isupper()
    return (translation_has_key or follows_initial) and not (is_copied or after[0].isupper())


def _unmarked(word: re.Match[str]) -> str:
    return word.string[: word.start(2)] + word.string[word.end(2) :]
