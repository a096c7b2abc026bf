"""The objects that a flight lists, with what a reviewer needs to know of each."""

from __future__ import annotations

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .. import geodesy
from ..detect.describe import describe
from ..detect.regions import Detection
from ..job import Job
from ..review.marks import identity
from ..tiles import Window
from .frames import GROUND, Frame, Sighting
from .library import Library
from .runners import each_frame

LISTED_SIGHTINGS = 100
SAME_PLACE = 4  # metres from the best sighting, beyond which the object has moved and others are not averaged in


@dataclass(eq=False)
class Hit(Mapping[str, Any]):
    """One object, as its best sighting shows it. It can also be read like a dict.

    Attributes
    ----------
    rank, score, strength : int, float, float
        The anomaly score, discounted where the frame is crowded, and as it was in the frame.
    person : float or None
        How like a person it looks, from 0 to 1. It is no probability.
    image, path, time_s : str, str, float or None
        The frame's file, its path in the searched folder, and the time in a video.
    px, py : int
        Column and row there.
    placed : {"ground", "camera", "none"}
        Whether `longitude` and `latitude` are the object's, only the drone's, or None.
    error_m : float or None
        The true place lies within this distance nine times in ten.
    fixed : int
        1 if it keeps its pixel while the ground moves.
    seen, sightings, identity : int, str, str
        Where it was seen: for people, and for matching it across runs.
    """

    rank: int
    score: float
    strength: float
    person: float | None
    image: str
    path: str
    time_s: float | None
    px: int
    py: int
    length_px: float
    size: tuple[int, int]
    kind: str
    placed: str
    fixed: int
    longitude: float | None
    latitude: float | None
    error_m: float | None
    length_m: float | None
    seen: int
    sightings: str
    identity: str = field(repr=False)
    contrast: float
    rarity: float
    colour: str
    chip: str = field(repr=False)

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))


def make_hits(objects: Sequence[list[Sighting]], library: Library, job: Job) -> list[Hit]:
    """Ranked in the given order. Each best frame is read again, for the pictures."""
    wanted = defaultdict(list)
    for best, *_ in objects:
        wanted[best.frame].append(best.index)

    def described(frame: Frame, job: Job) -> dict[int, dict[str, Any]]:
        indices = sorted(wanted[frame])

        def compute() -> dict[str, np.ndarray]:
            detections = [_as_detection(candidate) for candidate in frame.record.candidates[indices]]
            describe(library.picture(frame, job).image, detections, job)
            return {"attributes": np.array(json.dumps([item.attributes for item in detections]).encode())}

        saved = library.cached(frame.task, f"describe {frame.prefix} {indices}", compute)
        return dict(zip(indices, json.loads(saved["attributes"].item())))

    attributes = dict(zip(wanted, each_frame(described, list(wanted), job)))
    return [_hit(rank, group, attributes[group[0].frame][group[0].index]) for rank, group in enumerate(objects, 1)]


def _as_detection(candidate: np.void) -> Detection:
    row, column, length = int(candidate["y"]), int(candidate["x"]), float(candidate["length"])
    box = Window.around(row, column, round(length / 2))
    return Detection(float(candidate["strength"]), row, column, box, np.empty(0), length, float(candidate["width"]))


def _position(group: list[Sighting]) -> tuple[float | None, float | None]:
    best = group[0]
    if best.position is None:
        return None, None
    longitude, latitude = best.position
    if best.placed == GROUND and not best.fixed and len(group) > 1:
        placed = [item for item in group if item.placed == GROUND]
        offsets = geodesy.offset(best.position, [item.position for item in placed])
        weights = [
            (item.error or 1) ** -2 * (math.hypot(*offset) <= SAME_PLACE) for item, offset in zip(placed, offsets)
        ]
        longitude, latitude = geodesy.moved(best.position, np.average(offsets, axis=0, weights=weights)).tolist()
    return (longitude + 180) % 360 - 180, latitude


def _where(item: Sighting) -> str:
    seconds = item.frame.record.seconds
    return f"{item.frame.label}{'' if seconds is None else f' at {seconds:.3f} s'} ({item.px}, {item.py})"


def _hit(rank: int, group: list[Sighting], attributes: dict[str, Any]) -> Hit:
    best, shown = group[0], group[:LISTED_SIGHTINGS]
    frame, (longitude, latitude) = best.frame, _position(group)
    return Hit(
        rank=rank,
        score=best.score,
        strength=best.strength,
        person=None if math.isnan(best.person) else round(1 / (1 + math.exp(-max(best.person, -30))), 3),
        image=frame.label.rpartition("/")[2],
        path=frame.label,
        time_s=frame.record.seconds and round(frame.record.seconds, 3),
        px=best.px,
        py=best.py,
        length_px=round(best.pixels, 1),
        size=frame.camera.size,
        kind=frame.kind,
        placed=best.placed,
        fixed=int(best.fixed),
        longitude=longitude,
        latitude=latitude,
        error_m=best.error and round(best.error, 1),
        length_m=best.metres and round(best.metres, 2),
        seen=len(group),
        sightings="; ".join(map(_where, shown)),
        identity=identity((item.frame.record.fingerprint, item.px, item.py) for item in shown),
        **{name: attributes[name] for name in ("contrast", "rarity", "colour", "chip")},
    )
