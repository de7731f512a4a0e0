"""The formatting that a run of a Word document has from its styles and from itself."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mosesprep.books.formats.spans import Position

_OFF = ("0", "false", "off")
_POSITIONS = {"superscript": Position.RAISED, "subscript": Position.LOWERED}
_SETTINGS = {"rStyle", "vertAlign", "position", "vanish", "rFonts"}
_LEAST_RISE = 5
"""In half points. Converters from PDF raise text in place of making it a superscript."""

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


def _is_on(switch: Element | None) -> bool:
    """Tell whether a switch such as `<w:vanish/>` is there, and not turned off."""
    return switch is not None and attribute(switch) not in _OFF


class Styles:
    """The styles of a document, with what they inherit."""

    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._defaults = _properties(child(root, "docDefaults/rPrDefault/rPr"))
        self._default_styles = {
            attribute(style, "type"): attribute(style, "styleId")
            for style in styles
            if attribute(style, "default") not in ("", *_OFF)
        }
        self._inherited: dict[str, _Properties] = {}
        self._formats: dict[tuple[object, ...], RunFormat] = {}

    def is_contents(self, style: str) -> bool:
        """Tell a style of the contents list: its id may be translated, but its name is not."""
        name = attribute(child(self._styles.get(style), "name")).lower()
        return style.startswith("TOC") or name.startswith("toc ")

    def run_format(self, table: str, paragraph: str, own: Element | None) -> RunFormat:
        """Combine the styles of a run's table and paragraph with the run's own `rPr`."""
        direct = _properties(own)
        key = (table, paragraph, *direct.items())
        if key not in self._formats:
            paragraph = paragraph or self._default_styles.get("paragraph", "")
            character = direct.get("rStyle") or self._default_styles.get("character", "")
            levels = [self._with_inherited(style) for style in (table, paragraph, character)]
            self._formats[key] = self._combine(levels, direct)
        return self._formats[key]

    def _combine(self, levels: list[_Properties], direct: _Properties) -> RunFormat:
        merged = _merged([self._defaults, *levels, direct])
        # Hiding is a toggle: a character style that hides shows the text of a hidden paragraph.
        toggled = sum(level.get("vanish") == "on" for level in levels) % 2 == 1
        by_style = toggled or self._defaults.get("vanish") == "on"
        position = _POSITIONS.get(merged.get("vertAlign", ""), Position.BASELINE)
        if (rise := merged.get("position", "")).isdecimal() and int(rise) >= _LEAST_RISE:
            position = Position.RAISED
        hidden = direct["vanish"] == "on" if "vanish" in direct else by_style
        return RunFormat(hidden, position, merged.get("rFonts", ""))

    def _with_inherited(self, style: str) -> _Properties:
        if style not in self._inherited:
            chain: dict[str, _Properties] = {}
            name = style
            while name in self._styles and name not in chain and name not in self._inherited:
                chain[name] = _properties(child(self._styles[name], "rPr"))
                name = attribute(child(self._styles[name], "basedOn"))
            known = self._inherited.get(name, {})
            self._inherited[style] = _merged([known, *reversed(chain.values())])
        return self._inherited[style]


def _merged(levels: Iterable[_Properties]) -> _Properties:
    return {name: value for level in levels for name, value in level.items()}


def _properties(run_properties: Element | None) -> _Properties:
    found = {}
    for setting in () if run_properties is None else run_properties:
        if (name := local_name(setting.tag)) not in _SETTINGS:
            continue
        if name == "vanish":
            found[name] = "on" if _is_on(setting) else "off"
        elif name != "rFonts":
            found[name] = attribute(setting)
        elif font := attribute(setting, "asciiTheme") or attribute(setting, "ascii"):
            found[name] = font
    return found
