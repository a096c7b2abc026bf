"""Finished work, kept in the user's cache so that a search resumes where it stopped."""

from __future__ import annotations

import hashlib
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Callable

import numpy as np

from ..files.staging import Staging
from ..messages import ToolError
from ..numerics.jit import cache_folder
from .records import Arrays, Task
from .sources.subtitles import subtitles_of

KEPT_DAYS = 14


@cache
def code_digest() -> str:
    """Of the engine's source, whatever its line endings. Other code may give other results under the same version."""
    engine = Path(__file__).parents[1]
    files = sorted(engine.rglob("*.py"), key=lambda file: file.relative_to(engine).as_posix())
    return hashlib.sha256("".join(file.read_text(encoding="utf-8") for file in files).encode()).hexdigest()


class Store:
    """A result is found again only for the same file, unchanged, with the same options and code.

    A task's search has the empty `topic`. Later work on its frames names its own.

    Attributes
    ----------
    unsaved : dict
        The results that the cache had no room for. They serve this run from memory.
    """

    def __init__(self) -> None:
        self._folder = cache_folder() / "frames"
        self._keys: dict[Task, str] = {}
        self.unsaved: dict[tuple[Task, str], Arrays] = {}
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # results hold pictures
            for file in self._folder.iterdir():
                with suppress(OSError):
                    if file.stat().st_mtime < time.time() - KEPT_DAYS * 86400:
                        file.unlink()

    def _place(self, task: Task, topic: str) -> Path:
        if task not in self._keys:
            facts = [(f.st_size, f.st_mtime_ns, f.st_ctime_ns) for f in map(Path.stat, _with_sidecars(task.path))]
            self._keys[task] = ascii((code_digest(), task._replace(path=task.path.resolve()), facts))
        return self._folder / f"{hashlib.sha256((self._keys[task] + topic).encode()).hexdigest()}.npz"

    @contextmanager
    def opened(self, task: Task, topic: str = "") -> Iterator[Arrays | None]:
        """Each array is read when it is asked for."""
        try:
            arrays = np.load(self._place(task, topic))
        except (OSError, ValueError, EOFError, zipfile.BadZipFile):
            yield self.unsaved.get((task, topic))
            return
        with arrays:
            yield arrays

    def renew(self, task: Task) -> None:
        with suppress(OSError):
            self._place(task, "").touch()

    def save(self, task: Task, arrays: Arrays, topic: str = "") -> None:
        try:
            with Staging() as staging:
                np.savez(staging.path(self._place(task, topic)), **arrays)  # type: ignore[arg-type,unused-ignore]
        except (OSError, ToolError):
            self.unsaved[task, topic] = {name: values for name, values in arrays.items() if not name.endswith("pixels")}

    def cached(self, task: Task, topic: str, compute: Callable[[], Arrays]) -> Arrays:
        with self.opened(task, topic) as arrays:
            if arrays is not None:
                return dict(arrays)
        self.save(task, computed := compute(), topic)
        return computed


def _with_sidecars(frame: Path) -> list[Path]:
    """The file, a video's subtitles, and the files from which GDAL would take a photo's georeferencing."""
    world = "." + frame.suffix[1:2] + frame.suffix[-1:] + "w"
    sidecars = (frame.with_name(frame.name + ".aux.xml"), frame.with_suffix(world.lower()), frame.with_suffix(".wld"))
    return [frame, *(file for file in (*sidecars, subtitles_of(frame)) if file and file.exists())]
