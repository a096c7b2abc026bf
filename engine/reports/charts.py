"""Line charts as inline SVG."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..messages import tr
from .html import Markup, tag
from .ticks import round_ticks, tick_labels

LEFT, TOP, WIDTH, HEIGHT = 72, 12, 390, 240


class Line(NamedTuple):
    x: Any
    y: Any
    colour: str = "#0072b2"
    label: str = ""


class Axis(NamedTuple):
    """It spans the values and its own `span`. With `whole`, its ticks are whole numbers."""

    label: str
    span: tuple[float, ...] = ()
    whole: bool = False
    logarithmic: bool = False


class _Scale:
    def __init__(self, axis: Axis, values: Sequence[Any]) -> None:
        self._axis = axis
        known = self._straight(np.concatenate([*values, axis.span]))
        self._ticks = round_ticks(np.nanmin(known), np.nanmax(known), whole=axis.whole or axis.logarithmic)
        self.title = tr("{label} (logarithmic)", label=axis.label) if axis.logarithmic else axis.label

    def _straight(self, values: Any) -> np.ndarray:
        return np.log10(values) if self._axis.logarithmic else np.asarray(values, float)

    def shares(self, values: Any) -> np.ndarray:
        return (self._straight(values) - self._ticks[0]) / (self._ticks[-1] - self._ticks[0])

    def ticks(self) -> list[tuple[float, str]]:
        """Each one's share of the axis, and its label."""
        powers = (f"{10**tick:.{max(-math.floor(tick), 0)}f}" for tick in self._ticks)
        labels = powers if self._axis.logarithmic else tick_labels(self._ticks)
        return list(zip(np.linspace(0, 1, len(self._ticks)).tolist(), labels))


def chart(title: str, lines: Sequence[Line], x_axis: Axis, y_axis: Axis) -> Markup:
    across, up = _Scale(x_axis, [line.x for line in lines]), _Scale(y_axis, [line.y for line in lines])
    grid, bottom, parts = {"stroke": "#8884"}, TOP + HEIGHT, []
    for share, label in across.ticks():
        x = round(LEFT + share * WIDTH)
        parts += [
            tag("line", x1=x, x2=x, y1=TOP, y2=bottom, **grid),
            tag("text", label, x=x, y=bottom + 16, text_anchor="middle"),
        ]
    for share, label in up.ticks():
        y = round(bottom - share * HEIGHT)
        parts += [
            tag("line", x1=LEFT, x2=LEFT + WIDTH, y1=y, y2=y, **grid),
            tag("text", label, x=LEFT - 5, y=y + 4, text_anchor="end"),
        ]
    for line in lines:
        places = zip(LEFT + across.shares(line.x) * WIDTH, bottom - up.shares(line.y) * HEIGHT)
        points = list(dict.fromkeys(f"{x:.0f},{y:.0f}" for x, y in places if np.isfinite(x + y)))
        look = {
            "fill": "none",
            "stroke": line.colour,
            "stroke_width": 2 if len(points) > 1 else 7,
            "stroke_linecap": "round",
        }
        parts.append(tag("polyline", tag("title", line.label), points=" ".join([*points[:1], *points]), **look))
    parts += [
        tag("text", across.title, x=LEFT + WIDTH / 2, y=bottom + 34, text_anchor="middle"),
        tag("text", up.title, transform=f"translate(12,{TOP + HEIGHT / 2}) rotate(-90)", text_anchor="middle"),
    ]
    drawing = tag("svg", *parts, viewBox=f"0 0 {LEFT + WIDTH + 24} {bottom + 44}", role="img", aria_label=title)
    swatches = (
        (tag("span", class_="swatch", style=f"background:{line.colour}"), line.label) for line in lines if line.label
    )
    return tag("figure", tag("figcaption", title), drawing, tag("div", *(tag("span", *each, " ") for each in swatches)))
