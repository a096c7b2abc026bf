"""Centre and width, in nanometres, of the reflective bands of Landsat (USGS) and Sentinel-2A (ESA)."""

from __future__ import annotations

import re

TM = {"1": (485, 70), "2": (560, 80), "3": (660, 60), "4": (830, 135), "5": (1650, 200), "7": (2215, 265)}
OLI = {
    **{"1": (443, 16), "2": (482, 60), "3": (561, 57), "4": (655, 37), "5": (865, 28), "6": (1609, 85)},
    **{"7": (2201, 187), "9": (1373, 20)},
}
MSI = {
    **{"1": (443, 21), "2": (492, 66), "3": (560, 36), "4": (665, 31), "5": (704, 15), "6": (741, 15), "7": (783, 20)},
    **{"8": (833, 106), "8A": (865, 21), "9": (945, 20), "10": (1374, 31), "11": (1614, 91), "12": (2202, 175)},
}
SCENES = {r"L[TE]0?[457]": TM, r"L[CO]0?[89]|HLS\.L30": OLI, r"T\d\d[A-Z]{3}_|S2[A-D]|HLS\.S30": MSI}


def passband(scene: str, band: str) -> tuple[int, int] | None:
    """For the name that a product's files start with, and a band such as "B04"."""
    bands = next((own for pattern, own in SCENES.items() if re.match(pattern, scene)), {})
    return bands.get(band.lstrip("B0"))
