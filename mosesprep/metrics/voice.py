"""Passive clauses, told by their words alone, since parsing would cost more than all scoring."""

from collections.abc import Iterable, Sequence

from mosesprep.text.lines import word_set

_MARKERS = ("được", "bị")
# Behind these, a marker means "manage to" or ends another word, as in `nhận được` and `thiết bị`.
_BEFORE_OTHER_USE = word_set(
    """nhận đạt có giành tìm làm thấy thu biết hiểu nghe kiếm ghi bắt lấy giữ gặp tránh học nhớ ngủ
    thiết chuẩn trang dự"""
)
# These have a marker though their English is active: `bị ốm`, `được biết`, `được phép`.
_AFTER_OTHER_USE = word_set(
    """thương ốm bệnh cảm đau sốt mất lạc hỏng rơi chìm cháy ngã chết kẹt trễ muộn thiệt tai sập đổ
    vỡ gãy nổ lỗi thua rò lật trật nhiễm cáo can phép biết hưởng lợi rồi không chưa một hai các
    những nhiều và với cho của trong ở hơn khoảng như rất là sự việc cuộc nhận điều tham xem đói đọc
    nghe gọi đưa coi tiếng câu chiếc cái con giỏi sai điên hói"""
)
_AUXILIARIES = word_set("đã đang không chưa chẳng từng cũng vẫn vừa mới đều hề giờ")
_BEFORE_VERB = _AUXILIARIES | word_set("sẽ thể nên muốn hãy đừng tôi ta họ ấy nó bạn")
_REACH = 4  # Syllables from a marker to its verb, as in `bị cảnh sát bắt`.

_IRREGULAR = word_set(
    """beaten begun bent bitten blown born borne bought bound broken brought built burnt cast caught
    chosen cut dealt done drawn driven drunk dug eaten fed felt flown forbidden forgiven forgotten
    fought found frozen given grown heard held hidden hit hung hurt kept known laid led left lent
    let lit lost made meant met overcome overseen overtaken overthrown paid proven put read rebuilt
    run said seen sent set shaken shot shown shut slain sold sought spent split spoken spread stolen
    struck stuck sung sunk swept sworn taken taught thought thrown told torn understood undertaken
    upheld upset withdrawn withheld woken won worn written"""
)
_ALSO_MARKED = word_set(
    "can could get gets got getting receive receives suffer suffers under subject due free"
)
_BEFORE_ACTIVE = word_set("has have had having 've 'd i you he she we they who")
_PASSIVE_AUXILIARIES = word_set("am is are was were be been being 's 're 'm get gets got")
_ADVERBS = word_set(
    "not n't never already also just ever since now yet still often always all long"
)
_STARTS_OBJECT = word_set("the a an his her their its my your our him them me us it that")


def find_marked_verbs(syllables: Sequence[str]) -> list[int]:
    """Return the places of `được` and `bị` where they seem to make the next word passive."""
    return [
        place
        for place, word in enumerate(syllables[:-1])
        if word in _MARKERS
        and not (place and syllables[place - 1] in _BEFORE_OTHER_USE)
        and syllables[place + 1].isalpha()
        and syllables[place + 1] not in _AFTER_OTHER_USE
    ]


def has_marker(syllables: Iterable[str]) -> bool:
    """Tell whether `được` or `bị` is there, in any sense."""
    return any(word in _MARKERS for word in syllables)


def follows_auxiliary(syllables: Sequence[str], marker: int) -> bool:
    """Tell whether a marker stands where a verb starts, as in `đã được`."""
    return marker > 0 and syllables[marker - 1] in _AUXILIARIES


def is_active_in(reference: Sequence[str], output: Sequence[str], marker: int) -> bool:
    """Tell whether a reference has the word behind an output's marker, as an active verb only."""
    before, verb = output[marker - 1], output[marker + 1]
    places = [place for place, word in enumerate(reference) if word == verb and place]
    near = (word for place in places for word in reference[max(0, place - _REACH) : place + 3])
    is_verb = any(reference[place - 1] in {before, *_BEFORE_VERB} for place in places)
    return is_verb and not has_marker(near)


def count_passives(words: Sequence[str]) -> int:
    """Count the English words that a passive marker may rightly stand for. In doubt, one is."""
    count, before = 0, ""
    for word, after in zip(words, [*words[1:], ""], strict=False):
        if word in _IRREGULAR or (word.endswith("ed") and not word.endswith("need")):
            has_object = after in _STARTS_OBJECT or word == "said"
            count += before in _PASSIVE_AUXILIARIES or not (before in _BEFORE_ACTIVE or has_object)
        count += word in _ALSO_MARKED or word.endswith(("able", "ible"))
        if word not in _ADVERBS and not word.endswith("ly"):
            before = word
    return count
