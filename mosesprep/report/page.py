"""Self-contained HTML pages from the templates beside this module."""

from functools import cache
from typing import Any

import jinja2

# HTML has no way to hold these, escaped or not. Surrogates are the bytes of a non-UTF-8 path.
_FORBIDDEN = dict.fromkeys(
    [*range(9), 11, 12, *range(14, 32), *range(127, 160), *range(0xD800, 0xE000)], " "
)


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("mosesprep.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def render_page(template: str, **values: Any) -> str:
    """Fill a template. Every value is escaped, so users' text stays text."""
    return _environment().get_template(template).render(values).translate(_FORBIDDEN)
