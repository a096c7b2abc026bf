"""senseFly's fixed wings. Newer ones write Pix4D's namespace, with the roll negated."""

from __future__ import annotations

from .file import Fields, Tags


def read(tags: Tags) -> Fields:
    if (pitch := tags.number("sensefly:PitchAngle")) is not None:
        yaw, roll, height = (tags.number(f"sensefly:{name}") for name in ("Heading", "RollAngle", "Height"))
        return {"yaw": yaw, "pitch": pitch, "roll": roll, "fixed_down": True, "height": height}
    roll = tags.number("Camera:Roll")
    return {"roll": -roll} if roll and (tags.made_by("senseFly") or tags.text("sensefly:CamId")) else {}
