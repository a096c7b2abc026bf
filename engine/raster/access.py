"""Calling GDAL without changing the settings that it shares with QGIS and other plugins."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike, fspath
from typing import Any, Union

from osgeo import gdal

from ..messages import ToolError, tr

FilePath = Union[str, "PathLike[str]"]

OPTIONS = {
    "GDAL_ERROR_ON_LIBJPEG_WARNING": "TRUE",  # or a truncated JPEG reads as grey
}


class Calls:
    """Turns GDAL's failures into `ToolError`, whether or not its exceptions are on."""

    def __init__(self, path: FilePath, writing: bool) -> None:
        self._path, self._writing = fspath(path), writing
        self.failures: list[str] = []

    def collect(self, level: int, _: int, message: str) -> None:
        if level >= gdal.CE_Failure:
            self.failures.append(message)

    def error(self, cause: object) -> ToolError:
        text = tr("Cannot write {path}: {cause}") if self._writing else tr("Cannot read {path}: {cause}")
        return ToolError(text.format(path=self._path, cause=cause))

    def __call__(self, result: Any) -> Any:
        """Return `result` if the call that gave it succeeded."""
        if result is None or (isinstance(result, int) and result >= gdal.CE_Failure):
            raise self.error(self.failures[0] if self.failures else tr("GDAL gives no reason."))
        return result

    def verify(self) -> None:
        """Raise the first failure, for calls that return nothing."""
        if self.failures:
            raise self.error(self.failures[0])


@contextmanager
def gdal_calls(path: FilePath, *, writing: bool = False, options: Mapping[str, str] | None = None) -> Iterator[Calls]:
    """Run GDAL on this thread with our options and any further `options`; errors name `path`."""
    calls = Calls(path, writing)
    options = {**OPTIONS, **(options or {})}
    before = {name: gdal.GetThreadLocalConfigOption(name, None) for name in options}
    for name, value in options.items():
        gdal.SetThreadLocalConfigOption(name, value)
    gdal.PushErrorHandler(calls.collect)
    try:
        yield calls
    except RuntimeError as error:
        raise calls.error(error) from error
    finally:
        gdal.PopErrorHandler()
        for name, value in before.items():
            gdal.SetThreadLocalConfigOption(name, value)
