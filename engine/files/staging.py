"""Outputs that appear together and whole, or not at all, and that replace nothing but their own earlier selves."""

from __future__ import annotations

import glob
import os
import shutil
import stat
import sys
import uuid
from collections.abc import Iterable
from pathlib import Path
from typing import Callable, NamedTuple, Union

from ..messages import ToolError, tr

AnyPath = Union[str, "os.PathLike[str]"]
Installer = Callable[[Path, Path], None]  # puts a staged file's content into a file that holds more

APPENDED = (".aux.xml", ".ovr", ".msk", "-wal", "-shm", "-journal")  # these describe the file that is replaced
SHAPEFILE_PARTS = (".qix", ".sbn", ".sbx", ".prj", ".qpj", ".cpg")
STYLES = (".qml", ".qmd")
SIDECARS = (*STYLES, *SHAPEFILE_PARTS, ".dbf", ".shx", ".hdr", ".stx", ".tfw", ".wld", ".xsd", ".gfs", ".csvt")
NOT_MAIN_FILES = (*SIDECARS, *APPENDED, ".html", ".pdf", ".txt", ".qgs", ".qgz", ".xml")


class _Output(NamedTuple):
    final: Path
    staged: Path  # in a hidden folder of its own, beside `final`
    install: Installer | None


def cannot_write(path: object, cause: object) -> ToolError:
    return ToolError(tr("Cannot write {path}: {cause}", path=path, cause=cause))


class Staging:
    """Files are written into a hidden folder beside their place, and moved there when the outermost block ends well."""

    def __init__(self) -> None:
        self._outputs: dict[tuple[str, str], _Output] = {}
        self._inputs: set[tuple[int, int]] = set()
        self._depth = 0

    def protect(self, inputs: Iterable[AnyPath]) -> None:
        """Refuse to replace any of `inputs`."""
        self._inputs |= {_identity(path) for path in inputs if os.path.isfile(path)}
        for (_, part), output in self._outputs.items():
            if not part:
                self._check_is_no_input(output.final)

    def reserve(self, path: AnyPath, part: str = "", install: Installer | None = None) -> Path:
        """Check before the work starts that `path` can be one more output, and return where to write it.

        An output that is a named `part` of a file, or may be, has a function to `install` it there.
        """
        final = Path(path).resolve()
        if any(name == _name(final) and (not part or other in ("", part.lower())) for name, other in self._outputs):
            raise ToolError(tr("Two outputs have the same file, {path}. Give each its own.", path=path))
        if final.suffix.lower() in SIDECARS:
            raise cannot_write(final, tr("such a file is only a part of a layer."))
        if not part:
            self._check_is_no_input(final)
        _check_is_writable(final, moved=install is None)
        folder = final.with_name(f".anomaly-{uuid.uuid4().hex[:12]}.partial")
        try:  # mkdtemp would retry for hours on Windows, and leave files that only their owner can read
            folder.mkdir(parents=True)
        except OSError as error:
            raise cannot_write(path, error.strerror) from error
        self._outputs[_name(final), part.lower()] = _Output(final, folder / final.name, install)
        return folder / final.name

    def path(self, path: AnyPath, part: str = "") -> Path:
        """Where to write what is to become `path`. Files written beside it move with it."""
        output = self._outputs.get((_name(Path(path).resolve()), part.lower()))
        return output.staged if output else self.reserve(path, part)

    def __enter__(self) -> Staging:
        self._depth += 1
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self._depth -= 1
        if self._depth:
            return
        try:
            if kind is None:
                self._commit()
        finally:
            for output in self._outputs.values():
                shutil.rmtree(output.staged.parent, ignore_errors=True)

    def _check_is_no_input(self, final: Path) -> None:
        if final.exists() and _identity(final) in self._inputs:
            raise ToolError(tr("The output would replace its input, {path}. Choose another name.", path=final))

    def _commit(self) -> None:
        written = [output for output in self._outputs.values() if output.staged.exists()]
        moves: dict[Path, Path] = {}
        for output in written:
            for file in sorted(output.staged.parent.iterdir(), key=lambda file: file != output.staged):
                final = output.final.with_name(file.name)
                if not (output.install and file == output.staged) and self._may_move(final, output, moves):
                    moves[final] = file
        stale = [path for output in written if not output.install for path in _stale(output.final) if path not in moves]
        for output in written:  # first, since only these can still fail
            if output.install:
                output.install(output.staged, output.final)
        for final, file in moves.items():
            os.replace(file, final)
        for path in stale:
            path.unlink(missing_ok=True)

    def _may_move(self, final: Path, output: _Output, moves: dict[Path, Path]) -> bool:
        """A style that would also be another layer's is dropped. Any other clash is an error."""
        is_sidecar = final != output.final
        if final.suffix in STYLES:
            if final in moves or self._has_namesake(output.final) or (final.exists() and not _is_writable(final)):
                return False
        elif final in moves:
            raise cannot_write(output.final, tr("it would share {name} with another layer.", name=final.name))
        self._check_is_no_input(final)
        if is_sidecar and final.exists() and not output.final.exists() and self._has_namesake(output.final):
            raise cannot_write(output.final, tr("it would share {name} with another layer.", name=final.name))
        _check_is_writable(final, moved=True)
        return True

    def _has_namesake(self, final: Path) -> bool:
        """Whether a layer that is no output of this run differs from `final` only in its extension."""
        ours = {name for name, _ in self._outputs}
        return any(
            file.stem == final.stem and _name(file) not in ours and not file.name.lower().endswith(NOT_MAIN_FILES)
            for file in final.parent.glob(glob.escape(final.stem) + ".*")
        )


def _name(path: Path) -> str:
    return str(path).lower() if sys.platform in ("win32", "darwin") else str(path)


def _identity(path: AnyPath) -> tuple[int, int]:
    """Links to a file share it. Some network drives number no files."""
    facts = os.stat(path)
    return facts.st_dev, facts.st_ino or hash(_name(Path(path).resolve()))


def _is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))


def _check_is_writable(final: Path, *, moved: bool) -> None:
    if final.is_dir():
        raise cannot_write(final, tr("it is a folder."))
    if final.exists() and not _is_writable(final):
        raise cannot_write(final, tr("it is write-protected."))
    if final.exists() and moved:
        try:
            os.replace(final, final)  # on Windows this fails while any program has the file open
        except OSError as error:
            cause = tr("it is open. Remove its layer from the project, or choose another name.")
            raise cannot_write(final, cause) from error


def _stale(final: Path) -> list[Path]:
    stale = [final.with_name(final.name + ending) for ending in APPENDED]
    if final.suffix.lower() == ".shp" and final.exists():
        stale += [final.with_suffix(ending) for ending in SHAPEFILE_PARTS]
    return stale
