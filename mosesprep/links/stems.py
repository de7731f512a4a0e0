"""Stems of English words, which pool their forms for the translation tables."""

import re

_SUFFIX = re.compile(r"(?<=..)(?:ie[sd]|y)$|(?<=...)(?:ing|ed|es|e|(?<![su])s)$")
_DOUBLED = "bdglmnprt"

# Dictionaries list a verb under its base form, and stories tell it in the past.
_IRREGULAR = """
arise arose arisen|awake awoke|bear bore borne|beat beaten|become became|begin began begun|
bend bent|bind bound|bite bitten|bleed bled|blow blew blown|break broke broken|bring brought|
build built|burn burnt|buy bought|catch caught|child children|choose chose chosen|cling clung|
come came|creep crept|deal dealt|die dying died dies|dig dug|draw drew drawn|dream dreamt|
drink drank drunk|drive drove driven|eat ate eaten|fall fell fallen|feed fed|feel felt|
fight fought|find found|flee fled|fling flung|fly flew flown|foot feet|forbid forbade forbidden|
forget forgot forgotten|forgive forgave forgiven|freeze froze frozen|get got gotten|
give gave given|go went gone goes going|grow grew grown|hang hung|hear heard|hide hid hidden|
hold held|keep kept|kneel knelt|knife knives|know knew known|lay laid|lead led|leap leapt|
learn learnt|lend lent|lie lying lied lies lain|lose lost|make made|man men|mean meant|meet met|
mouse mice|pay paid|ride rode ridden|ring rang rung|rise risen|run ran|say said|see saw seen|
seek sought|sell sold|send sent|shake shook shaken|shine shone|shoot shot|show shown|
sing sang sung|sink sank sunk|sit sat|sleep slept|slide slid|speak spoke spoken|spend spent|
spring sprang|stand stood|steal stole stolen|stick stuck|strike struck|swear swore sworn|
sweep swept|swim swam|swing swung|take took taken|teach taught|tear tore torn|tell told|
think thought|throw threw thrown|tooth teeth|understand understood|use used using|
wake woke woken|wear wore worn|weep wept|wife wives|win won|woman women|write wrote written"""
_BASE_FORMS = {
    form: forms[0] for forms in map(str.split, _IRREGULAR.split("|")) for form in forms[1:]
}
# Stemming would make them `her`, `not`, `on` and so on.
_UNSTEMMED = {"here", "note", "news", "thing", "evening", "fore", "care", "hate", "them", "theme"}


def stem(word: str) -> str:
    """Strip the inflection of a lower-case English word. The result need not be a word."""
    if word in _UNSTEMMED or not word.isascii():
        return word
    word = _BASE_FORMS.get(word, word)
    if word.endswith("ly") and len(word) > 6:
        word = word[:-2]
    if word.endswith(("s", "d", "e", "g", "y")) and (suffix := _SUFFIX.search(word)):
        word = word[: suffix.start()] + "i" * (suffix[0] in ("y", "ies", "ied"))
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] and word[-1] in _DOUBLED else word
