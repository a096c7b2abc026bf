"""ORB keypoints (Rublee et al. 2011), and the homography between two frames that show the same ground."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from ...numerics.jit import jit
from ...numerics.simd import count_ones

KEYPOINT = np.dtype([("point", "<f4", 2), ("descriptor", "<u8", 4)])
WIDTH, COUNT, BORDER = 900, 1800, 16
BACKGROUND_PIXELS = 61  # over which brightness and contrast are evened out, so that plain ground gets keypoints too
FAST_THRESHOLD = 30
RATIO = 0.85  # of the nearest descriptor's distance to the second's
LEAST_INLIERS = 14
TOLERANCE = 0.006  # share of a frame's longer side
STILL = 0.003  # the same, within which a match has not moved
LEAST_SPREAD, STILL_SPREAD = 0.02, 0.12  # of the inliers along their narrower axis, in the same unit
MOST_AREA_RATIO = 9
TIES = 10


class Link(NamedTuple):
    """`homography` leads from one frame's pixels to another's. `ties` has the shape (2, points, 2)."""

    homography: np.ndarray
    ties: np.ndarray


def find_keypoints(grey: np.ndarray) -> np.ndarray:
    """Rows of `KEYPOINT` in an 8-bit picture."""
    step = max(round(max(grey.shape) / WIDTH), 1)  # OpenCV reduces by a whole factor far faster
    rows, columns = (side // step for side in grey.shape)
    if min(rows, columns) < 4 * BORDER:
        return np.zeros(0, KEYPOINT)
    whole = np.ascontiguousarray(grey[: rows * step, : columns * step])
    small = cv2.resize(whole, (columns, rows), interpolation=cv2.INTER_AREA).astype(np.float32)
    box = (BACKGROUND_PIXELS,) * 2
    detail = cv2.GaussianBlur(small, (3, 3), 0) - cv2.blur(small, box)
    even = cv2.convertScaleAbs(detail / (cv2.blur(np.abs(detail), box) + 1), alpha=30, beta=128)
    orb = cv2.ORB_create(COUNT, 1.3, 2, BORDER, scoreType=cv2.ORB_FAST_SCORE, fastThreshold=FAST_THRESHOLD)
    points, descriptors = orb.detectAndCompute(even, None)
    found = np.zeros(len(points), KEYPOINT)
    if len(points):
        found["point"], found["descriptor"] = (cv2.KeyPoint_convert(points) + 0.5) * step, descriptors.view("<u8")
    return found


def link(first: np.ndarray, second: np.ndarray, side: float, *, may_be_still: bool) -> Link | None:
    """Between two frames' keypoints. Burnt-in text matches without moving; a whole view only if it `may_be_still`."""
    if min(len(first), len(second)) < LEAST_INLIERS:
        return None
    partners = match(np.ascontiguousarray(first["descriptor"].T), np.ascontiguousarray(second["descriptor"].T))
    pairs = np.stack([first["point"][partners >= 0], second["point"][partners[partners >= 0]]])
    moved = np.hypot(*(pairs[0] - pairs[1]).T) > STILL * side
    return _fit(pairs[:, moved], side, LEAST_SPREAD) or (_fit(pairs, side, STILL_SPREAD) if may_be_still else None)


def _fit(pairs: np.ndarray, side: float, least_spread: float) -> Link | None:
    if pairs.shape[1] < LEAST_INLIERS:
        return None
    homography, agree = cv2.findHomography(*pairs, cv2.USAC_DEFAULT, TOLERANCE * side, maxIters=1500, confidence=0.99)
    if homography is None or np.count_nonzero(agree) < LEAST_INLIERS:
        return None
    pairs = pairs[:, agree.ravel() > 0]
    spreads = [np.linalg.svd(points - points.mean(axis=0), compute_uv=False) / np.sqrt(len(points)) for points in pairs]
    area_ratios = np.linalg.det(homography) / (pairs[0] @ homography[2, :2] + homography[2, 2]) ** 3
    plausible = area_ratios.min() > 1 / MOST_AREA_RATIO and area_ratios.max() < MOST_AREA_RATIO
    if not plausible or min(spread[1] for spread in spreads) < least_spread * side:
        return None
    chosen, apart = [0], np.full(pairs.shape[1], np.inf)
    for _ in range(TIES - 1):  # each as far as can be from the others
        apart = np.minimum(apart, np.hypot(*(pairs[0] - pairs[0, chosen[-1]]).T))
        chosen.append(int(apart.argmax()))
    return Link(homography, pairs[:, chosen].astype(float))


@jit
def match(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """For descriptors of shape (4, count), each of the first's partner in the second, or -1.

    Partners are each other's nearest by Hamming distance, and clearly nearer than the next.
    """
    partners, distances = np.full(first.shape[1], -1), np.empty(second.shape[1], np.int32)
    claims = np.full(second.shape[1], 1 << 30, np.int32)  # the least distance, and by whom
    for own in range(first.shape[1]):
        a, b, c, d = first[0, own], first[1, own], first[2, own], first[3, own]
        best = runner_up = np.int32(1 << 30)
        for other in range(second.shape[1]):
            distances[other] = (
                count_ones(a ^ second[0, other])
                + count_ones(b ^ second[1, other])
                + count_ones(c ^ second[2, other])
                + count_ones(d ^ second[3, other])
            )
        for other in range(len(distances)):
            best = min(best, np.int32(distances[other] << 16 | other))
            claims[other] = min(claims[other], np.int32(distances[other] << 16 | own))
        distances[best & 0xFFFF] = 1 << 30
        for other in range(len(distances)):
            runner_up = min(runner_up, distances[other])
        if best >> 16 < RATIO * runner_up:
            partners[own] = best & 0xFFFF
    for own in range(len(partners)):
        if partners[own] >= 0 and claims[partners[own]] & 0xFFFF != own:
            partners[own] = -1
    return partners
