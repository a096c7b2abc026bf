"""From all frames' candidates to one ranked list of objects.

Several orders take turns: by anomaly score, by likeness to a person, and by the colours that the team was told.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..job import Job
from ..people.colours import ColourMatch
from .alignment.links import by_series
from .candidates import OBJECT, PART, frames_worth
from .frames import Frame, Sighting
from .merging import Merger

PER_FRAME = 20  # sightings that each order takes from a frame, at least
ANOMALY_SHARE = 0.25  # of the places, when people come first
FIXED_SHARE = 0.5  # of its strength, that a lone fixed spot keeps
LONGEST_SPOT = 40  # pixels of an object's length that count towards a fixed spot's extent
MOST_SPOTS = 200  # of one camera
BULK_RANK, OUTSTANDING, OUTSTANDING_WEIGHT = 14, 2, 8  # a lone strong object is worth a look, whatever its shape
THERMAL_PERSON_WEIGHT = 0.4  # of the log odds, beside the logarithm of the score: in heat, strength says most
COLOUR_WEIGHT, COLOUR_PERSON_WEIGHT, LEAST_MATCH = 3, 0.3, 0.3
SAME_OBJECT, SAME_OBJECT_PIXELS = 0.7, 10  # lengths, or pixels, within which a peak adds nothing to a listed one


@dataclass
class _Order:
    """Sightings with their merit, and the `share` of the list's places that it fills."""

    share: float
    entries: list[tuple[float, Sighting]] = field(default_factory=list)


def rank(
    frames: Sequence[Frame], usable: Mapping[Frame, np.ndarray], limit: int, colours: ColourMatch | None, job: Job
) -> tuple[list[list[Sighting]], list[list[Sighting]]]:
    """The best `limit` objects, and the fixed spots that are not among them. Each is its sightings, the best first.

    `usable` says which candidates lie in the area.
    """
    judged = [frame.kind for frame in frames if not np.isnan(frame.person).all()]
    anomalies = _Order(ANOMALY_SHARE if judged else 1)
    orders = {kind: _Order((1 - ANOMALY_SHARE) * judged.count(kind) / len(judged)) for kind in sorted(set(judged))}
    told = _Order(1)
    for frame in job.each(frames):
        count = math.ceil(max(PER_FRAME * _worth(frame), 2 * limit / len(frames)))
        moving = usable[frame] & ~frame.fixed
        scores = _crowded_scores(frame, moving)
        merits = [(anomalies, np.where(frame.record.candidates["kind"] == PART, np.nan, scores))]
        if frame.kind in orders:
            merits.append((orders[frame.kind], _person_merits(frame, scores)))
        if colours and frame.kind == "colour":
            merits.append((told, _colour_merits(frame, colours)))
        best = [_best(np.where(moving, merit, np.nan), count) for _, merit in merits]
        sightings = {item.index: item for item in frame.sight(np.unique(np.concatenate(best)))}
        frame.sightings = list(sightings.values())
        for item in frame.sightings:
            item.score = float(scores[item.index])
        for (order, merit), indices in zip(merits, best):
            order.entries += [(merit[index], sightings[index]) for index in indices.tolist()]
    spots = _fixed_spots(frames, usable)
    anomalies.entries += [(spot[0].score, spot[0]) for spot in spots]
    objects = _take_turns([anomalies, told, *orders.values()], Merger(frames), {s[0]: s for s in spots}, limit, job)
    listed = {group[0] for group in objects}
    return objects, [spot for spot in spots if spot[0] not in listed]


def _worth(frame: Frame) -> float:
    return frames_worth(frame.camera.size[0] * frame.camera.size[1])


def _best(merits: np.ndarray, count: int) -> np.ndarray:
    return np.argsort(-merits, kind="stable")[: min(count, np.count_nonzero(~np.isnan(merits)))]


def _crowded_scores(frame: Frame, moving: np.ndarray) -> np.ndarray:
    """Discount each candidate by its rank in the frame, and by the number that are at least half as strong.

    A lone object keeps its score, while a car park yields only its few oddest cars.
    """
    strengths, worth = frame.record.candidates["strength"].astype(float), _worth(frame)
    counted = moving & (frame.record.candidates["kind"] != PART)
    crowd = np.searchsorted(-strengths[counted][: round(PER_FRAME * worth)], -strengths / 2, "right")
    return strengths / np.sqrt(np.maximum(np.cumsum(counted) / worth, 1) * np.maximum(crowd / worth, 1))


