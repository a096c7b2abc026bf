"""Pix4D's `Camera` namespace, which MicaSense, senseFly, Parrot and others write. Pitch 0 is straight down."""

from __future__ import annotations

import re

from .file import Fields, Tags
from .standard import pixels_per_millimetre


def band_sensor(name: str) -> str | None:
    """The kind of sensor that a band's name stands for. A colour camera lists three."""
    return None if not name or "," in name else "thermal" if re.search("lwir|thermal", name, re.I) else "band"


def read(tags: Tags) -> Fields:
    fields: Fields = {
        "height": tags.number("Camera:AboveGroundAltitude"),
        "sensor": band_sensor(tags.text("Camera:BandName")),
    }
    yaw, pitch, roll = (tags.number(f"Camera:{axis}") for axis in ("Yaw", "Pitch", "Roll"))
    if pitch is not None:
        fields.update(yaw=yaw, pitch=pitch, roll=roll, fixed_down=True)
    if len(coefficients := tags.numbers("Camera:PerspectiveDistortion")) == 5:
        k1, k2, k3, p1, p2 = coefficients
        fields["distortion"] = k1, k2, p1, p2, k3
    if not tags.number("FocalLengthIn35mmFilm") and (density := pixels_per_millimetre(tags)):
        fields["focal"] = (tags.number("Camera:PerspectiveFocalLength") or 0) * density or None
    return fields
