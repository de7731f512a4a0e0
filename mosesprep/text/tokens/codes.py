"""Which runs of characters are prose. Any other run is a *code*, which nothing may cut or rewrite.

Paths, flags, shortcuts and formulas are not listed anywhere: only the marks of prose are.
"""

import re
from collections.abc import Iterator

from mosesprep.text.language import APOSTROPHES
from mosesprep.text.tokens.amounts import CURRENCY_SIGNS, DOLLAR_COUNTRIES

CLITIC = "(?i:s|t|d|m|re|ve|ll)"

_OPENING = "([\"'’‘“”„«»‹¿¡*_"
_CLOSING = ".,;:!?)]\"'‘’“”«»›*_"
_PUNCTUATION = frozenset(_OPENING + _CLOSING + "-‐‑–")
_DOLLAR_COUNTRY = re.compile(
    f"(?:{'|'.join(sorted(code for code in DOLLAR_COUNTRIES if code[1:]))})D?(?![A-Za-z])"
)
_PAIRS = {"(": ")", "[": "]", '"': '"', "'": "'"}
_CODE_STARTS = frozenset(["-", "--", ".", "!", "?", ":", "::", "*.", "__"])
_TREEBANK_BRACKETS = frozenset(["LRB", "RRB", "LSB", "RSB", "LCB", "RCB"])
_LONGEST_ABBREVIATION = 3

# Raised and lowered digits and fractions count as letters in Python, but not in prose.
_LETTERS = r"(?:[^\W_²³¹¼-¾⁰-₟⅐-↉]++|[\u0300-\u036f])++"
_WORD = re.compile(f"({_LETTERS})")
_PLAIN = re.compile(
    f"[{re.escape(_OPENING[:-1])}]*+{_LETTERS}(?:(?:-|['’](?![0-9])){_LETTERS})*+"
    f"[{re.escape(_CLOSING[:-1])}]*+"
)
# These part two runs as a space does: dashes, the middle of a link, and a mark before an address.
_BREAK = re.compile(r"[\s—…]|\](?=\([^()]{0,200}?[/.#])|[:,](?=[a-z]{2,12}://)")
_LEAD = re.compile(rf"(?:\.{{3,}}+|!\[|(?!\*\.\w|__[a-z]++__)[{re.escape(_OPENING)}])*+")
_CLITIC_AT_END = re.compile(rf"(?<=.)[{APOSTROPHES[:-1]}]{CLITIC}\Z")
# Marks that end a code though they could end a phrase: `&nbsp;`, `src/*`, `../..`, `5'10"`.
_OWN_ENDING = re.compile(r""".*(?:&#?\w++;|[/.]\*++|/\.\.(?!\.)|'[0-9]++")|__[a-z]++__|`[^`']++'""")
_SIGNED_PERCENTAGE = re.compile(r"[-−+±][0-9][0-9.,]*+%")


def find_codes(word: str) -> Iterator[tuple[int, int]]:
    """Yield the span of each code in unescaped text without spaces, less the marks around it."""
    if _PLAIN.fullmatch(word):
        return
    done = 0
    for run in _BREAK.split(word):
        start, end = _core(run)
        if not _is_prose(run[start:end]):
            start, end = _with_own_marks(run, start, end)
            yield done + start, done + end
        done += len(run) + 1


def is_code(token: str) -> bool:
    """Tell whether all of an unescaped token is one code."""
    return next(find_codes(token), None) == (0, len(token))


def _core(run: str) -> tuple[int, int]:
    """The span of a run without the sentence's punctuation, and without a final `'s`."""
    lead = _LEAD.match(run)
    start = lead.end() if lead else 0
    core = _CLITIC_AT_END.sub("", run[start:].rstrip(_CLOSING)).rstrip(_CLOSING)
    return start, start + len(core)


