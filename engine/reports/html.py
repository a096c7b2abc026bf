"""Building blocks of self-contained HTML reports. Every text is escaped here."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np

STYLE = """
:root{color-scheme:light dark;--page:#fff;--text:#1b1b1b;--field:#f1f1f1;--line:#bbb;--warning:#a33c00}
@media screen and (prefers-color-scheme:dark){
:root{--page:#16181b;--text:#e6e6e6;--field:#272b30;--line:#555;--warning:#ffb066}}
body{font:15px/1.45 system-ui,sans-serif;max-width:70em;margin:1.5em auto;padding:0 1em;color:var(--text);
background:var(--page)}
table{border-collapse:collapse;margin:1em 0;display:block;overflow-x:auto}
td,th{border-bottom:1px solid var(--line);padding:.25em .8em;text-align:left}
svg{width:32em;max-width:100%}svg text{font-size:12px;fill:var(--text)}
.swatch{display:inline-block;width:1em;height:1em;vertical-align:middle}
"""


class Markup(str):
    """Text that is already HTML."""


class Line(NamedTuple):
    x: Any
    y: Any
    colour: str = "#0072b2"
    label: str = ""


def text(value: object) -> str:
    if isinstance(value, Markup):
        return value
    if isinstance(value, (float, np.floating)):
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


def chart(lines: Sequence[Line], x_label: str, y_label: str, *, log_x: bool = False) -> Markup:
    """A line chart as inline SVG."""
    left, top, width, height = 64, 12, 400, 240
    xs = [np.log10(line.x) if log_x else np.asarray(line.x, float) for line in lines]
    ys = [np.asarray(line.y, float) for line in lines]
    (x0, x1), (y0, y1) = ((np.nanmin(both), np.nanmax(both)) for both in map(np.concatenate, (xs, ys)))
    x1, y1 = x1 if x1 > x0 else x0 + 1, y1 if y1 > y0 else y0 + 1
    parts = [tag("rect", x=left, y=top, width=width, height=height, fill="none", stroke="#999")]
    for share in np.linspace(0, 1, 5):
        x, y = x0 + share * (x1 - x0), y0 + share * (y1 - y0)
        parts += [
            tag(
                "text",
                f"{10**x if log_x else x:.3g}",
                x=left + share * width,
                y=top + height + 16,
                text_anchor="middle",
            ),
            tag("text", f"{y:.4g}", x=left - 5, y=top + (1 - share) * height + 4, text_anchor="end"),
        ]
    for line, across, up in zip(lines, xs, ys):
        places = zip(left + (across - x0) / (x1 - x0) * width, top + (y1 - up) / (y1 - y0) * height)
        points = " ".join(dict.fromkeys(f"{x:.0f},{y:.0f}" for x, y in places if np.isfinite(x + y)))
        parts.append(
            tag("polyline", tag("title", line.label), points=points, fill="none", stroke=line.colour, stroke_width=2)
        )
    parts += [
        tag("text", x_label, x=left + width / 2, y=top + height + 34, text_anchor="middle"),
        tag("text", y_label, transform=f"translate(12,{top + height / 2}) rotate(-90)", text_anchor="middle"),
    ]
    return tag("svg", *parts, width=left + width + 24, height=top + height + 44, role="img", aria_label=y_label)
