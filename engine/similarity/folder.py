"""Finding the window most like an example in each image of a folder."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..files.folders import label, list_folder
from ..job import Job
from ..messages import ToolError, tr
from ..raster import Grid, Raster, open_raster
from ..raster.access import FilePath
from ..raster.read import peek
from ..tiles import Window
from .places import Example, Search
from .quantise import needs_fitting, require_alike

SAMPLED_IMAGES = 8  # to which the quantiser is fitted, beside the first


class FolderMatch(NamedTuple):
    """The best `window` of the image at `path` in the folder."""

    similarity: float
    path: str
    window: Window
    grid: Grid


class FolderMatches(NamedTuple):
    """The `matches`, best first, and the cause for each picture that `failed` to be searched."""

    matches: list[FolderMatch]
    failed: dict[str, str]


def search_folder(
    folder: FilePath, examples: Sequence[Example], *, bands: Sequence[int] = (), job: Job = Job(), **options: Any
) -> FolderMatches:
    """Search the images in `folder` and its subfolders. `options` are those of `Search`."""
    listing = list_folder(folder)
    files = {label(path, folder): path for path in listing.files}
    failed = {label(path, folder): cause for path, cause in listing.left_out.items()}

    def read(name: str) -> Raster | None:
        try:
            if peek(files[name]).ours:
                return None
            raster = open_raster(files[name], bands=bands, keep_bands=True, job=job.silent())
            require_alike(examples[0].image, raster.image)
        except ToolError as error:
            failed[name] = str(error)
            return None
        return raster

    search, matches = None, []
    for name in job.each(list(files)):
        if (raster := read(name)) is None:
            continue
        zoomed = [replace(example, zoom=example.zoom_to(raster)) for example in examples]
        if search is None:  # all images share its labels, so these must not suit the first alone
            step = 1 + len(files) // SAMPLED_IMAGES
            others = map(read, list(files)[::-step] if needs_fitting(raster.image) else [])
            search = Search(
                raster.image, zoomed, other_samples=[each.image.sample for each in others if each], **options
            )
        search.look_for(zoomed)
        for similarity, window in search.run(raster.image, 1, job=job.silent()).matches:
            matches.append(FolderMatch(similarity, name, window.moved(*raster.window[:2]), raster.grid))
    if search is None:
        causes = (f"{name}: {cause}" for name, cause in list(failed.items())[:3])
        raise ToolError("\n".join([tr("No image in the folder could be searched."), *causes]))
    return FolderMatches(sorted(matches, key=lambda match: -match.similarity), failed)
