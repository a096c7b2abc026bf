"""Telling which earlier hit a new one is, so that it keeps its id and its mark.

A hit's `identity` lists where it was seen: an image's fingerprint, a column and a row for each sighting.
"""

from __future__ import annotations

import hashlib
import itertools
import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from ..messages import tr

Hit = dict[str, Any]  # a feature's attributes, and under `PLACE` its map coordinates if it has any
Place = tuple[str, int, int]

UNREVIEWED, CONFIRMED, REJECTED = "unreviewed", "confirmed", "rejected"
PLACE = "__place__"
SAME_PIXEL = 8  # pixels apart
SAME_PLACE = 0.005  # degrees by which a DEM or other tags may move a flight's hit
SAME_COLOUR = 40  # 8-bit levels apart
LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # without I and O, which read as digits
SIGHTING = re.compile(r"(\w+):(-?\d+):(-?\d+);")
SIGHTING_IN_FORMAT_1 = re.compile(r"(.+?) \((-?\d+), (-?\d+)\)(?:; |$)")


def identity(sightings: Iterable[Place]) -> str:
    return "".join(f"{image}:{column}:{row};" for image, column, row in sightings)


def status_labels() -> dict[str, str]:
    return {UNREVIEWED: tr("Unreviewed"), CONFIRMED: tr("Confirmed"), REJECTED: tr("Rejected")}


def status_of(hit: Hit) -> str:
    """Also if someone has typed it with capitals, or emptied it."""
    status = str(hit.get("status") or "").strip().lower()
    return status if status in (CONFIRMED, REJECTED) else UNREVIEWED


def is_marked(hit: Hit, user_fields: Collection[str] = ()) -> bool:
    """Whether someone has given it a status or a note, or filled in a field of their own."""
    return (hit.get("status") or UNREVIEWED) != UNREVIEWED or any(hit.get(name) for name in ("note", *user_fields))


def carry_over(
    old: Sequence[Hit], new: Sequence[Hit], user_fields: Collection[str], reach: float, also: Collection[str] = ()
) -> list[Hit]:
    """The `new` hits with the ids and marks of the `old` ones that they are, then the marked ones that none is.

    Hits of format 1 have no identity, and match by their pixel, their colour, and map places within `reach`. The
    fields named in `also` are carried too, without counting as marks.
    """
    hits, taken = [{**hit, "status": UNREVIEWED} for hit in new], matches(old, new, user_fields, reach)
    for old_index, new_index in taken.items():
        kept = {name: old[old_index].get(name) for name in ("id", "status", "note", *user_fields, *also)}
        hits[new_index].update(kept, status=kept["status"] or UNREVIEWED)
    missed = [hit for index, hit in enumerate(old) if index not in taken and is_marked(hit, user_fields)]
    hits += [{**hit, "rank": rank} for rank, hit in enumerate(missed, len(hits) + 1)]
    return with_ids(hits, {hit.get("id") for hit in old})


def with_ids(hits: list[Hit], retired: Collection[str | None] = ()) -> list[Hit]:
    """Give an id to each hit that has none."""
    used = {*retired, *(hit.get("id") for hit in hits)}
    for hit in hits:
        if not hit.get("id"):
            hit["id"] = _new_id(hit, used)
            used.add(hit["id"])
    return hits


def matches(old: Sequence[Hit], new: Sequence[Hit], user_fields: Collection[str], reach: float) -> dict[int, int]:
    """For the index of each `old` hit that is among the `new`, its index there. Each is matched once at most."""
    found: dict[int, int] = {}
    taken = set()
    for _, old_index, new_index in sorted(_candidates(old, new, user_fields, reach)):
        if old_index not in found and new_index not in taken:
            found[old_index] = new_index
            taken.add(new_index)
    return found


def _candidates(
    old: Sequence[Hit], new: Sequence[Hit], user_fields: Collection[str], reach: float
) -> Iterable[tuple[tuple[float, bool], int, int]]:
    """Each pair that may be one object, after what orders the pairs: their distance, then a mark first."""
    by_cell = defaultdict(list)
    for index, hit in enumerate(new):
        for image, column, row in [*_sightings(hit), *_sightings_in_format_1(hit)]:
            by_cell[image, column // SAME_PIXEL, row // SAME_PIXEL].append((index, column, row))
    for old_index, hit in enumerate(old):
        for image, column, row in _sightings(hit) or _sightings_in_format_1(hit):
            for across, down in itertools.product((-1, 0, 1), repeat=2):
                for index, x, y in by_cell.get((image, column // SAME_PIXEL + across, row // SAME_PIXEL + down), ()):
                    apart = max(abs(x - column), abs(y - row))
                    if apart <= SAME_PIXEL and (hit.get("identity") or _looks_the_same(hit, new[index], reach)):
                        yield (apart, not is_marked(hit, user_fields)), old_index, index


def _sightings(hit: Hit) -> list[Place]:
    return [(image, int(column), int(row)) for image, column, row in SIGHTING.findall(hit.get("identity") or "")]


def _sightings_in_format_1(hit: Hit) -> list[Place]:
    """By a frame's file name. A single image was named after its layer, so its name says nothing."""
    if hit.get("sightings"):
        found = SIGHTING_IN_FORMAT_1.findall(hit["sightings"])
        return [("/" + path.lstrip("'").rpartition("/")[2], int(column), int(row)) for path, column, row in found]
    return [] if hit.get("px") is None or hit.get("py") is None else [("/", int(hit["px"]), int(hit["py"]))]


def _looks_the_same(old: Hit, new: Hit, reach: float) -> bool:
    if old.get(PLACE) and new.get(PLACE) and math.dist(old[PLACE], new[PLACE]) > reach:
        return False
    colours = [hit.get("colour") or "" for hit in (old, new)]
    has_colours = new.get("kind") != "thermal" and all(re.fullmatch("#[0-9a-f]{6}", colour) for colour in colours)
    if old.get("path") != new.get("path") or not has_colours:
        return True  # another frame is now the best, or there is no colour to go by
    return math.dist(*(bytes.fromhex(colour[1:]) for colour in colours)) <= SAME_COLOUR


def _new_id(hit: Hit, used: Collection[str | None]) -> str:
    """Two letters and two digits, for the radio. They follow from the hit, so a fresh run gives the same."""
    seed = ascii(_sightings(hit)[:1] or _sightings_in_format_1(hit)[:1])
    for attempt in itertools.count():
        digest = hashlib.sha256(f"{seed}{attempt}".encode()).digest()
        digits = 2 + attempt // 20  # once most are taken
        number = int.from_bytes(digest[2:10], "big") % 10**digits
        name = f"{LETTERS[digest[0] % len(LETTERS)]}{LETTERS[digest[1] % len(LETTERS)]}{number:0{digits}}"
        if name not in used:
            break
    return name
