"""Building blocks of self-contained HTML reports. Every text is escaped here."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from html import escape
from numbers import Integral, Real

STYLE = """
:root{color-scheme:light dark;--page:#fff;--text:#1b1b1b;--field:#f1f1f1;--line:#bbb;--warning:#a33c00}
@media screen and (prefers-color-scheme:dark){
:root{--page:#16181b;--text:#e6e6e6;--field:#272b30;--line:#555;--warning:#ffb066}}
body{font:15px/1.45 system-ui,sans-serif;max-width:70em;margin:1.5em auto;padding:0 1em;color:var(--text);
background:var(--page)}
table{border-collapse:collapse;margin:1em 0;display:block;overflow-x:auto}
td,th{border-bottom:1px solid var(--line);padding:.25em .8em;text-align:left}
figure{display:inline-block;margin:.5em 1em .5em 0;max-width:32em;vertical-align:top}figcaption{font-weight:600}
figure span{margin-right:.4em}svg{width:32em;max-width:100%}svg text{font-size:12px;fill:var(--text)}
.swatch{display:inline-block;width:1em;height:1em;vertical-align:middle}
"""


class Markup(str):
    """Text that is already HTML."""


def text(value: object) -> str:
    if isinstance(value, Markup):
        return value
    if isinstance(value, Real) and not isinstance(value, Integral):
        return f"{value:.4g}" if math.isfinite(value) else "-"
    return "-" if value is None else escape(str(value))


def tag(element: str, *content: object, **attributes: object) -> Markup:
    """An element. In the name of an attribute, an underscore stands for a hyphen, or for nothing at its end."""
    listed = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items()
    )
    end = "" if element in ("img", "input", "br") else f"</{element}>"
    return Markup(f"<{element}{listed}>{''.join(map(text, content))}{end}")


def table(rows: Iterable[Sequence[object]], header: Sequence[str] = ()) -> Markup:
    lines = [tag("tr", *(tag("th", name) for name in header))] if header else []
    return tag("table", *lines, *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))


def page(title: str, *body: Markup, style: str = "") -> str:
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">' + tag(
        "title", title
    )
    content = tag("body", tag("h1", title), *body)
    return f"<!doctype html><html><head>{head}<style>{STYLE}{style}</style></head>{content}</html>"
