"""Colours as a search team is told them, and how well a pixel matches one in sun or in shade."""

from __future__ import annotations

import colorsys
import re
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ..messages import ToolError, tr

LEVELS = 32  # of each band, in the table
HUE_MARGIN, MARGIN = 12, 0.1  # degrees, and saturation or value, over which a match fades
PROMOTION = 3  # a full match multiplies a score by 1 plus this
COMMON = 0.02  # share of a scene from which a colour tells ever less


class Shade(NamedTuple):
    """Ranges of HSV. Shade lowers the value and leaves the hue, so a hue's values reach far down."""

    hue: float = 0
    hue_reach: float = 180
    saturation: tuple[float, float] = (0.4, 1)
    value: tuple[float, float] = (0.2, 1)


NAMES = {
    "red": Shade(355, 16, (0.45, 1)),
    "orange": Shade(24, 12, (0.55, 1), (0.4, 1)),
    "yellow": Shade(56, 12, (0.45, 1), (0.45, 1)),
    "green": Shade(120, 45, (0.35, 1)),
    "turquoise": Shade(180, 16, (0.35, 1)),
    "blue": Shade(220, 22, (0.3, 1)),
    "navy": Shade(228, 18, (0.35, 1), (0.12, 0.5)),
    "purple": Shade(280, 24, (0.3, 1)),
    "pink": Shade(328, 22, (0.22, 0.85), (0.45, 1)),
    "brown": Shade(24, 14, (0.35, 0.85), (0.15, 0.55)),
    "beige": Shade(42, 14, (0.18, 0.45), (0.5, 0.95)),
    "olive": Shade(70, 16, (0.35, 1), (0.2, 0.6)),
    "black": Shade(saturation=(0, 1), value=(0, 0.16)),
    "grey": Shade(saturation=(0, 0.1), value=(0.3, 0.7)),
    "white": Shade(saturation=(0, 0.15), value=(0.75, 1)),
}
SYNONYMS = {
    "gray": "grey",
    "violet": "purple",
    "magenta": "pink",
    "cyan": "turquoise",
    "khaki": "beige",
    "tan": "beige",
}


def parse_colours(colours: str | Sequence[str]) -> list[Shade]:
    """From entries such as "red jacket, #1e50c8". Each must hold a colour's name or a hex value."""
    shades = []
    for entry in filter(str.strip, re.split("[,;\n]", colours) if isinstance(colours, str) else colours):
        words = [SYNONYMS.get(word, word) for word in re.findall(r"#?\w+", entry.lower())]
        found = [NAMES[word] for word in words if word in NAMES]
        found += [_around(word.lstrip("#")) for word in words if re.fullmatch("#[0-9a-f]{3}|#?[0-9a-f]{6}", word)]
        if not found:
            text = tr("{entry} names no colour. Use a hex value such as #1e50c8, or one of: {names}.")
            raise ToolError(text.format(entry=repr(entry.strip()), names=", ".join(NAMES)))
        shades += found
    return shades


def _around(digits: str) -> Shade:
    red, green, blue = bytes.fromhex(digits if len(digits) == 6 else "".join(2 * digit for digit in digits))
    hue, saturation, value = colorsys.rgb_to_hsv(red / 255, green / 255, blue / 255)
    if saturation < 0.15 or value < 0.15:
        return Shade(saturation=(0, 0.15 if value >= 0.15 else 1), value=(0.7 * value - 0.05, value + 0.15))
    return Shade(360 * hue, 14, (0.6 * saturation, saturation + 0.3), (0.35 * value, value + 0.35))


class ColourMatch:
    """How well colours match any of some `shades`, from 0 to 1."""

    def __init__(self, shades: Sequence[Shade]) -> None:
        centres = (np.indices((LEVELS,) * 3, np.float32).reshape(3, 1, -1).T + 0.5) / LEVELS
        hue, saturation, value = cv2.cvtColor(np.ascontiguousarray(centres), cv2.COLOR_RGB2HSV).reshape(-1, 3).T

        def within(values: np.ndarray, low: float, high: float, margin: float) -> np.ndarray:
            return np.clip(1 - np.maximum(low - values, values - high) / margin, 0, 1)

        self._tables = np.array(
            [
                within((hue - shade.hue + 180) % 360 - 180, -shade.hue_reach, shade.hue_reach, HUE_MARGIN)
                * within(saturation, *shade.saturation, MARGIN)
                * within(value, *shade.value, MARGIN)
                for shade in shades
            ]
        )

    def table_for(self, scene: np.ndarray) -> np.ndarray:
        """The match of each `cell`. A shade counts less where much of the `scene`, a sample of colours, has it."""
        shares = self._tables[:, self.cell(scene).ravel()].mean(axis=1, keepdims=True)
        return (self._tables * COMMON / np.maximum(shares, COMMON)).max(axis=0).astype(np.float32)

    @staticmethod
    def cell(colours: np.ndarray) -> np.ndarray:
        """For 8-bit colours of shape (..., 3)."""
        red, green, blue = np.moveaxis(colours // (256 // LEVELS), -1, 0).astype(np.uint16)
        return (red * LEVELS + green) * LEVELS + blue
