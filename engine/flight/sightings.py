"""Frames and their sightings, laid on the ground."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ..raster.grid import Grid
from .camera import Camera
from .frame import MOST_FRAMES_WORTH, PER_FRAME, Record, Task, frames_worth
from .ground import Places, Terrain, place
from .score_map import ScoreMap

GROUND, AT_CAMERA, NOT_PLACED = "ground", "camera", "none"
MAP_ERROR = 1.0  # metres, of a georeferenced raster
EDGE_POINTS = 4  # on each side of a footprint


@dataclass(eq=False)
class Frame:
    """`candidates` are all that its search found, and `sightings` the best of them that count."""

    task: Task
    label: str
    camera: Camera
    grid: Grid | None
    kind: str
    glimpse: np.ndarray
    score_map: ScoreMap
    fingerprint: str
    has_more: bool  # than `candidates`
    candidates: list[Sighting] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)
    footprint: np.ndarray | None = None  # rows of longitude and latitude
    terrain: Terrain | None = None
    doubt: float = 0  # metres by which overlapping frames contradict its tags

    @classmethod
    def of(cls, task: Task, label: str, record: Record) -> Frame:
        """Without the record's pictures, which would make memory grow with the flight."""
        grid = record["grid"] and Grid(
            tuple(record["grid"]["shape"]), tuple(record["grid"]["transform"]), record["grid"]["crs"]
        )
        camera = Camera(**{**record["camera"], "size": tuple(record["camera"]["size"])})
        frame = cls(
            task,
            label,
            camera,
            grid,
            record["kind"],
            np.array(record["glimpse"], np.uint8),
            ScoreMap.from_json(record["score_map"]),
            record["fingerprint"],
            record["has_more"],
        )
        frame.candidates = [
            Sighting(frame, index, *(item[key] for key in ("px", "py", "strength", "pixels", "colour")))
            for index, item in enumerate(record["sightings"])
        ]
        return frame

    @property
    def path(self) -> Path:
        return self.task.path

    @property
    def places(self) -> int:
        """For so many sightings."""
        return int(PER_FRAME * min(frames_worth(self.camera), MOST_FRAMES_WORTH))

    def is_short(self) -> bool:
        """Whether a deeper search would give it more sightings."""
        return self.has_more and len(self.sightings) < self.places

    def locate(self, terrain: Terrain | None) -> None:
        """Place the sightings and the footprint as far as the metadata allow, and no further."""
        self.terrain = terrain
        along, ones = np.arange(EDGE_POINTS) / EDGE_POINTS, np.ones(EDGE_POINTS)
        edge = (
            np.concatenate([(along, 0 * ones), (ones, along), (1 - along, ones), (0 * ones, 1 - along)], axis=1).T
            * self.camera.size
        )
        points = np.array([(item.px + 0.5, item.py + 0.5) for item in self.candidates]).reshape(-1, 2)
        if self.grid is not None or self.camera.aimed:
            outline = np.stack(self.places_of(edge, clip=True)[:2], axis=1)
            if self.grid is not None or not np.isnan(place(self.camera, *edge.T).error).all():
                self.footprint = np.unwrap(outline, period=360, axis=0)
            for item, (*position, error, resolution) in zip(
                self.candidates, np.transpose(self.places_of(points)).tolist()
            ):
                if np.isfinite(position).all():
                    item.placed, item.position, item.error, item.metres = (
                        GROUND,
                        tuple(position),
                        error,
                        item.pixels * resolution,
                    )
        for item in self.candidates:
            if item.placed != GROUND and self.camera.located:
                item.placed, item.position = AT_CAMERA, (self.camera.longitude, self.camera.latitude)  # type: ignore[assignment]

    def places_of(self, points: np.ndarray, *, clip: bool = False) -> Places:
        if self.grid is None:
            return place(self.camera, points[:, 0], points[:, 1], self.terrain, clip=clip)
        ones = np.ones(len(points))
        return Places(*self.grid.to_degrees(*points.T), MAP_ERROR * ones, self.grid.pixel_metres() * ones)


@dataclass(eq=False)
class Sighting:
    """One object in one frame. `strength` is its score there; `score` also weighs how crowded the frame is."""

    frame: Frame
    index: int
    px: int
    py: int
    strength: float
    pixels: float
    colour: str
    score: float = 0
    fixed: bool = False  # it keeps its pixel while the ground moves
    placed: str = NOT_PLACED
    position: tuple[float, ...] | None = None  # longitude and latitude
    error: float | None = None
    metres: float | None = None
