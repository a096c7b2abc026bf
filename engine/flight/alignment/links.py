"""Which frames show the same ground."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.spatial import cKDTree

from ... import geodesy
from ...job import Job
from ..frames import Frame
from ..library import Library
from .keypoints import link

NEAREST, FOLLOWING = 8, 2  # frames by GPS, and in the order of taking
FARTHEST_METRES, STILL_METRES = 1000, 8
HOVER_CELL = 4  # metres; of the frames in one such cell only the first is offered to others, or a hover would fill all


class Pair(NamedTuple):
    first: Frame
    second: Frame
    ties: np.ndarray  # of shape (2, points, 2), in each frame's pixels


def by_series(frames: Sequence[Frame]) -> list[list[Frame]]:
    """The frames of each camera or video, in their order. Mosaics are in none."""
    series = defaultdict(list)
    for frame in frames:
        if frame.record.grid is None:
            series[frame.series].append(frame)
    return list(series.values())


def find_links(frames: Sequence[Frame], library: Library, job: Job) -> list[Pair]:
    """Also fills each frame's `links`."""
    keypoints = lru_cache(512)(lambda frame: library.array(frame, "keypoints"))

    def match(pair: tuple[Frame, Frame]) -> Pair | None:
        first, second = pair
        here, there = first.camera.position, second.camera.position
        apart = geodesy.distance(here, there) if here and there else 0
        ours, theirs = keypoints(first), keypoints(second)
        if apart > FARTHEST_METRES or ours is None or theirs is None:
            return None
        if (found := link(ours, theirs, max(first.camera.size), may_be_still=apart < STILL_METRES)) is None:
            return None
        first.links[second], second.links[first] = found.homography, np.linalg.inv(found.homography)
        return Pair(first, second, found.ties)

    pairs = job.collect(match, [pair for series in by_series(frames) for pair in _neighbours(series)])
    order = {frame: index for index, frame in enumerate(frames)}
    for frame in frames:  # the threads filled them in any order
        frame.links = dict(sorted(frame.links.items(), key=lambda entry: order[entry[0]]))
    return [pair for pair in pairs if pair]


def _neighbours(series: list[Frame]) -> list[tuple[Frame, Frame]]:
    usable = [frame for frame in series if frame.camera.position or frame.record.number is not None]
    pairs = {(a, b) for a in range(len(usable)) for b in range(a + 1, min(a + 1 + FOLLOWING, len(usable)))}
    located = np.array([index for index, frame in enumerate(usable) if frame.camera.position], int)
    if len(located) > FOLLOWING + 1:
        points = geodesy.geocentric([usable[index].camera.position for index in located])
        offered = np.unique(np.floor(points / HOVER_CELL), axis=0, return_index=True)[1]
        nearest = cKDTree(points[offered]).query(points, range(1, min(NEAREST + 1, len(offered)) + 1))[1]
        pairs |= {(min(a, b), max(a, b)) for a, near in zip(located, located[offered[nearest]]) for b in near if a != b}
    return [(usable[a], usable[b]) for a, b in sorted(pairs)]
