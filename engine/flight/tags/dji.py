"""DJI. The Zenmuse XT S writes the same names under another prefix."""

from __future__ import annotations

import re

from .file import Fields, Tags
from .pix4d import band_sensor
from .standard import LARGEST_THERMAL, zoom

# Sensors, in mm, of models whose 35 mm equivalent is missing, or is wrong for a frame of another shape.
SENSORS = {r"FC6310.?|L1D-20c|FC3411": (13.2, 8.8), r"XT2": (7.4, 5.55)}
THERMAL_PIXEL = 0.017  # mm, of the XT family
THERMAL_SIZES = ((640, 512), (1280, 1024), (336, 256))
WITH_THERMAL = re.compile(r"H[23]0[TN]|XT|FLIR|ENTERPRISE|FC2403|^M\d+T", re.I)  # models
PALETTE = re.compile(r"(white|black|green|red).?hot|hot.?iron|iron.?red|rainbow\d?|fulgurite|medical|arctic|tint", re.I)


def read(tags: Tags) -> Fields:
    prefix = "DJI" if tags.text("DJI:GimbalPitchDegree") else "drone-dji"
    if not (tags.made_by("DJI") or any(name.startswith("drone-dji:") for name in tags.xmp)):
        return {}
    source, palette = tags.text("drone-dji:ImageSource"), PALETTE.fullmatch(tags.text("ImageDescription"))
    sensor = band_sensor(tags.text(f"{prefix}:BandName") or tags.text("FLIR:BandName"))
    by_size = tags.size in THERMAL_SIZES and not source and WITH_THERMAL.search(tags.text("Model"))
    if not sensor and ("infrared" in source.lower() or (max(tags.size) <= LARGEST_THERMAL and (palette or by_size))):
        sensor = "thermal"
    return {
        "model": f"{tags.text('Model')} {source}".strip(),
        "sensor": sensor,
        "palette": palette and palette[0],
        "height": tags.number(f"{prefix}:RelativeAltitude"),
        **gimbal(tags, prefix),
        **_lens(tags, thermal=sensor == "thermal"),
    }


def gimbal(tags: Tags, prefix: str) -> Fields:
    yaw, pitch, roll = (tags.number(f"{prefix}:Gimbal{axis}Degree") for axis in ("Yaw", "Pitch", "Roll"))
    if pitch is None or (yaw == pitch == 0 and not roll):  # some small drones write zeros whatever the gimbal does
        return {}
    if yaw == 0 and not roll:  # and some only for its yaw, which follows the aircraft's
        yaw = tags.number(f"{prefix}:FlightYawDegree") or 0
    return {"yaw": yaw, "pitch": pitch, "roll": roll, "fixed_down": False}


def _lens(tags: Tags, *, thermal: bool) -> Fields:
    long, short = max(tags.size), min(tags.size)
    focal, middle = tags.number("drone-dji:CalibratedFocalLength"), tags.number("drone-dji:CalibratedOpticalCenterX")
    if focal and middle:
        top = tags.number("drone-dji:CalibratedOpticalCenterY") or middle
        scale = max(long / middle, short / top) / 2 * zoom(tags)  # the frame is the largest crop of its shape
        dewarp = tags.numbers("drone-dji:DewarpData")
        if len(dewarp) == 9 and dewarp[0] > 0 and tags.number("drone-dji:DewarpFlag") == 0:
            across, down, x, y = (value * scale for value in dewarp[:4])
            return {"focal": (across + down) / 2, "centre": (x, y), "distortion": tuple(dewarp[4:])}
        return {"focal": focal * scale}
    millimetres = (tags.number("FocalLength") or 0) * zoom(tags)
    if thermal:
        return {} if tags.number("FocalLengthIn35mmFilm") else {"focal": millimetres / THERMAL_PIXEL or None}
    for models, (width, height) in SENSORS.items():
        if re.fullmatch(models, tags.text("Model")):
            return {"focal": millimetres * max(long / width, short / height) or None}
    return {}
