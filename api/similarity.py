"""More like an example: among a table's rows, an image's windows, a folder's images, or video clips."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ..engine.job import Job
from ..engine.messages import ToolError, tr
from ..engine.similarity.fields import FieldChoice
from ..engine.similarity.rows import Population, Ranking
from ..engine.tables.table import Table
from ..engine.tiles import Window
from .inputs import as_scene

if TYPE_CHECKING:
    from ..engine.similarity.folder import FolderMatches
    from ..engine.similarity.places import Example, Found


@dataclass(eq=False, repr=False)
class RowRanking:
    """
    Attributes
    ----------
    similarity, score, rank : ndarray of shape (rows,)
        Similarity runs from 0 to 1. Under MSM it rounds to 1 among the best, whom the score still orders.
    match, used : ndarray of shape (rows,)
        The most similar reference, and the number of fields that both have.
    """

    similarity: np.ndarray
    score: np.ndarray
    rank: np.ndarray
    match: np.ndarray
    used: np.ndarray
    _population: Population
    _references: np.ndarray

    @cached_property
    def contributions(self) -> dict[str, np.ndarray]:
        """For each field, what it adds to each row's similarity with its match."""
        ranking = Ranking(self.similarity, self.score, self.rank, self.match, self.used)
        terms = self._population.contributions(self._references, ranking)
        return {field.name: values for field, values in zip(self._population.fields, terms)}


def _population(
    table: Any, reference: Any, measure: str, min_fields: int, choice: FieldChoice, job: Job
) -> tuple[Population, np.ndarray]:
    if choice.weights and measure == "msm":
        raise ToolError(tr("MSM takes no weights. Choose Gower or Mean-P, or clear the weights."))
    fields, wanted = choice.read(Table.of(table), None if reference is None else Table.of(reference), job)
    return Population(fields, measure, least_fields=min_fields, job=job), wanted


def msm(
    table: Any,
    reference: Any,
    *,
    measure: str = "msm",
    mean: bool = False,
    min_fields: int = 1,
    job: Job = Job(),
    **fields: Any,
) -> RowRanking:
    """Rank a table's rows by their similarity to reference rows, over text and number fields together.

    Parameters
    ----------
    table, reference : mapping of columns, DataFrame, list of records, or array
    measure : {"msm", "gower", "meanp"}
        Under MSM two rows are similar if a random pair from `table` would seldom agree as well.
    mean : bool
        Take the mean score over the references, and not the best.
    min_fields : int
        Pairs with fewer values in common get no similarity.
    **fields
        Lists of `nominal`, `ordinal` and `numeric` fields, and mappings of their `levels` and `weights`. By default
        text is nominal and numbers are numeric.

    Returns
    -------
    RowRanking

    References
    ----------
    Goodall (1966), A new similarity index based on probability. Gower (1971), A general coefficient of similarity.
    """
    population, wanted = _population(table, reference, measure, min_fields, FieldChoice(**fields), job)
    return RowRanking(*population.rank(wanted, mean=mean, job=job), population, wanted)


def msm_neighbours(
    table: Any, k: int = 5, *, measure: str = "msm", min_fields: int = 1, job: Job = Job(), **fields: Any
) -> tuple[np.ndarray, np.ndarray]:
    """Each row's `k` most similar others. The other parameters are those of `msm`.

    Returns
    -------
    indices, similarity : ndarray of shape (rows, k)
    """
    return _population(table, None, measure, min_fields, FieldChoice(**fields), job)[0].neighbours(k, job)


def _example(picture: Any, channel_axis: int | None, job: Job) -> Example:
    from ..engine.similarity.places import Example  # tables need no OpenCV

    return (
        picture if isinstance(picture, Example) else Example.of(as_scene(picture, channel_axis, job, keep_bands=True))
    )


def find_similar(
    image: Any,
    examples: Sequence[Any],
    *,
    count: int = 20,
    skip_examples: bool = True,
    channel_axis: int | None = None,
    job: Job = Job(),
    **options: Any,
) -> Found:
    """Find the windows of an image whose colours or texture are most like an example's.

    Parameters
    ----------
    image : array_like, path or Raster
    examples : list
        Each is a `Window` of `image`, or a small picture as an array or a path.
    count : int
        Of matches.
    skip_examples : bool
        Windows that touch an example are no matches.
    **options
        `descriptor` ("histogram", "autocorrelogram", "correlogram"), `distance` ("intersection", "euclidean",
        "cityblock", "quadratic", "msm"), and in pixels `window` and `stride`.

    Returns
    -------
    Found
        Its `matches`, each a `similarity` and a `window` on the input's grid, and the `similarity` of every window.

    References
    ----------
    Swain and Ballard (1991), Color indexing. Huang et al. (1997), Image indexing using color correlograms.
    """
    from ..engine.similarity.places import Example, Match, Search

    scene = as_scene(image, channel_axis, job.silent(), keep_bands=True)
    wanted = []
    for each in examples if isinstance(examples, list) else [examples]:
        if isinstance(each, Window):
            wanted.append(Example(scene.image, each.within(scene.window).clipped(scene.image.shape), place=each))
        else:
            example = _example(each, channel_axis, job.silent())
            wanted.append(replace(example, zoom=example.zoom_to(scene)))
    avoid = [example.place.within(scene.window) for example in wanted if example.place and skip_examples]
    found = Search(scene.image, wanted, **options).run(scene.image, count, avoid=avoid, job=job)
    top, left = scene.window[:2]
    return found._replace(matches=[Match(value, window.moved(top, left)) for value, window in found.matches])


def find_similar_images(
    folder: str | os.PathLike[str],
    examples: Sequence[Any],
    *,
    channel_axis: int | None = None,
    job: Job = Job(),
    **options: Any,
) -> FolderMatches:
    """Rank the images of a folder by their window that is most like an example.

    `examples` are small pictures, and `options` those of `find_similar`, with the `bands` to read.

    Returns
    -------
    FolderMatches
        Its `matches`, each with `similarity`, `path` and `window`, and the pictures that `failed`.
    """
    from ..engine.similarity.folder import search_folder

    listed = examples if isinstance(examples, list) else [examples]
    return search_folder(folder, [_example(each, channel_axis, job.silent()) for each in listed], job=job, **options)
