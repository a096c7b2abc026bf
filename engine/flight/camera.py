"""Where a frame was taken and how the camera pointed, from its EXIF and XMP tags."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import PIL.Image
from PIL import ExifTags

GPS_TAGS, EXIF_TAGS = 0x8825, 0x8769
MODEL, ORIENTATION, TAKEN = 0x0110, 0x0112, 0x9003
FOCAL, FOCAL_35, ZOOM, FULL_WIDTH, FULL_HEIGHT, PLANE_RESOLUTION, PLANE_UNIT = (
    0x920A,
    0xA405,
    0xA404,
    0xA002,
    0xA003,
    0xA20E,
    0xA210,
)
MILLIMETRES = {2: 25.4, 3: 10, 4: 1}
FILM_DIAGONAL = 43.27  # mm
THERMAL_NAME = re.compile(r"(_T|_R|_THRM)$|^IRX_", re.I)


@dataclass(frozen=True)
class Camera:
    """What the tags say; None where they do not.

    Attributes
    ----------
    size : (int, int)
        Width and height as stored.
    height : float
        Metres above the take-off point.
    yaw, pitch, roll : float
        Degrees of the gimbal, applied in this order in a north-east-down frame: yaw clockwise
        from north, and pitch -90 straight down.
    focal : float
        In pixels.
    ground : float
        Metres by which the ground under the camera lies above the take-off point.
    """

    size: tuple[int, int]
    model: str = ""
    taken: str = ""
    thermal: bool = False
    orientation: int = 1
    longitude: float | None = None
    latitude: float | None = None
    height: float | None = None
    yaw: float | None = None
    pitch: float | None = None
    roll: float = 0
    focal: float | None = None
    ground: float = 0

    @property
    def clearance(self) -> float:
        """Metres over the ground; 0 if not known."""
        return 0 if self.height is None else self.height - self.ground

    @property
    def located(self) -> bool:
        return self.longitude is not None and self.latitude is not None

    @property
    def aimed(self) -> bool:
        """Whether rays through its pixels can be laid on the ground."""
        return self.located and None not in (self.yaw, self.pitch, self.focal) and self.clearance > 1

    def resolution(self) -> float | None:
        """Metres a pixel at the frame's centre, if it looks down steeply enough for one figure to serve."""
        if self.focal is None or self.pitch is None or self.pitch > -45 or self.clearance <= 1:
            return None
        return self.clearance / self.focal / math.sin(math.radians(-self.pitch))


def read_camera(path: Path, size: tuple[int, int], xmp: str, metadata: Mapping[str, str]) -> Camera:
    """`xmp` is the file's XMP packet, and `metadata` GDAL's, to which it moves EXIF in a copy.

    Tags that cannot be read count as absent.
    """
    try:
        with PIL.Image.open(path) as image:
            exif = image.getexif()
            gps, tags = exif.get_ifd(GPS_TAGS), {**exif, **exif.get_ifd(EXIF_TAGS)}
    except Exception:  # Pillow raises many kinds, on damaged tags and on rasters that it does not know
        gps, tags = {}, {}
    gps, tags = {**_copied(metadata, ExifTags.GPSTAGS), **gps}, {**_copied(metadata, ExifTags.TAGS), **tags}
    drone = _xmp_values(xmp)
    yaw, pitch, roll = (_number(drone.get(f"Gimbal{axis}Degree")) for axis in ("Yaw", "Pitch", "Roll"))
    if yaw == pitch == 0 and not roll:  # some small drones write zeros whatever the gimbal does
        yaw = pitch = None
    elif yaw == 0 and not roll:  # and some only for its yaw, which follows the aircraft's
        yaw = _number(drone.get("FlightYawDegree")) or 0
    latitude, longitude = _degrees(gps, 1, "S", 90), _degrees(gps, 3, "W", 180)
    fixed = (latitude or longitude) and gps.get(9) != "V"
    return Camera(
        size,
        model=str(tags.get(MODEL, "")).strip("\0 ") + " " + drone.get("ImageSource", ""),
        taken=str(tags.get(TAKEN, "")),
        thermal="infrared" in drone.get("ImageSource", "").lower()
        or (max(size) <= 1280 and bool(THERMAL_NAME.search(path.stem))),
        orientation=tags[ORIENTATION] if tags.get(ORIENTATION) in range(1, 9) else 1,
        longitude=longitude if fixed else None,
        latitude=latitude if fixed else None,
        height=_number(drone.get("RelativeAltitude")),
        yaw=yaw,
        pitch=pitch,
        roll=roll or 0,
        focal=_focal(tags, size),
    )


def _copied(metadata: Mapping[str, str], names: Mapping[int, str]) -> dict[int, Any]:
    """GDAL writes a rational as "(1.5)", and several with spaces between."""
    tags: dict[int, Any] = {}
    for code, name in names.items() if any(key.startswith("EXIF_") for key in metadata) else ():
        if (text := metadata.get(f"EXIF_{name}")) is not None:
            numbers = tuple(re.findall(r"\((.*?)\)", text))
            tags[code] = (
                numbers if len(numbers) > 1 else numbers[0] if numbers else int(text) if text.isdigit() else text
            )
    return tags


def focal_from_film(millimetres: float, size: tuple[int, int]) -> float:
    """Pixels from a 35 mm equivalent, which refers to the sensor's diagonal. A 16:9 frame is cut from a 4:3 sensor."""
    long, short = max(size), min(size)
    return millimetres / FILM_DIAGONAL * math.hypot(long, short if long < 1.6 * short else 0.75 * long)


def _focal(tags: dict[int, Any], size: tuple[int, int]) -> float | None:
    zoom = max(_number(tags.get(ZOOM)) or 1, 1)
    if film := _number(tags.get(FOCAL_35)):
        return focal_from_film(film, size) * zoom
    focal, density, unit = (
        _number(tags.get(FOCAL)),
        _number(tags.get(PLANE_RESOLUTION)),
        MILLIMETRES.get(tags.get(PLANE_UNIT, 2)),
    )
    original = max(_number(tags.get(FULL_WIDTH)) or 0, _number(tags.get(FULL_HEIGHT)) or 0) or max(size)
    return focal * density / unit * max(size) / original * zoom if focal and density and unit else None


def _number(value: Any) -> float | None:
    try:
        return float(value) if math.isfinite(float(value)) else None
    except (TypeError, ValueError, ZeroDivisionError):
        return None


def _degrees(gps: dict[int, Any], reference: int, negative: str, limit: float) -> float | None:
    parts = gps.get(reference + 1)
    numbers = [_number(part) for part in parts] if isinstance(parts, tuple) else [None]
    if None in numbers or reference not in gps:
        return None
    value = sum((number or 0) / 60**index for index, number in enumerate(numbers))
    return None if value > limit else -value if str(gps[reference]).upper().startswith(negative) else value


def _xmp_values(packet: str) -> dict[str, str]:
    """Attributes and elements by their names without namespace."""
    try:
        root = ElementTree.fromstring("" if "<!DOCTYPE" in packet else packet.strip("\0 \r\n"))
    except ElementTree.ParseError:
        return {}
    pairs = (pair for node in root.iter() for pair in (*node.attrib.items(), (node.tag, node.text or "")))
    return {name.rpartition("}")[2]: value.strip() for name, value in pairs}
