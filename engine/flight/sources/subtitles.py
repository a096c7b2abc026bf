"""The telemetry that DJI writes as subtitles beside a video."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..camera import POSITION_ERROR, Camera, focal_from_film

NUMBER = r"([-+]?\d+(?:\.\d+)?)"
START = re.compile(r"(\d+):(\d\d):(\d\d)[,.](\d{3}) *-->")
PAIR = re.compile(rf"GPS ?\( *{NUMBER}, *{NUMBER}(?:, *{NUMBER}(M)?)?")
GIMBAL = re.compile(rf"G\.PRY ?\( *{NUMBER}\D*?, *{NUMBER}\D*?, *{NUMBER}")
CLOCK = re.compile(r"(\d{4})[-.](\d\d?)[-.](\d\d?) (\d\d:\d\d:\d\d)")
METRES_PER_DEGREE = 111_000
LONGEST_GAP = 3  # seconds from an entry, beyond which it says nothing of a frame


def subtitles_of(video: Path) -> Path | None:
    return next((path for path in map(video.with_suffix, (".SRT", ".srt")) if path.is_file()), None)


class Telemetry:
    """A video's subtitles; none if it has no such file."""

    def __init__(self, video: Path) -> None:
        path = subtitles_of(video)
        parts = START.split(path.read_text(encoding="utf-8", errors="replace") if path else "")[1:]
        hours, minutes, seconds, thousandths = (np.array(parts[place::5], float) for place in range(4))
        self._times, self._entries = 3600 * hours + 60 * minutes + seconds + thousandths / 1000, parts[4::5]

    def camera(self, seconds: float, bare: Camera) -> Camera:
        """`bare` with what the nearest entry says. The position is interpolated: some drones log once a second."""
        if not self._entries or np.abs(self._times - seconds).min() > LONGEST_GAP:
            return bare
        before = max(int(np.searchsorted(self._times, seconds + 1e-3)) - 1, 0)
        after = min(before + 1, len(self._times) - 1)
        first, second = (parse_entry(self._entries[index], bare) for index in (before, after))
        share = float(
            np.clip((seconds - self._times[before]) / max(self._times[after] - self._times[before], 1e-3), 0, 1)
        )
        nearest = first if share <= 0.5 else second
        if not (first.position and second.position) or abs(first.position[0] - second.position[0]) > 180:
            return nearest
        longitude, latitude = ((1 - share) * a + share * b for a, b in zip(first.position, second.position))
        return replace(nearest, longitude=longitude, latitude=latitude)


def parse_entry(text: str, bare: Camera) -> Camera:
    def field(names: str) -> str:
        match = re.search(rf"(?<![\w.])(?:{names}) ?:? ?{NUMBER}", text, re.I)
        return match[1] if match else ""

    def number(names: str) -> float | None:
        return float(found) if (found := field(names)) else None

    place = field("longt?itude"), field("latitude")
    if pair := PAIR.search(text):  # the Matrice 300, which gives its third number a unit, puts the latitude first
        place = (pair[2], pair[1]) if pair[4] or abs(float(pair[2])) > 90 else (pair[1], pair[2])
    camera = replace(bare, height=number("rel_alt|barometer|H"), altitude=number("abs_alt|altitude"))
    if all(place) and any(degrees := [float(each) for each in place]) and abs(degrees[1]) <= 90 >= abs(degrees[0]) / 2:
        step = METRES_PER_DEGREE / 10 ** max(len(each.partition(".")[2]) for each in place)
        error = float(np.hypot(POSITION_ERROR, step / 2))
        camera = replace(camera, longitude=degrees[0], latitude=degrees[1], position_error=error)
    yaw, pitch, roll = (number(f"gb_{axis}") for axis in ("yaw", "pitch", "roll"))
    if angles := GIMBAL.search(text):
        pitch, roll, yaw = map(float, angles.groups())
    if film := number("focal_len"):
        film /= 1 if "." in field("focal_len") else 10
        zoom = number("dzoom_ratio") or 1
        camera = replace(
            camera, focal=focal_from_film(film, bare.size) * max(zoom / 10_000 if zoom > 1000 else zoom, 1)
        )
    clock = CLOCK.search(text)
    taken = f"{clock[1]}:{clock[2]:0>2}:{clock[3]:0>2} {clock[4]}" if clock else ""
    return replace(camera, yaw=yaw, pitch=pitch, roll=roll or 0, taken=taken)
