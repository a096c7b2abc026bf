"""Spots that keep their pixel while the ground moves: burnt-in text, dirt, or someone whom the drone circles."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.special import comb

from .. import geodesy
from ..detect.default import THRESHOLD
from ..job import Job
from .alignment.links import by_series
from .frames import Frame

NEIGHBOURS = 8  # frames before and after, among which a fixed spot recurs
LEAST_RECURRENCES, RECURRING_SHARE = 3, 0.35  # among the frames in which the ground has moved
STRENGTH_RATIO = 3  # by which a spot may be weaker where it recurs
OUTSTANDING = 0.9  # or this quantile of the other frame's cells will do: text is faint over bright ground
MOST_CHANCE = 0.003  # that busy ground alone would give the recurrences
MOVED_METRES, MOVED_SHARE = 8, 0.1  # of the frame
SAME_VIEW = 0.3  # correlation of two frames' glimpses


def flag_fixed_spots(frames: Sequence[Frame], job: Job) -> None:
    """Set each frame's `fixed`."""
    for series in (series for series in by_series(frames) if len(series) >= 3):
        points = geodesy.geocentric([frame.camera.position or (np.nan, np.nan) for frame in series])
        glimpses = np.array([frame.record.glimpse[..., 1].ravel() for frame in series], np.float32)
        glimpses -= glimpses.mean(axis=1, keepdims=True)
        glimpses /= np.linalg.norm(glimpses, axis=1, keepdims=True) + 1e-6
        for order, frame in enumerate(job.silent().each(series)):
            start = max(0, min(order - NEIGHBOURS, len(series) - 2 * NEIGHBOURS - 1))
            near = [other for other in range(start, min(start + 2 * NEIGHBOURS + 1, len(series))) if other != order]
            has_moved = np.linalg.norm(points[near] - points[order], axis=1) > MOVED_METRES
            has_moved |= np.einsum("ij,j->i", glimpses[near], glimpses[order]) < SAME_VIEW
            _flag(frame, [series[other] for other in np.compress(has_moved, near)], len(near))


def _flag(frame: Frame, moved: list[Frame], neighbours: int) -> None:
    """Compare with the neighbours' score maps rather than their candidates: text peaks elsewhere in every frame."""
    points, weakest = frame.record.points(), frame.record.candidates["strength"] / STRENGTH_RATIO
    recurs, chances = np.zeros((len(moved), len(points)), bool), np.ones((len(moved), len(points)))
    for other, again, chance in zip(moved, recurs, chances):
        scores = other.record.score_map
        least = np.minimum(weakest, max(THRESHOLD, scores.quantile(OUTSTANDING)))
        again[:], chance[:] = scores.at(points) >= least, scores.share_above(least)
    needed = max(min(LEAST_RECURRENCES, neighbours), RECURRING_SHARE * len(moved))

    def convincing() -> np.ndarray:
        count = recurs.sum(axis=0)
        return (count >= needed) & (np.where(recurs, chances, 1).prod(axis=0) * comb(len(moved), count) <= MOST_CHANCE)

    if len(suspects := np.flatnonzero(convincing())):
        for other, again in zip(moved, recurs):
            again[suspects] &= ~_is_same_ground(frame, other, points[suspects])
    frame.fixed = np.isin(np.arange(len(points)), suspects) & convincing()


def _is_same_ground(frame: Frame, other: Frame, points: np.ndarray) -> np.ndarray:
    """A drone that circles a person also keeps them at one pixel, but then their ground stays there too."""
    if other in frame.links:
        there = np.column_stack([points, np.ones(len(points))]) @ frame.links[other].T
        return np.hypot(*(there[:, :2] / there[:, 2:] - points).T) < MOVED_SHARE * min(frame.camera.size)
    ours, theirs = frame.places(points), other.places(points)
    return geodesy.distance(ours.position, theirs.position) <= np.maximum(MOVED_METRES, (ours.error + theirs.error) / 2)
