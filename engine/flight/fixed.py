"""Spots that keep their pixel while the ground moves: burnt-in text, dirt, or someone whom the drone circles."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.special import comb

from ..detect.default import THRESHOLD
from .ground import offset
from .sightings import GROUND, Frame, Sighting

NEIGHBOURS = 8  # frames before and after, among which a fixed spot recurs
LEAST_RECURRENCES, RECURRING_SHARE = 3, 0.35  # among the frames in which the ground has moved
STRENGTH_RATIO = 3  # by which a spot may be weaker where it recurs
OUTSTANDING = 0.9  # or this quantile of the other frame's cells will do: text is faint over bright ground
MOST_CHANCE = 0.003  # that busy ground alone would give the recurrences
LONGEST = 40  # pixels of an object's length that count towards a spot's extent
MOVED_METRES = 8
SAME_VIEW = 0.3  # correlation of two frames' glimpses


def find_fixed_spots(frames: Sequence[Frame]) -> list[list[Sighting]]:
    """Set each sighting's `fixed`, and return the sightings of each such spot, strongest first."""
    cameras = defaultdict(list)
    for frame in frames:
        if frame.grid is None:
            cameras[frame.camera.model, frame.camera.size, frame.kind].append(frame)
    spots = []
    for series in (series for series in cameras.values() if len(series) >= 3):
        for order, frame in enumerate(series):
            start = max(0, min(order - NEIGHBOURS, len(series) - 2 * NEIGHBOURS - 1))
            _flag(frame, [other for other in series[start : start + 2 * NEIGHBOURS + 1] if other is not frame])
        spots += _group([item for frame in series for item in frame.candidates if item.fixed])
    return spots


def _flag(frame: Frame, neighbours: list[Frame]) -> None:
    """Compare with the neighbours' score maps rather than their candidates: text peaks elsewhere in every frame."""
    moved = [other for other in neighbours if _view_moved(frame, other)]
    items = frame.candidates
    points = np.reshape([(item.px + 0.5, item.py + 0.5) for item in items], (-1, 2))
    weakest = np.array([item.strength / STRENGTH_RATIO for item in items])
    recurrences, chance = np.zeros(len(items), int), np.ones(len(items))
    for other in moved:
        least = np.minimum(weakest, max(THRESHOLD, other.score_map.quantile(OUTSTANDING)))
        recurs = other.score_map.at(points) >= least
        if recurs.any():
            recurs[recurs] = _other_ground([items[index] for index in np.flatnonzero(recurs)], other, points[recurs])
            chance[recurs] *= other.score_map.share_above(least[recurs])
        recurrences += recurs
    needed = max(min(LEAST_RECURRENCES, len(neighbours)), RECURRING_SHARE * len(moved))
    for item, count, by_chance in zip(items, recurrences, chance * comb(len(moved), recurrences)):
        item.fixed = bool(count >= needed and by_chance <= MOST_CHANCE)


def _group(fixed: list[Sighting]) -> list[list[Sighting]]:
    fixed = sorted(fixed, key=lambda item: -item.strength)
    points = np.reshape([(item.px, item.py) for item in fixed], (-1, 2))
    waiting, spots = np.arange(len(fixed)), []
    while len(waiting):
        first = fixed[waiting[0]]
        extent = max(2 * first.frame.score_map.cell, min(first.pixels, LONGEST))
        same = np.abs(points[waiting] - points[waiting[0]]).max(axis=1) <= extent
        spots.append([fixed[index] for index in waiting[same]])
        waiting = waiting[~same]
    return spots


def _view_moved(a: Frame, b: Frame) -> bool:
    if a.camera.located and b.camera.located:
        here, there = ((frame.camera.longitude, frame.camera.latitude) for frame in (a, b))
        if math.hypot(*offset(here, there)) > MOVED_METRES:
            return True
    first, second = (frame.glimpse - frame.glimpse.mean() for frame in (a, b))
    return bool(first @ second < SAME_VIEW * np.linalg.norm(first) * np.linalg.norm(second))


def _other_ground(items: list[Sighting], other: Frame, points: np.ndarray) -> list[bool]:
    """A drone that circles a person also keeps them at one pixel. Where the tags place them, their place stays too."""
    if not other.camera.aimed:
        return [True] * len(items)
    places = np.transpose(other.places_of(points)).tolist()
    return [
        item.placed != GROUND
        or not math.hypot(*offset(item.position, (east, north))) <= max(MOVED_METRES, (item.error or 0) + error)
        for item, (east, north, error, _) in zip(items, places)
    ]
