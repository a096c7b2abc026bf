"""What a search is asked to do with one file, and what it finds in each frame."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..raster.grid import Grid
from .camera import Camera, Options
from .score_map import ScoreMap

Arrays = Mapping[str, np.ndarray]  # a task's whole result: plain data, which a cache and any Dask worker can pass on
PROBLEM = "problem"


class Task(NamedTuple):
    """One photo, or the frames from `start` to before `stop` of one video.

    Attributes
    ----------
    people : bool
        Also describe each candidate for the person ranker.
    ground : float
        The elevation under a photo, over the take-off point.
    """

    path: Path
    options: Options
    people: bool = True
    ground: float = 0
    start: int | None = None
    stop: int | None = None


@dataclass
class Record:
    """One searched frame. Its features, keypoints and pixels are kept beside it, and read only when needed.

    Attributes
    ----------
    grid : Grid or None
        Of a georeferenced raster.
    kind : {"colour", "thermal", "band"}
    number, seconds : int and float, or None
        Its place in a video.
    corner, shrink : (int, int) and int
        A candidate at (x, y) lies at ``(corner + (x, y)) * shrink`` in the frame.
    candidates : ndarray of `candidates.CANDIDATE`
    glimpse : ndarray
        A coarse grid of its colours.
    """

    camera: Camera
    grid: Grid | None
    kind: str
    fingerprint: str
    number: int | None
    seconds: float | None
    corner: tuple[int, int]
    shrink: int
    candidates: np.ndarray
    score_map: ScoreMap
    glimpse: np.ndarray

    def points(self, indices: Any = slice(None)) -> np.ndarray:
        """Rows of (x, y) of some candidates in the frame's own pixels."""
        chosen = self.candidates[indices]
        return (np.stack([chosen["x"], chosen["y"]], axis=-1).astype(float) + self.corner) * self.shrink

    def to_arrays(self) -> dict[str, np.ndarray]:
        plain = {name: getattr(self, name) for name in ("kind", "fingerprint", "number", "seconds", "corner", "shrink")}
        plain.update(camera=asdict(self.camera), grid=self.grid and asdict(self.grid), cell=self.score_map.cell)
        arrays = {"candidates": self.candidates, "levels": self.score_map.levels, "glimpse": self.glimpse}
        return {"record": np.array(json.dumps(plain).encode()), **arrays}

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str) -> Record:
        def with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
            return {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}

        plain = json.loads(arrays[prefix + "record"].item(), object_hook=with_tuples)
        plain.update(camera=Camera(**plain["camera"]), grid=plain["grid"] and Grid(**plain["grid"]))
        score_map = ScoreMap(arrays[prefix + "levels"], plain.pop("cell"))
        return cls(
            **plain, candidates=arrays[prefix + "candidates"], score_map=score_map, glimpse=arrays[prefix + "glimpse"]
        )


def prefixes(arrays: Arrays) -> list[str]:
    """What the names of each frame's arrays start with, in their order."""
    return [name.removesuffix("record") for name in arrays if name.endswith(".record")]
