"""Autel, from published descriptions: no real file was tried. Older models write only Pix4D's namespace."""

from __future__ import annotations

from .dji import gimbal
from .file import Fields, Tags


def read(tags: Tags) -> Fields:
    thermal = "infrared" in tags.text("drone:ImageSource").lower()
    return {
        "height": tags.number("drone:RelativeAltitude"),
        "sensor": "thermal" if thermal else None,
        **gimbal(tags, "drone"),
    }
