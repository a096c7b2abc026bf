"""The state of a review: which hit is shown, and the marks that can be undone. It has no widgets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Any

from qgis.core import QgsProject, QgsVectorLayer

from ...algorithms.review.hits import as_hit, read_hits, with_degrees
from ...algorithms.review.saving import save_values
from ...engine.messages import ToolError, tr
from ...engine.review.marks import UNREVIEWED, Hit, status_of

SAME_FEATURE = ("px", "py", "image")


class Review:
    """
    Attributes
    ----------
    hits : list of dict
        In the order of their ranks.
    only : str
        The status that is listed; empty lists all.
    is_saving : bool
        The layer's signals now stem from this review.
    """

    def __init__(self, layer: QgsVectorLayer) -> None:
        self.layer, self.only, self.is_saving = layer, "", False
        self.hits: list[Hit] = []
        self.current: Hit | None = None
        self.undone: list[tuple[str, str]] = []  # an id and its earlier status
        self.reload()

    def reload(self) -> None:
        """Read the layer again, and stay at the same hit."""
        hits = read_hits(self.layer.fields(), self.layer.getFeatures())
        self.hits = with_degrees(hits, self.layer.crs(), QgsProject.instance().transformContext())
        same = self.with_id(self.current["id"]) if self.current else None
        self.current = same or self._first_waiting(self.hits) or next(iter(self.listed()), None)

    def with_id(self, name: str) -> Hit | None:
        return next((hit for hit in self.hits if hit["id"] == name), None)

    def _passes(self, hit: Hit) -> bool:
        return not self.only or status_of(hit) == self.only

    def _first_waiting(self, hits: list[Hit]) -> Hit | None:
        return next((hit for hit in hits if status_of(hit) == UNREVIEWED and self._passes(hit)), None)

    def listed(self) -> list[Hit]:
        return [hit for hit in self.hits if hit is self.current or self._passes(hit)]

    def around(self, before: int, after: int) -> list[Hit]:
        """The current hit and its neighbours in the list."""
        listed = self.listed()
        place = next((place for place, hit in enumerate(listed) if hit is self.current), 0)
        return listed[max(place - before, 0) : place + after + 1]

    def counts(self) -> Counter[str]:
        return Counter(map(status_of, self.hits))

    def filter(self, status: str) -> None:
        self.only = status
        if not (self.current and self._passes(self.current)):
            self.current = next(filter(self._passes, self.hits), None)

    def step(self, by: int) -> None:
        self.current = self.around(1, 0)[0] if by < 0 else self.around(0, 1)[-1]

    def mark(self, status: str) -> None:
        """Save it, and go on to the next hit that has none."""
        assert self.current
        name, earlier = self.current["id"], status_of(self.current)
        self.save({name: {"status": status}})
        self.undone.append((name, earlier))
        if status != UNREVIEWED:
            later = self.around(0, len(self.hits))[1:]
            self.current = self._first_waiting([*later, *self.hits]) or next(iter(later), self.current)

    def undo(self) -> None:
        if self.undone:
            name, earlier = self.undone.pop()
            self.save({name: {"status": earlier}})
            self.current = self.with_id(name)

    def set_ranks(self, ranks: Mapping[str, int]) -> None:
        """By id."""
        old = {hit["id"]: hit.get("rank") for hit in self.hits}
        self.save({name: {"rank": rank} for name, rank in ranks.items() if old.get(name, rank) != rank})
        self.hits.sort(key=lambda hit: hit.get("rank") or len(old))

    def save(self, changes: Mapping[str, Mapping[str, Any]]) -> None:
        """By id. A rerun may have renumbered the features since they were read."""
        hits = {hit["id"]: hit for hit in self.hits}
        if not all(name in hits and self._is_in_layer(hits[name]) for name in changes):
            self.reload()
            hits = {hit["id"]: hit for hit in self.hits}
        if gone := [name for name in changes if name not in hits]:
            raise ToolError(tr("{id} is no longer in the layer.", id=gone[0]))
        self.is_saving = True
        try:
            save_values(self.layer, {hits[name]["fid"]: values for name, values in changes.items()})
        finally:
            self.is_saving = False
        for name, values in changes.items():
            hits[name].update(values)

    def _is_in_layer(self, hit: Hit) -> bool:
        feature = self.layer.getFeature(hit["fid"])
        stored = as_hit(feature) if feature.isValid() else {}
        return all(stored.get(name) == hit.get(name) for name in SAME_FEATURE)
