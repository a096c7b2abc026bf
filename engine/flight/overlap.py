"""Matching overlapping frames by what they show, since their tags can be metres or a half turn off."""

from __future__ import annotations

import base64
import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Callable

import cv2
import numpy as np

from .ground import Terrain, offset, place

if TYPE_CHECKING:
    from .sightings import Frame

LANDMARKS, LEAST_MATCHES, NEAREST_FRAMES = 600, 20, 12
LANDMARK = np.dtype([("place", "<f4", 2), ("look", "u1", 32)])


def landmarks(colours: np.ndarray, step: float) -> str:
    """ORB features (Rublee et al. 2011) of a picture that has one pixel for `step` of its frame, as base64."""
    grey = cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY)
    points, looks = (
        cv2.ORB_create(LANDMARKS, nlevels=2).detectAndCompute(grey, None) if min(grey.shape) > 64 else ((), None)
    )
    found = np.zeros(len(points), LANDMARK)
    if len(points):
        found["place"], found["look"] = (np.array([point.pt for point in points]) + 0.5) * step, looks
    return base64.b64encode(found.tobytes()).decode()


class Overlaps:
    """Finds, when asked, how one frame maps onto another. `stored` gives a frame's `landmarks`."""

    def __init__(self, frames: Sequence[Frame], stored: Callable[[Frame], str], terrain: Terrain | None) -> None:
        self._terrain = terrain
        self._frames = [frame for frame in frames if frame.camera.aimed]
        self._places = np.array([(frame.camera.longitude, frame.camera.latitude) for frame in self._frames]).T
        self._landmarks = lru_cache(256)(lambda frame: np.frombuffer(base64.b64decode(stored(frame)), LANDMARK))
        self.around = cache(self._around)

    def _around(self, frame: Frame) -> dict[Frame, np.ndarray]:
        """The nearby frames that show the same ground, each with the homography that leads there.

        Also sets the frame's `doubt`: the least by which its tags and a neighbour's disagree about one point.
        """
        if not frame.camera.aimed:
            return {}
        apart = np.hypot(*offset((frame.camera.longitude, frame.camera.latitude), self._places))
        near = [self._frames[index] for index in np.argsort(apart) if apart[index] < 3 * frame.camera.clearance]
        found, doubts = {}, []
        for other in [other for other in near if other is not frame and other.kind == frame.kind][:NEAREST_FRAMES]:
            if (match := self._match(frame, other)) is not None:
                found[other], points = match
                few = zip((frame, other), (side[:: 1 + len(side) // 16] for side in points))
                ours, theirs = (place(f.camera, p[:, 0], p[:, 1], self._terrain)[:2] for f, p in few)
                doubts.append(float(np.median(np.hypot(*offset(ours, theirs)))))
        frame.doubt = min((doubt for doubt in doubts if not math.isnan(doubt)), default=0)
        return found

    def _match(self, first: Frame, second: Frame) -> tuple[np.ndarray, list[np.ndarray]] | None:
        ours, theirs = self._landmarks(first), self._landmarks(second)
        if min(len(ours), len(theirs)) < LEAST_MATCHES:
            return None
        nearest = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(ours["look"].copy(), theirs["look"].copy(), k=2)
        pairs = np.array([(a.queryIdx, a.trainIdx) for a, b in nearest if a.distance < 0.8 * b.distance])
        if len(pairs) < LEAST_MATCHES:
            return None
        points, tolerance = [ours["place"][pairs[:, 0]], theirs["place"][pairs[:, 1]]], max(second.camera.size) / 100
        homography, agree = cv2.findHomography(*points, cv2.RANSAC, tolerance, maxIters=300)
        if homography is None or agree.sum() < LEAST_MATCHES:
            return None
        points = [side[agree.ravel() > 0] for side in points]
        fixed = np.median(np.hypot(*(points[0] - points[1]).T)) < tolerance  # an overlay matches so, too
        return None if fixed else (homography, points)
