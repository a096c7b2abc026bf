"""Telling which sightings are one object."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from scipy.spatial import cKDTree

from .. import geodesy
from .frames import GROUND, Frame, Sighting

MOST_SIGHTINGS = 400
PARALLAX = 0.03  # share of a frame by which an object may lie beside where the ground around it leads
FOLLOWED = 0.12  # the same, from its last pixel, for an object that a video's camera follows
FARTHEST_MERGE = 15  # metres, however uncertain two places are
COLOUR_APART, SIZE_APART, STRENGTH_APART = 70, 2.5, 4  # 8-bit levels and ratios, beyond which they are different things
CLEAR_STRENGTH = 8  # of an object that can be followed by its looks


class Merger:
    """Gives each sighting to one object at most. No object has two sightings in one frame."""

    def __init__(self, frames: Sequence[Frame]) -> None:
        self.taken: set[Sighting] = set()
        self._placed = [item for frame in frames for item in frame.sightings if item.placed == GROUND]
        points = geodesy.geocentric(np.reshape([item.position for item in self._placed], (-1, 2)))
        self._tree, self._points = cKDTree(points), dict(zip(self._placed, map(tuple, points.tolist())))
        self._adjacent: dict[Frame, list[Frame]] = {frame: [] for frame in frames}
        for before, after in zip(frames, frames[1:]):
            if before.record.number is not None and before.path == after.path:
                self._adjacent[before].append(after)
                self._adjacent[after].append(before)

    def object_of(self, item: Sighting) -> list[Sighting]:
        """`item` first, then what matches it, or in a video matches one of those."""
        group, frames = [item], {item.frame}
        self.taken.add(item)
        for member in group:
            if member is not item and member.frame.record.number is None:
                continue
            for other in self._matches(member, frames):
                if other.frame not in frames and len(group) < MOST_SIGHTINGS:
                    group.append(other)
                    frames.add(other.frame)
                    self.taken.add(other)
        return group

    def _matches(self, item: Sighting, known: set[Frame]) -> list[Sighting]:
        """Best first. None is nearer to another sighting of the item's frame."""
        near = [
            other
            for frame in (*item.frame.links, *self._adjacent[item.frame])
            if frame not in known
            for other in frame.sightings
        ]
        if item in self._points:
            near += [
                self._placed[index] for index in sorted(self._tree.query_ball_point(self._points[item], FARTHEST_MERGE))
            ]
        near = [other for other in dict.fromkeys(near) if other not in self.taken and other.frame not in known]
        costs = {other: cost for other in near if (cost := self._unlikeness(item, other)) <= 1}
        rivals = [rival for rival in item.frame.sightings if rival not in self.taken]
        own = (
            other for other, cost in costs.items() if all(self._unlikeness(rival, other) >= cost for rival in rivals)
        )
        return sorted(own, key=costs.__getitem__)

    def _unlikeness(self, a: Sighting, b: Sighting) -> float:
        """Up to 1, two sightings may be one object."""
        apart = self._apart(a, b)
        if apart > 1 or a.frame.kind != b.frame.kind:  # then there is nothing but the place to go by
            return 3 * apart
        colours = math.dist(a.colour, b.colour) / COLOUR_APART
        sizes = math.log(a.metres / b.metres if a.metres and b.metres else a.pixels / b.pixels) / math.log(SIZE_APART)
        strengths = math.log(a.strength / b.strength) / math.log(STRENGTH_APART)
        return math.sqrt(apart**2 + (colours**2 + sizes**2 + strengths**2) / 2.5)

    def _apart(self, a: Sighting, b: Sighting) -> float:
        """Their distance over what one object's may be."""
        side, apart = max(b.frame.camera.size), math.inf
        if (homography := a.frame.links.get(b.frame)) is not None:
            x, y, depth = (row[0] * a.px + row[1] * a.py + row[2] for row in homography.tolist())
            apart = math.hypot(x / depth - b.px, y / depth - b.py) / (PARALLAX * side)
        elif a.error and b.error and a.metres:
            ours, theirs = a.frame.pose, b.frame.pose
            aligned = ours and theirs and ours.block is not None and ours.block == theirs.block
            reach = PARALLAX * side * a.metres / a.pixels if aligned else math.hypot(a.error, b.error)
            apart = math.dist(self._points[a], self._points[b]) / reach
        if b.frame in self._adjacent[a.frame] and min(a.strength, b.strength) >= CLEAR_STRENGTH:
            apart = min(apart, 0.3 + math.hypot(a.px - b.px, a.py - b.py) / (FOLLOWED * side))
        return apart
