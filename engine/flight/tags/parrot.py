"""Parrot. The height is in Pix4D's namespace."""

from __future__ import annotations

from .file import Fields, Tags


def read(tags: Tags) -> Fields:
    yaw, pitch, roll = (tags.number(f"drone-parrot:Camera{axis}Degree") for axis in ("Yaw", "Pitch", "Roll"))
    return {} if pitch is None else {"yaw": yaw, "pitch": pitch, "roll": roll, "fixed_down": False}
