"""The formatting that a run of a Word document has from its styles and from itself."""

from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mosesprep.books.formats.spans import Position

_OFF = ("0", "false", "off")
_POSITIONS = {"superscript": Position.RAISED, "subscript": Position.LOWERED}

_Properties = dict[str, str]


class RunFormat(NamedTuple):
    hidden: bool
    position: Position
    font: str


@cache
def local_name(tag: str) -> str:
    """Return a tag without its namespace, which differs in Strict documents."""
    return tag.rpartition("}")[2]


def child(element: Element | None, path: str) -> Element | None:
    """Return the element at a path such as `pPr/pStyle`; `find` is far slower on a whole path."""
    if element is not None:
        for tag in _qualified(element.tag, path):
            if (element := element.find(tag)) is None:
                break
    return element


def attribute(element: Element | None, name: str = "val") -> str:
    """Return an attribute in the element's own namespace, or an empty string."""
    return "" if element is None else element.get(_qualified(element.tag, name)[0], "")


@cache
def _qualified(tag: str, path: str) -> list[str]:
    """Put the names of a path in the namespace of `tag`."""
    return [tag[: tag.find("}") + 1] + name for name in path.split("/")]


def _hides(properties: _Properties) -> bool:
    return properties.get("vanish", "off") not in _OFF


class Styles:
    """The styles of a document, with what they inherit."""

    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._defaults = _properties(child(root, "docDefaults/rPrDefault/rPr"))
        marked = (s for s in styles if attribute(s, "default") not in ("", *_OFF))
        self._normal = {attribute(s, "type"): attribute(s, "styleId") for s in marked}.get(
            "paragraph"
        )
        self._formats: dict[tuple[object, ...], RunFormat] = {}

    def is_contents(self, style: str) -> bool:
        """Tell a style of the contents list: its id may be translated, but its name is not."""
        name = attribute(child(self._styles.get(style), "name")).lower()
        return style.startswith("TOC") or name.startswith("toc ")

    def run_format(self, paragraph: str, own: Element | None) -> RunFormat:
        """Combine the style of a run's paragraph with the run's own `rPr`."""
        direct = _properties(own)
        key = (paragraph, *direct.items())
        if key not in self._formats:
            names = paragraph or self._normal or "", direct.get("rStyle", "")
            outer, inner = map(self._inherited, names)
            merged = self._defaults | outer | inner | direct
            position = _POSITIONS.get(merged.get("vertAlign", ""), Position.BASELINE)
            # Hiding is a toggle: a character style that hides shows a hidden paragraph's text.
            hidden = _hides(direct) if "vanish" in direct else _hides(outer) != _hides(inner)
            self._formats[key] = RunFormat(hidden, position, merged.get("rFonts", ""))
        return self._formats[key]

    def _inherited(self, style: str) -> _Properties:
        properties: _Properties = {}
        seen = set()
        while style in self._styles and style not in seen:
            seen.add(style)
            properties = _properties(child(self._styles[style], "rPr")) | properties
            style = attribute(child(self._styles[style], "basedOn"))
        return properties


def _properties(run_properties: Element | None) -> _Properties:
    found = {}
    for setting in () if run_properties is None else run_properties:
        if (name := local_name(setting.tag)) in ("rStyle", "vertAlign", "vanish"):
            found[name] = attribute(setting)
        elif font := attribute(setting, "asciiTheme") or attribute(setting, "ascii"):
            found[name] = font
    return found
