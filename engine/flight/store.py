"""Finished frames, kept in the user's cache so that a search resumes where it stopped."""

from __future__ import annotations

import hashlib
import json
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from ..files.staging import Staging
from ..messages import ToolError
from ..numerics.jit import cache_folder
from .frame import Record, Task

KEPT_DAYS = 14


@cache
def code_digest() -> str:
    """Of the engine's source, whatever its line endings. Other code may give other results under the same version."""
    engine = Path(__file__).parents[1]
    files = sorted(engine.rglob("*.py"), key=lambda file: file.relative_to(engine).as_posix())
    return hashlib.sha256("".join(file.read_text(encoding="utf-8") for file in files).encode()).hexdigest()


class Store:
    """A record is found again only for the same file, unchanged, with the same options and code.

    Attributes
    ----------
    unsaved : dict
        The records that the cache had no room for. They serve this run from memory.
    """

    def __init__(self) -> None:
        self._folder = cache_folder() / "frames"
        self._places: dict[Task, Path] = {}
        self.unsaved: dict[Task, Record] = {}
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # records hold pictures
            for file in self._folder.glob("*.json"):
                with suppress(OSError):
                    if file.stat().st_mtime < time.time() - KEPT_DAYS * 86400:
                        file.unlink()

    def _place(self, task: Task) -> Path:
        if task not in self._places:
            facts = [(f.st_size, f.st_mtime_ns, f.st_ctime_ns) for f in map(Path.stat, _with_sidecars(task.path))]
            key = ascii((code_digest(), task._replace(path=task.path.resolve()), facts))
            self._places[task] = self._folder / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
        return self._places[task]

    def load(self, task: Task) -> Record | None:
        try:
            record = json.loads(self._place(task).read_bytes())
        except (OSError, ValueError):
            return self.unsaved.get(task)
        with suppress(OSError):
            self._place(task).touch()
        return record

    def save(self, task: Task, record: Record) -> None:
        try:
            with Staging() as staging:
                staging.path(self._place(task)).write_text(json.dumps(record), encoding="ascii")
        except (OSError, ToolError):
            self.unsaved[task] = record


def _with_sidecars(frame: Path) -> list[Path]:
    """The frame, and the files from which GDAL would take its georeferencing."""
    world = "." + frame.suffix[1] + frame.suffix[-1] + "w"
    sidecars = (frame.with_name(frame.name + ".aux.xml"), frame.with_suffix(world.lower()), frame.with_suffix(".wld"))
    return [frame, *(file for file in sidecars if file.exists())]