def _person_merits(frame: Frame, scores: np.ndarray) -> np.ndarray:
    if frame.kind == "thermal":
        return np.log(scores) + THERMAL_PERSON_WEIGHT * frame.person
    candidates = frame.record.candidates
    strengths = candidates["strength"]
    own = strengths[candidates["kind"] != PART]
    bulk = own[min(round(BULK_RANK * _worth(frame)), len(own) - 1)] if len(own) else 1
    bonus = OUTSTANDING_WEIGHT * np.log(np.maximum(strengths / max(OUTSTANDING * bulk, 1e-3), 1))
    return frame.person + np.where(candidates["kind"] == PART, 0, bonus)


def _colour_merits(frame: Frame, colours: ColourMatch) -> np.ndarray:
    candidates = frame.record.candidates
    match = colours.table_for(frame.record.glimpse)[colours.cell(candidates["colours"])].max(axis=1, initial=0)
    merits = np.log(candidates["strength"]) + COLOUR_WEIGHT * match + COLOUR_PERSON_WEIGHT * np.nan_to_num(frame.person)
    return np.where(match >= LEAST_MATCH, merits, np.nan)


def _fixed_spots(frames: Sequence[Frame], usable: Mapping[Frame, np.ndarray]) -> list[list[Sighting]]:
    """Scored by their rank and number. A lone one may be a person; many are text or dirt."""
    spots = []
    for series in by_series(frames):
        owners = [(frame, index) for frame in series for index in np.flatnonzero(frame.fixed & usable[frame])]
        table = np.reshape(
            [
                (*frame.record.points(index), own["strength"], own["length"] * frame.record.shrink)
                for frame, index in owners
                for own in [frame.record.candidates[index]]
            ],
            (-1, 4),
        )
        waiting, found = np.argsort(-table[:, 2], kind="stable"), list[list[Sighting]]()
        while len(waiting) and len(found) < MOST_SPOTS:
            extent = max(2 * series[0].record.score_map.cell, min(table[waiting[0], 3], LONGEST_SPOT))
            same = np.abs(table[waiting, :2] - table[waiting[0], :2]).max(axis=1) <= extent
            strongest = dict(owners[each] for each in waiting[same][::-1])  # in each frame
            members = sorted(strongest.items(), key=lambda pair: -pair[0].record.candidates["strength"][pair[1]])
            found.append([frame.sight(np.array([index]))[0] for frame, index in members[:PER_FRAME]])
            waiting = waiting[~same]
        for place, spot in enumerate(found, 1):
            for item in spot:
                item.score = FIXED_SHARE * item.strength / (place * math.sqrt(len(found)))
        spots += found
    return spots


def _take_turns(
    orders: list[_Order], merger: Merger, spots: Mapping[Sighting, list[Sighting]], limit: int, job: Job
) -> list[list[Sighting]]:
    """Each order fills its share of the places with its best sighting that is not yet listed. The first one begins."""
    listed: dict[Frame, list[Sighting]] = {}

    def is_new(item: Sighting) -> bool:
        if item in merger.taken:
            return False
        own = item.frame.record.candidates["kind"][item.index]
        return own == OBJECT or not any(_is_beside(item, other) for other in listed.get(item.frame, ()))

    def remaining(order: _Order) -> Iterator[Sighting]:
        return filter(is_new, (item for _, item in sorted(order.entries, key=lambda entry: -entry[0])))

    waiting, objects = [remaining(order) for order in orders], list[list[Sighting]]()
    turns = [(0 if number == 0 else 0.5 / order.share, number) for number, order in enumerate(orders)]
    heapq.heapify(turns)
    while turns and len(objects) < limit:
        job.check()
        time, number = heapq.heappop(turns)
        if (item := next(waiting[number], None)) is not None:
            objects.append(spots.get(item) or merger.object_of(item))
            for member in objects[-1]:
                listed.setdefault(member.frame, []).append(member)
            heapq.heappush(turns, (time + 1 / orders[number].share, number))
    return objects


def _is_beside(item: Sighting, other: Sighting) -> bool:
    reach = max(SAME_OBJECT_PIXELS * item.frame.record.shrink, SAME_OBJECT * min(other.pixels, 2 * LONGEST_SPOT))
    return math.hypot(item.px - other.px, item.py - other.py) < reach
