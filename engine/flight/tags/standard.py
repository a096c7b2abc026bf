"""What EXIF says for any camera."""

from __future__ import annotations

import re

from ..camera import focal_from_film
from .file import Fields, Tags, as_number

MILLIMETRES = {2: 25.4, 3: 10, 4: 1}  # of FocalPlaneResolutionUnit
THERMAL_NAME = re.compile(r"(?<!_MS)(_T|_R|_THRM)$|^IRX_", re.I)
THERMAL_MODEL = re.compile(r"flir|boson|lepton|hadron|thermal", re.I)
LARGEST_THERMAL = 1400  # pixels


def is_thermal_name(stem: str, size: tuple[int, int]) -> bool:
    return max(size) <= LARGEST_THERMAL and bool(THERMAL_NAME.search(stem))


def read(tags: Tags) -> Fields:
    latitude, longitude = _degrees(tags, "GPSLatitude", "S", 90), _degrees(tags, "GPSLongitude", "W", 180)
    has_fix = (latitude or longitude) and tags.text("GPSStatus") != "V"
    altitude, below = tags.number("GPSAltitude"), tags.exif.get("GPSAltitudeRef") in (1, b"\x01", "0x01")
    by_model = max(tags.size) <= LARGEST_THERMAL and THERMAL_MODEL.search(tags.text("Make") + tags.text("Model"))
    orientation = tags.number("Orientation")
    return {
        "model": tags.text("Model"),
        "taken": tags.text("DateTimeOriginal"),
        "sensor": "thermal" if by_model or is_thermal_name(tags.path.stem, tags.size) else None,
        "orientation": int(orientation) if orientation and orientation in range(1, 9) else None,
        "longitude": longitude if has_fix else None,
        "latitude": latitude if has_fix else None,
        "altitude": -altitude if altitude and below else altitude or None,
        "focal": _focal(tags),
    }


def zoom(tags: Tags) -> float:
    return max(tags.number("DigitalZoomRatio") or 1, 1)


def pixels_per_millimetre(tags: Tags) -> float | None:
    """On the sensor. A resized copy may keep its original's size in the tags."""
    density, unit = (
        tags.number("FocalPlaneXResolution"),
        MILLIMETRES.get(int(tags.number("FocalPlaneResolutionUnit") or 2)),
    )
    original = max(tags.number("ExifImageWidth") or 0, tags.number("ExifImageHeight") or 0) or max(tags.size)
    return density / unit * max(tags.size) / original if density and unit else None


def _focal(tags: Tags) -> float | None:
    if film := tags.number("FocalLengthIn35mmFilm"):
        return focal_from_film(film, tags.size) * zoom(tags)
    focal, density = tags.number("FocalLength"), pixels_per_millimetre(tags)
    return focal * density * zoom(tags) if focal and density else None


def _degrees(tags: Tags, name: str, negative: str, limit: float) -> float | None:
    parts, side = tags.exif.get(name), tags.text(name + "Ref").upper()
    numbers = [as_number(part) for part in parts] if isinstance(parts, tuple) else [None]
    if None in numbers or not side:
        return None
    value = sum((number or 0) / 60**index for index, number in enumerate(numbers))
    return None if value > limit else -value if side.startswith(negative) else value
