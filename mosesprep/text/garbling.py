"""A check of every input, cheap enough for filters: is it Vietnamese in a legacy encoding?"""

from mosesprep.errors import MosesprepError
from mosesprep.text.lines import RawBlock

_SAMPLES = 32
_SAMPLE_BYTES = 400


def refuse_garbled(block: RawBlock) -> None:
    """Raise if a quarter of a block's lines are garbled. Fewer are the noise of any corpus."""
    content = block.content
    if content.isascii():
        return
    steps = range(0, len(content), 1 + len(content) // _SAMPLES)
    starts = sorted({content.rfind(b"\n", 0, place) + 1 for place in steps})
    lines = {start: content[start : start + _SAMPLE_BYTES].partition(b"\n")[0] for start in starts}
    suspects = [start for start, line in lines.items() if _is_suspect(line)]
    if 4 * len(suspects) >= len(lines):
        from mosesprep.text import legacy

        sample = b"\n".join(lines[start] for start in suspects).decode(errors="ignore")
        if found := legacy.detect(sample):
            line = block.lines_before + content.count(b"\n", 0, suspects[0]) + 1
            refusal = legacy.refusal(f"{block.source}, line {line}", found)
            raise MosesprepError(f"{refusal}; --encoding utf-8 takes it as it is")


def _is_suspect(line: bytes) -> bool:
    """Garbled text is rich in Latin-1's letters, and has none of those from `Ạ` to `ỹ`."""
    western = line.count(b"\xc2") + line.count(b"\xc3")
    return 20 * western > len(line) and b"\xe1\xba" not in line and b"\xe1\xbb" not in line
