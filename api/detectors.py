"""Detectors. Each takes an array or a path, and returns a `DetectionResult` on the input's own grid."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..engine.density import estimate
from ..engine.detect import default, thresholds
from ..engine.detect import ikde as _ikde
from ..engine.detect import kknn as _kknn
from ..engine.detect import rx as _rx
from ..engine.detect.objects import score_plane
from ..engine.detect.promotion import promote_colours
from ..engine.detect.result import DetectionResult, Selection
from ..engine.job import Job
from ..engine.people.colours import parse_colours
from ..engine.scene import Raster
from .inputs import as_scene


def find_anomalies(
    image: Any,
    *,
    polarity: str = "bright",
    colours: str | Sequence[str] = (),
    thermal: bool = True,
    channel_axis: int | None = None,
    job: Job = Job(),
    **selection: Any,
) -> DetectionResult:
    """Find what is unlike its surroundings and rare in the scene, at any size from 1 to about 150 pixels.

    The score is local contrast over local clutter, times rarity. Ordinary ground is near 1, and the threshold is 5.

    Parameters
    ----------
    image : array_like, path or Raster
        Of shape (rows, columns), or with bands. NaN and masked pixels are invalid. To choose a file's bands, area or
        cloud mask, pass what `open_raster` returns.
    polarity : {"bright", "dark", "both"}
        In a grey image or a cube, the side that is favoured. The other is still searched.
    colours : str or sequence of str
        Such as "red jacket, #1e50c8". Scores rise where the image has these colours, and fall nowhere.
    thermal : bool
        Search a photo whose tags say that it is thermal as heat, whatever its palette, unless `polarity` is "dark".
    channel_axis : int, optional
        The axis of an array's bands. It may be left out where they plainly come last.
    job : Job, optional
        Progress, cancelling and threads.
    **selection
        `max_detections` (50), `threshold`, and in pixels `target_size`, `min_size` and `max_size`.

    Returns
    -------
    DetectionResult

    Examples
    --------
    >>> best = find_anomalies("ortho.tif").detections[0]
    >>> best.row, best.column, best.score
    """
    wanted, scene = Selection(**selection), as_scene(image, channel_axis, job.silent())
    if thermal and polarity != "dark" and isinstance(scene, Raster):
        from ..engine.flight.thermal import photo_as_heat  # only files need GDAL

        scene = photo_as_heat(scene)
    shades = parse_colours(colours)
    scores = default.find_anomalies(scene.image, target_size=wanted.target_size, polarity=polarity, job=job)
    if shades:
        promote_colours(scores, scene.image, shades, job.silent())
    return DetectionResult(scene, scores, wanted, default.THRESHOLD, job)


def rx(
    image: Any, *, window: int = 0, channel_axis: int | None = None, job: Job = Job(), **selection: Any
) -> DetectionResult:
    """Score each pixel by its squared Mahalanobis distance from the background.

    Parameters
    ----------
    window : int
        0 takes the whole scene as background. Otherwise the mean is that of a square of this side, less its centre.
    image, channel_axis, job, **selection
        As in `find_anomalies`.

    Returns
    -------
    DetectionResult

    References
    ----------
    Reed and Yu (1990), Adaptive multiple-band CFAR detection of an optical pattern with unknown spectral distribution.
    """
    wanted, scene = Selection(**selection), as_scene(image, channel_axis, job.silent())
    scores = _rx.rx(scene.image, window=window, target_size=wanted.target_size, job=job)
    return DetectionResult(scene, scores, wanted, job=job)


def kde(
    image: Any,
    *,
    kernel: str = "hypercube",
    bandwidth: float = 0,
    sample: int = 0,
    gpu: bool = False,
    channel_axis: int | None = None,
    job: Job = Job(),
    **selection: Any,
) -> DetectionResult:
    """Score each pixel by -ln of the kernel density of all valid pixels at its value.

    Parameters
    ----------
    kernel : {"hypercube", "triangular", "epanechnikov", "quartic", "triweight", "cosine", "gaussian"}
    bandwidth : float
        In the image's units, for the exact density. 0 works on three whitened components, by Scott's rule.
    sample : int
        Estimate the density from this many pixels, where the exact sum would be slow. 0 takes all.
    gpu : bool
        Use a GPU for the exact sum, if there is one.
    image, channel_axis, job, **selection
        As in `find_anomalies`.

    Returns
    -------
    DetectionResult

    References
    ----------
    Parzen (1962), On estimation of a probability density function and mode.
    """
    wanted, scene = Selection(**selection), as_scene(image, channel_axis, job.silent())
    scores = estimate.kde(scene.image, kernel=kernel, bandwidth=bandwidth, references=sample, gpu=gpu, job=job)
    return DetectionResult(scene, scores, wanted, thresholds.bounded_threshold, job)


def ikde(
    image: Any,
    *,
    kernel: str = "hypercube",
    bandwidth: float = 0,
    sample: int = 0,
    gpu: bool = False,
    sigma: float | None = None,
    window: int = 0,
    channel_axis: int | None = None,
    job: Job = Job(),
    **selection: Any,
) -> DetectionResult:
    """Score the blurred image as `kde` does, in windows around SIFT keypoints. Other pixels get the lowest score.

    GP-KDT is this with ``job=Job(threads=1)``, and GP-PC with ``gpu=True``.

    Parameters
    ----------
    sigma : float, optional
        Of the Gaussian blur, in pixels. Unset, it is 1, or 0 for 20 bands or more.
    window : int
        Side of the square around a keypoint. 0 takes twice the target size, or else the keypoint's scale.
    kernel, bandwidth, sample, gpu
        As in `kde`.
    image, channel_axis, job, **selection
        As in `find_anomalies`.

    Returns
    -------
    DetectionResult

    References
    ----------
    Lowe (2004), Distinctive image features from scale-invariant keypoints.
    """
    wanted, scene = Selection(**selection), as_scene(image, channel_axis, job.silent())
    density = {"kernel": kernel, "bandwidth": bandwidth, "references": sample, "gpu": gpu}
    window = window or round(2 * wanted.target_size)
    scores = _ikde.ikde(scene.image, sigma=sigma, window=window, job=job, **density)  # type: ignore[arg-type]
    return DetectionResult(scene, scores, wanted, thresholds.bounded_threshold, job)


def kknn(
    image: Any,
    *,
    polarity: str = "bright",
    method: str = "rings",
    k: int = 0,
    sigma: float = 50,
    kernel: str = "gaussian",
    window: int = 0,
    channel_axis: int | None = None,
    job: Job = Job(),
    **selection: Any,
) -> DetectionResult:
    """Find small infrared targets, as what is left when each pixel's background is predicted from its neighbours.

    Parameters
    ----------
    polarity : {"bright", "dark", "both"}
    method : {"rings", "kknn", "knn", "maxmedian", "tophat"}
        Guard rings score the residual over the local clutter. The others are published baselines, in grey levels.
    k : int
        Neighbours; 0 takes 1 on each ring, or 7 in the window.
    sigma : float
        Width of the published Kk-NN's kernel, in 255ths of the image's range.
    kernel : {"gaussian", "exponential", "epanechnikov", "cauchy"}
        Of the published Kk-NN.
    window : int
        Odd side of the published methods' window. 0 takes 5 x 5 pixels, spread out for a larger target.
    image, channel_axis, job, **selection
        As in `find_anomalies`.

    Returns
    -------
    DetectionResult
        With the layers "residual" and "background".

    References
    ----------
    Deshpande et al. (1999), Max-mean and max-median filters for detection of small targets.
    """
    wanted, scene = Selection(**selection), as_scene(image, channel_axis, job.silent())
    found = _kknn.kknn(
        scene.image,
        method=method,
        k=k,
        sigma=sigma,
        kernel=kernel,
        window=window,
        polarity=polarity,
        target_size=wanted.target_size,
        job=job,
    )
    layers = {
        "residual": lambda: found.residual,
        "background": lambda: _kknn.background(scene.image, found.residual, job.silent()),
    }
    threshold = _kknn.THRESHOLD if method == "rings" else thresholds.tail_threshold
    return DetectionResult(scene, found.scores, wanted, threshold, job, layers)


def extract_detections(scores: Any, *, job: Job = Job(), **selection: Any) -> DetectionResult:
    """Turn any scores, in which higher is more anomalous, into ranked objects.

    Parameters
    ----------
    scores : array_like of shape (rows, columns), path or Raster
    job, **selection
        As in `find_anomalies`.

    Returns
    -------
    DetectionResult
    """
    wanted, scene = Selection(**selection), as_scene(scores, None, job.silent(), keep_bands=True, as_stored=True)
    return DetectionResult(scene, score_plane(scene.image, job), wanted, job=job, described=False)
