"""A position as teams write it and read it out."""

from __future__ import annotations

from .. import geodesy
from ..messages import tr
from .marks import LETTERS, Hit

BANDS = "CDEFGHJKLMNPQRSTUVWXX"  # of 8 degrees from 80 south; the last is taller
SQUARE = 100_000  # metres


def _grid(longitude: float, latitude: float) -> tuple[int, str, int, int]:
    """Zone, band, and the easting and northing of the metre that holds the position."""
    zone = int((longitude + 180) // 6) % 60 + 1
    if 56 <= latitude < 64 and 3 <= longitude < 12:  # Norway
        zone = 32
    elif latitude >= 72 and 0 <= longitude < 42:  # Svalbard
        zone = 31 + 2 * int((longitude + 3) // 12)
    code = (32600 if latitude >= 0 else 32700) + zone
    east, north, _ = geodesy.transform((longitude, latitude), geodesy.DEGREES, f"EPSG:{code}")
    return zone, BANDS[int((latitude + 80) // 8)], int(round(east, 3)), int(round(north, 3))


def utm(longitude: float, latitude: float) -> str:
    return "{}{} {} {}".format(*_grid(longitude, latitude))


def mgrs(longitude: float, latitude: float) -> str:
    """To a metre, by NGA.STND.0037."""
    zone, band, east, north = _grid(longitude, latitude)
    column = LETTERS[(zone - 1) % 3 * 8 + east // SQUARE - 1]
    row = LETTERS[(north // SQUARE + (0 if zone % 2 else 5)) % 20]
    return f"{zone}{band} {column}{row} {east % SQUARE:05} {north % SQUARE:05}"


def coordinates(hit: Hit) -> dict[str, str]:
    """By their labels. A hit without a place has none, and one near a pole only degrees."""
    longitude, latitude = hit.get("longitude"), hit.get("latitude")
    if longitude is None or latitude is None:
        return {}
    degrees = {tr("Degrees"): f"{latitude:.6f}, {longitude:.6f}"}
    if not -80 <= latitude <= 84:
        return degrees
    return {**degrees, "UTM": utm(longitude, latitude), "MGRS": mgrs(longitude, latitude)}
