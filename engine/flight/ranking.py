"""From all frames' sightings to one ranked list of objects."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from scipy.spatial import cKDTree

from ..job import Job
from .frame import frames_worth
from .ground import offset
from .overlap import Overlaps
from .sightings import GROUND, Frame, Sighting

FIXED_SHARE = 0.5  # of its strength, that a lone fixed spot keeps
LISTED_SIGHTINGS = 100
PARALLAX = 0.04  # share of a frame by which an object may lie beside where the ground around it leads
FARTHEST_MERGE = 15  # metres, however uncertain two places are
COLOUR_APART, SIZE_APART = 70, 2.5  # 8-bit levels and a ratio, beyond which two sightings are different things


def demote(spots: Sequence[list[Sighting]]) -> None:
    """Score fixed spots by their rank and number. A lone one may be a person; many are text or dirt."""
    for rank, spot in enumerate(sorted(spots, key=lambda spot: -spot[0].strength), 1):
        for item in spot:
            item.score = FIXED_SHARE * item.strength / (rank * math.sqrt(len(spots)))


def weigh_crowding(frame: Frame) -> None:
    """Discount a sighting by its rank in the frame and by the number that are at least half as strong.

    A lone object keeps its score, while a car park yields only its few oddest cars.
    """
    strengths = np.array([item.strength for item in frame.sightings])
    frames = frames_worth(frame.camera)
    for rank, item in enumerate(frame.sightings, 1):
        crowd = np.count_nonzero(strengths >= item.strength / 2)
        item.score = item.strength / math.sqrt(max(rank / frames, 1) * max(crowd / frames, 1))


def merge(frames: Sequence[Frame], count: int, overlaps: Overlaps, job: Job) -> list[list[Sighting]]:
    """The best `count` objects, each as its sightings, best first. No object has two sightings in one frame."""
    ranked = sorted((item for frame in frames for item in frame.sightings), key=lambda item: -item.score)
    placed = [item for item in ranked if item.placed == GROUND]
    longitude, latitude = np.radians([item.position for item in placed]).reshape(-1, 2).T  # type: ignore[arg-type]
    points = 6.371e6 * np.stack(
        [np.cos(latitude) * np.cos(longitude), np.cos(latitude) * np.sin(longitude), np.sin(latitude)], 1
    )
    tree, number = cKDTree(points), {item: index for index, item in enumerate(placed)}
    objects: list[list[Sighting]] = []
    taken: set[Sighting] = set()
    for item in ranked:
        job.check()
        if item in taken:
            continue
        group, links = [item], overlaps.around(item.frame)
        near = (
            [placed[index] for index in tree.query_ball_point(points[number[item]], FARTHEST_MERGE)]
            if item in number
            else []
        )
        near = list(dict.fromkeys([*near, *(other for frame in links for other in frame.sightings)]))
        rivals = [rival for rival in item.frame.sightings if rival not in taken]
        costs = {other: _unlikeness(item, other, links) for other in near if other not in taken}
        for other, cost in sorted(costs.items(), key=lambda pair: pair[1]):
            if cost > 1:
                break
            fresh = all(other.frame is not member.frame for member in group)
            if fresh and all(_unlikeness(rival, other, links) >= cost for rival in rivals):
                group.append(other)
        taken.update(group)
        objects.append(sorted(group, key=lambda member: -member.score))
        if len(objects) == count:
            break
    return objects


def _unlikeness(a: Sighting, b: Sighting, links: dict[Frame, np.ndarray]) -> float:
    """Up to 1, two sightings may be one object. Where the pictures match, they overrule the tags."""
    if not (a.position and b.position and a.error and b.error and a.metres and b.metres):
        return math.inf
    if b.frame in links:
        x, y, depth = links[b.frame] @ (a.px, a.py, 1)
        apart = math.hypot(x / depth - b.px, y / depth - b.py) / (PARALLAX * max(b.frame.camera.size))
    else:
        apart = math.hypot(*offset(a.position, b.position)) / (1.5 * math.hypot(a.error, b.error))
    if a.frame.kind != b.frame.kind:  # nothing but the place to go by
        return 3 * apart
    colours = math.dist(*(bytes.fromhex(item.colour[1:]) for item in (a, b))) / COLOUR_APART / math.sqrt(2)
    sizes = abs(math.log(a.metres / b.metres)) / math.log(SIZE_APART) / math.sqrt(2)
    return math.sqrt(apart**2 + colours**2 + sizes**2)
