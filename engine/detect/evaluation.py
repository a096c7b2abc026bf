"""How well scores find known targets, by pixels and by objects."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable

import numpy as np
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components
from scipy.spatial import cKDTree

from ..image import Image
from ..job import Job
from ..messages import ToolError, tr
from ..reports import html
from ..reports.charts import Axis, Line, chart
from ..tiles import Window, strips
from .objects import find_objects, score_plane

Reader = Callable[[Window], np.ndarray]  # values on the scores' grid; NaN where unknown

HIT_MARGIN = 3  # pixels by which a detection may miss its target
DETECTIONS = 1000
FALSE_ALARMS = (0, 1, 5, 20, 100)
LEAST_RATE = 1e-6  # that the ROC curve's axis shows
MOST_TARGET_PIXELS = 10**7


@dataclass
class Evaluation:
    """The curves have one point for each distinct score of a target pixel, highest first."""

    auc: float
    average_precision: float
    false_positive_rate: np.ndarray
    recall: np.ndarray
    precision: np.ndarray
    targets: int
    alarms_before: np.ndarray  # for each target that is found, the false alarms that outrank it
    gsnr: float | None = None
    bsf: float | None = None

    def detection_rate(self, false_alarms: float) -> float:
        """The share of targets found before more than `false_alarms` false ones."""
        return float(np.sum(self.alarms_before <= false_alarms) / self.targets)


def evaluate(scores: Image, truth: Reader, job: Job = Job()) -> Evaluation:
    """Compare one band of `scores` with `truth`, which is not 0 on targets. AUC is exact, ties counting half."""
    plane, parts = score_plane(scores, job.silent()), strips(scores.shape)
    positives, places, size = [], [], 0
    for strip in job.part(0, 0.3).each(parts):
        values = plane[strip.key]
        target = (np.nan_to_num(truth(strip)) != 0) & ~np.isnan(values)
        positives.append(values[target])
        places.append(np.argwhere(target) + strip[:2])
        if (size := size + len(places[-1])) > MOST_TARGET_PIXELS:
            raise ToolError(tr("The truth marks more than {most:,} pixels.", most=MOST_TARGET_PIXELS))
    if not size:
        raise ToolError(tr("The truth marks no valid pixel of the scores. Check that the two overlap."))
    levels, hits = np.unique(np.concatenate(positives), return_counts=True)
    above, equal, negatives = np.zeros(len(levels)), np.zeros(len(levels)), 0
    for strip in job.part(0.3, 0.7).each(parts):
        values = plane[strip.key][truth(strip) == 0]
        negatives += int(np.count_nonzero(values == values))
        values = np.sort(values[values >= levels[0]])
        first, last = np.searchsorted(values, levels, "left"), np.searchsorted(values, levels, "right")
        above, equal = above + len(values) - last, equal + last - first
    if not negatives:
        raise ToolError(tr("The truth marks every pixel, so there is no background to compare with."))
    found, false = np.cumsum(hits[::-1]), (above + equal)[::-1]
    precision = found / (found + false)
    pixels = np.concatenate(places)
    targets, labels = _objects(pixels, scores.shape[1])
    detections = find_objects(plane, scores.positions, limit=DETECTIONS, job=job.part(0.7, 1))
    points = np.array([(found.row, found.column) for found in detections]).reshape(-1, 2)
    first_hit: dict[int, int] = {}
    alarms = 0
    for (row, column), near in zip(points.tolist(), cKDTree(pixels).query_ball_point(points, HIT_MARGIN, p=np.inf)):
        for label in set(labels[near].tolist()):
            first_hit.setdefault(label, alarms)
        alarms += not near and truth(Window(row, column, row + 1, column + 1)).item() == 0
    return Evaluation(
        auc=float(1 - hits @ (above + equal / 2) / (size * negatives)),
        average_precision=float(hits[::-1] @ precision / size),
        false_positive_rate=false / negatives,
        recall=found / size,
        precision=precision,
        targets=targets,
        alarms_before=np.array(sorted(first_hit.values())),
    )


def _objects(pixels: np.ndarray, width: int) -> tuple[int, np.ndarray]:
    """Connected groups of `pixels`, which are rows and columns in row order."""
    flat = pixels[:, 0] * (width + 1) + pixels[:, 1]
    ends = []
    for step in (1, width, width + 1, width + 2):
        other = np.minimum(np.searchsorted(flat, flat + step), len(flat) - 1)
        joined = np.flatnonzero(flat[other] == flat + step)
        ends.append(np.stack([joined, other[joined]]).astype(np.int32))
    links = np.hstack(ends)
    return connected_components(coo_matrix((np.ones(links.shape[1], bool), links), (len(flat),) * 2), directed=False)


def suppression(
    image: Reader, residual: Reader, truth: Reader, shape: tuple[int, int], job: Job = Job()
) -> tuple[float, float]:
    """The gain in signal-to-noise ratio and the background suppression factor, from `image` to `residual`.

    The ratio is the targets' maximum over the background's mean, of the residual's absolute value.
    """
    peaks, sums = np.full(2, -np.inf), np.zeros((4, 2))
    for strip in job.each(strips(shape)):
        pair, marks = np.stack([image(strip), residual(strip)]).astype(float), truth(strip)
        known = ~np.isnan(pair.sum(axis=0) + marks)
        target, ground = pair[:, known & (marks != 0)], pair[:, known & (marks == 0)]
        peaks = np.maximum(peaks, [target[0].max(initial=-np.inf), np.abs(target[1]).max(initial=0)])
        sums += [[ground.shape[1]] * 2, ground.sum(axis=1), np.square(ground).sum(axis=1), np.abs(ground).sum(axis=1)]
    with np.errstate(divide="ignore", invalid="ignore"):
        _, mean, square, size = sums / sums[0]
        spread = np.sqrt(square - mean**2)
        return float(peaks[1] / size[1] / (peaks[0] / mean[0])), float(spread[0] / spread[1])


def report(result: Evaluation, name: str, allowed: int) -> str:
    """The figures and curves as one HTML page. It opens with what comes within the `allowed` false alarms."""
    figures: list[tuple[str, object]] = [
        (tr("Area under the ROC curve"), result.auc),
        (tr("Average precision"), result.average_precision),
        (tr("Targets"), result.targets),
    ]
    figures += [
        (tr("Share found with at most {count} false alarms", count=n), result.detection_rate(n)) for n in FALSE_ALARMS
    ]
    if result.gsnr is not None:
        figures += [("GSNR", result.gsnr), ("BSF", result.bsf)]
    rate = np.maximum(np.append(result.false_positive_rate, 1), LEAST_RATE)
    alarms, recall = np.arange(FALSE_ALARMS[-1] + 1), Axis(tr("Share of target pixels found"), (0, 1))
    opening = tr(
        "Each pixel's score, and each object's rank, is compared with the known targets. {share:.0%} of the {count} "
        "targets come with at most {alarms} false alarms, and the area under the ROC curve is {auc:.3f}."
    )
    answer = {"share": result.detection_rate(allowed), "count": result.targets, "alarms": allowed, "auc": result.auc}
    return html.page(
        tr("Evaluation of {name}", name=name),
        html.tag("p", opening.format(**answer)),
        html.table(figures),
        chart(
            tr("Targets found, by objects"),
            [Line(alarms, [result.detection_rate(n) for n in alarms])],
            Axis(tr("False alarms"), whole=True),
            Axis(tr("Share of targets found"), (0, 1)),
        ),
        chart(
            tr("ROC curve, by pixels"),
            [Line(rate, np.append(result.recall, 1))],
            Axis(tr("False positive rate"), logarithmic=True),
            recall,
        ),
        chart(
            tr("Precision and recall, by pixels"),
            [Line(result.recall, result.precision)],
            recall,
            Axis(tr("Precision"), (0, 1)),
        ),
    )
