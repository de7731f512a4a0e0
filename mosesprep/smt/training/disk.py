"""How much disk training takes. The sizes are measured on English and Vietnamese news."""

from mosesprep.text.resources import check_disk as check_disk


def table_bytes(boxes: int, pairs: int, with_text: bool) -> int:
    return 32 * boxes + (100 if with_text else 60) * pairs
