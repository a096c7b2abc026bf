"""Finding the images and videos in a folder."""

from __future__ import annotations

import os
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from ..messages import ToolError, tr


def _endings(names: str) -> frozenset[str]:
    return frozenset("." + name for name in names.split())


IMAGES = _endings("jpg jpeg jpe jfif mpo png tif tiff jp2 webp bmp gif pgm ppm")
VIDEOS = _endings("mp4 mov avi mkv m4v mpg mpeg ts mts m2ts webm wmv flv 3gp h264 h265 seq csq insv")
RAW = _endings("dng raw arw cr2 cr3 nef orf raf rw2 pef srw gpr iiq 3fr fff irg heic heif hif avif jxl insp")
SYSTEM_FOLDERS = (".", "$", "System Volume Information", "lost+found")  # by their start
MOST_FILES = 100_000


class Listing(NamedTuple):
    """The wanted `files`, sorted, and why each other picture, video or unreadable folder is `left_out`."""

    files: list[Path]
    left_out: dict[Path, str]


def list_folder(folder: str | os.PathLike[str], extensions: Collection[str] = IMAGES) -> Listing:
    """Files of these `extensions`, in any letter case and any subfolder, linked ones too. Hidden ones do not count."""
    if not os.path.isdir(folder):
        raise ToolError(tr("Cannot read {path}: {cause}", path=folder, cause=tr("it is not a folder.")))
    found: list[Path] = []
    left_out: dict[Path, str] = {}
    visited = {os.path.realpath(folder)}

    def unreadable(error: OSError) -> None:
        left_out[Path(error.filename)] = tr("The folder cannot be read: {cause}", cause=error.strerror)

    for parent, folders, names in os.walk(folder, onerror=unreadable, followlinks=True):
        real = {os.path.realpath(Path(parent, name)): name for name in sorted(folders, reverse=True)}
        folders[:] = [
            name for path, name in real.items() if path not in visited and not name.startswith(SYSTEM_FOLDERS)
        ]
        visited.update(real)
        for path in (Path(parent, name) for name in names if not name.startswith(".")):
            if path.suffix.lower() in extensions:
                found.append(path)
            elif cause := _why_left_out(path):
                left_out[path] = cause
        if len(found) + len(left_out) > MOST_FILES:
            raise ToolError(
                tr("{path} holds more than {most:,} files. Choose a subfolder.", path=folder, most=MOST_FILES)
            )
    if not found:
        text = tr("{path} holds no file of these kinds: {kinds}", path=folder, kinds=" ".join(sorted(extensions)))
        raise ToolError("\n".join([text, *(f"{path.name}: {cause}" for path, cause in list(left_out.items())[:3])]))
    return Listing(sorted(found), dict(sorted(left_out.items())))


def _why_left_out(path: Path) -> str:
    """Empty for a file that is no picture."""
    if path.suffix.lower() in VIDEOS:
        return tr("It is a video. Export its frames as JPEG.")
    if path.suffix.lower() in RAW:
        return tr("Its format cannot be read. Convert it to JPEG or TIFF.")
    return "" if path.exists() else tr("It is a link that leads nowhere.")


def label(path: Path, folder: str | os.PathLike[str]) -> str:
    """The path from `folder` on, as text that any output can hold."""
    return path.relative_to(folder).as_posix().encode(errors="replace").decode()
