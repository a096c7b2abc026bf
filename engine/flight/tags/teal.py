"""Teal, which writes its own names under EXIF's prefix, as fractions."""

from __future__ import annotations

import math

from .file import Fields, Tags


def read(tags: Tags) -> Fields:
    field_of_view = tags.number("exif:CameraHorizontalFOV") or 0
    return {
        **{axis: tags.number(f"exif:Camera{axis}") for axis in ("yaw", "pitch", "roll")},
        "focal": tags.size[0] / 2 / math.tan(math.radians(field_of_view / 2)) if 0 < field_of_view < 180 else None,
    }