def _with_own_marks(run: str, start: int, end: int) -> tuple[int, int]:
    """Take back the marks that belong to a code, such as the last bracket of `f(x)`."""
    if _SIGNED_PERCENTAGE.fullmatch(run, start, end):
        return start, end - 1  # As in Moses, `%` is a token of its own.
    if ending := _OWN_ENDING.match(run, start):
        end = max(end, ending.end())
    for opening, closing in _PAIRS.items():
        surplus = run.count(opening, start, end) - run.count(closing, start, end)
        if opening == closing and run.count(opening, start, end) % 2 and run[start] != "`":
            surplus = 1 if run.startswith(closing, end) else -1
        while surplus > 0 and (found := run.find(closing, end)) >= 0:
            end, surplus = found + 1, surplus - 1
        while surplus < 0 and (found := run.rfind(opening, 0, start)) >= 0:
            start, surplus = found, surplus + 1
    return start, end


def _is_prose(core: str) -> bool:
    if len(core) < 2 or _PUNCTUATION.issuperset(core) or core == "``":
        return True
    parts = ["", *_WORD.split(core), ""]
    is_path = core.isascii() and core.count("/") > 1
    return not is_path and all(map(_joins_prose, parts[::2], parts[1::2], parts[2::2]))


def _joins_prose(left: str, marks: str, right: str) -> bool:
    """Tell whether prose has these marks between these words. A word is empty at a run's edge."""
    marks = _without_amount_signs(left, marks, right)
    if not marks:
        return True
    # Vietnamese is often typed without a space beside a mark, and codes are seldom Vietnamese.
    accented = not (left + right).isascii() and not (marks[0] == "(" and left.isupper())
    starts_sentence = accented or (right.istitle() and right[1:].isalpha())
    if not left:  # `-Yes` opens a speech, and `-n` is a flag.
        opens_code = marks in _CODE_STARTS and not (starts_sentence or right in _TREEBANK_BRACKETS)
        return _PUNCTUATION.issuperset(marks) and not opens_code
    match marks:
        case ".":
            return _is_prose_stop(left, right)
        case ":" | ";" | "!" | "?":
            return starts_sentence
        case "/":
            return _is_prose_slash(left, right)
        case "(":
            return accented or right in ("s", "es")
        case "[" | "]" | ")":
            return accented
        case _ if marks in APOSTROPHES:
            return bool(right) and not (left.isdigit() and right.isdigit())
    is_call = marks[0] in "([" and not accented
    is_member = marks[-1] == "." and marks[-2:] != ".." and not starts_sentence
    is_operator = "::" in marks or marks[0] in "*_"
    return _PUNCTUATION.issuperset(marks) and not (is_call or is_member or is_operator)


def _without_amount_signs(left: str, marks: str, right: str) -> str:
    """Leave out the signs of `5%`, `5€`, `US$5` and `$US5`."""
    if left[-1:].isdigit() and (len(marks) > 1 or not right[:1].isdigit()):
        marks = marks[1:] if marks[:1] in f"%‰{CURRENCY_SIGNS}" else marks
    before_amount = right[:1].isdigit() or _DOLLAR_COUNTRY.match(right or left)
    if before_amount and (len(marks) > 1 or not left or left.isupper()):
        marks = marks[:-1] if marks[-1:] in CURRENCY_SIGNS else marks
    return marks


def _is_prose_stop(left: str, right: str) -> bool:
    """In `2.5`, in `U.S.` and `Ph.D.`, and where the space after a sentence is missing."""
    if right[:1].isdigit():
        return left.isdigit() or not left.isascii()
    if not right.isascii() or (left.isalpha() and len(left) == len(right) == 1):
        return True
    if left.istitle() and left.isascii() and len(left) > _LONGEST_ABBREVIATION:
        return False  # System.Console
    is_abbreviation = left[0].isupper() and len(left) <= _LONGEST_ABBREVIATION
    return right.isalpha() and (right.istitle() or (is_abbreviation and right.isupper()))


def _is_prose_slash(left: str, right: str) -> bool:
    """In `and/or` and `5/day`, but not in `I/O`, `TCP/IP`, `mg/kg` or `1/2`."""
    if not right.isalpha() or right.isupper():
        return right.isalpha() and not left.isascii()
    if left.isdigit() or not (left + right).isascii():
        return True
    return left.isalpha() and min(len(left), len(right)) > 1 and len(left + right) > 4
