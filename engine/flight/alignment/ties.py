"""Points that two frames both show."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

import numpy as np

from ... import geodesy
from ..frames import Frame
from .links import Pair

LEAST_DESCENT = 0.05  # of a ray that is laid on the ground


@dataclass
class Ties:
    """One row for each point.

    Attributes
    ----------
    pair : ndarray
        The index of its `Pair`.
    first, second : ndarray
        The indices of its frames. Every other point of a pair takes them the other way round.
    ours, theirs : ndarray of shape (points, 2)
        Its `Camera.directions` in each.
    baseline : ndarray of shape (points, 3)
        From the first's GPS position to the second's.
    elevation : ndarray
        Of the modelled ground there.
    """

    pair: np.ndarray
    first: np.ndarray
    second: np.ndarray
    ours: np.ndarray
    theirs: np.ndarray
    baseline: np.ndarray
    elevation: np.ndarray

    @classmethod
    def of(cls, pairs: Sequence[Pair], index: Mapping[Frame, int]) -> Ties:
        parts = [(*[np.empty(0, int)] * 3, np.empty((0, 2)), np.empty((0, 2)), np.empty((0, 3)), np.empty(0))]
        for number, (a, b, points) in enumerate(pairs):
            east, north = geodesy.offset(a.camera.position, b.camera.position)
            directions = a.camera.directions(points[0]), b.camera.directions(points[1])
            for side, (first, second) in enumerate(((a, b), (b, a))):
                ours, theirs = directions[side][side::2], directions[1 - side][side::2]
                same = [np.full(len(ours), value) for value in (number, index[first], index[second])]
                baseline = np.tile(np.array([north, east, 0]) * (1 - 2 * side), (len(ours), 1))
                parts.append((*same, ours, theirs, baseline, np.full(len(ours), first.camera.ground, float)))
        return cls(*map(np.concatenate, zip(*parts)))

    def only(self, kept: np.ndarray) -> Ties:
        return Ties(*(getattr(self, field.name)[kept] for field in fields(self)))
