"""A flight's searched frames, and their sightings on the ground."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from ..messages import tr
from .camera import Camera
from .ground import Places, Pose
from .records import Record, Task

GROUND, AT_CAMERA, NOT_PLACED = "ground", "camera", "none"
MAP_ERROR = 1.0  # metres, of a georeferenced raster
EDGE_POINTS = 4  # on each side of a footprint


@dataclass(eq=False)
class Frame:
    """
    Attributes
    ----------
    prefix : str
        Of its arrays in its task's result.
    label : str
        Its file's path in the searched folder.
    pose : Pose or None
        None if it cannot be laid on the ground, or has a `Record.grid`.
    links : dict
        The frames that show the same ground, each with the homography that leads there.
    fixed : ndarray of bool
        The candidates that keep their pixel while the ground moves.
    person : ndarray
        Each candidate's log odds of being a person; NaN if it was not judged.
    """

    task: Task
    prefix: str
    label: str
    record: Record
    pose: Pose | None = None
    links: dict[Frame, np.ndarray] = field(default_factory=dict, repr=False)
    fixed: np.ndarray = field(init=False, repr=False)
    person: np.ndarray = field(init=False, repr=False)
    sightings: list[Sighting] = field(default_factory=list, repr=False)

    def __post_init__(self) -> None:
        self.fixed = np.zeros(len(self.record.candidates), bool)
        self.person = np.full(len(self.record.candidates), np.nan, np.float32)

    @property
    def path(self) -> Path:
        return self.task.path

    @property
    def camera(self) -> Camera:
        return self.record.camera

    @property
    def kind(self) -> str:
        return self.record.kind

    @property
    def series(self) -> tuple[object, ...]:
        """The same for frames of one camera, or of one video."""
        return self.camera.model, self.camera.size, self.kind, self.record.number is not None and self.path

    def places(self, points: np.ndarray, *, clip: bool = False) -> Places:
        """For rows of (x, y) in its own pixels."""
        ones, grid = np.ones(len(points)), self.record.grid
        if grid is not None:
            return Places(np.stack(grid.to_degrees(*points.T), axis=1), MAP_ERROR * ones, grid.pixel_metres() * ones)
        if self.pose is None:
            return Places(np.full((len(points), 2), np.nan), np.nan * ones, np.nan * ones)
        return self.pose.place(self.camera.directions(points), self.camera.likely_focal, clip=clip)

    @cached_property
    def footprint(self) -> np.ndarray | None:
        """Rows of longitude and latitude around the ground that it shows."""
        along, ones = np.arange(EDGE_POINTS) / EDGE_POINTS, np.ones(EDGE_POINTS)
        sides = (along, 0 * ones), (ones, along), (1 - along, ones), (0 * ones, 1 - along)
        edge = np.concatenate(sides, axis=1).T * self.camera.size
        if np.isnan(self.places(edge).error).all():
            return None
        return np.unwrap(self.places(edge, clip=True).position, period=360, axis=0)

    def lacks(self) -> str:
        """Why it cannot be laid on the ground."""
        camera = self.camera
        if camera.position is None:
            return tr("a GPS position") if self.record.number is None else tr("subtitles with a GPS position")
        known = {
            tr("the height over the ground"): camera.clearance,
            tr("the heading"): camera.yaw,
            tr("the camera's pitch"): camera.pitch,
            tr("the focal length"): camera.focal,
        }
        return ", ".join(name for name, value in known.items() if value is None) or tr("a view that meets the ground")

    def sight(self, indices: np.ndarray) -> list[Sighting]:
        """Some candidates, placed as far as is known and no further."""
        points, chosen = self.record.points(indices), self.record.candidates[indices]
        colours, sightings = chosen["colours"][:, 0].tolist(), []
        columns = indices, points, chosen["strength"], chosen["length"] * self.record.shrink, *self.places(points)
        for colour, (index, point, strength, pixels, position, error, resolution) in zip(
            colours, zip(*(column.tolist() for column in columns))
        ):
            item = Sighting(self, index, int(point[0]), int(point[1]), strength, pixels, colour)
            if np.isfinite([*position, error]).all():
                item.placed, item.position, item.error, item.metres = (
                    GROUND,
                    tuple(position),
                    error,
                    pixels * resolution,
                )
            elif self.camera.position:
                item.placed, item.position = AT_CAMERA, self.camera.position
            sightings.append(item)
        return sightings


@dataclass(eq=False)
class Sighting:
    """One object in one frame. `strength` is its score there; `score` also weighs how crowded the frame is."""

    frame: Frame
    index: int
    px: int
    py: int
    strength: float
    pixels: float
    colour: list[int]
    score: float = 0
    placed: str = NOT_PLACED
    position: tuple[float, ...] | None = None  # longitude and latitude
    error: float | None = None
    metres: float | None = None

    @property
    def fixed(self) -> bool:
        return bool(self.frame.fixed[self.index])

    @property
    def person(self) -> float:
        return float(self.frame.person[self.index])
