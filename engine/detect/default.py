"""The default detector: unlike its surroundings, and rare in the scene, at any of six sizes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import Callable, NamedTuple, cast

import numpy as np

from ..image import Image
from ..job import Job
from ..messages import require_choice
from ..numerics.features import MANY_BANDS, Features
from ..numerics.jit import inline, jit, jit_no_alloc
from ..numerics.planes import Plane, allocate, by_tiles, gather, read_padded
from ..numerics.simd import LANES, Vector, deinterleave, load, splat, sqrt, store, where
from ..tiles import Window, strips
from .defects import Defects, find_defects
from .lines import discount_lines
from .pyramid import blur, blur_halo, double_row, enlarge, halve
from .rarity import Rarity
from .rings import ring_contrast, ring_offsets

f32 = np.float32

POLARITIES = ("bright", "dark", "both")
THRESHOLD = 5.0  # scenes without targets stay below it
OTHER_POLARITY_GAIN = 0.5  # what is left of the dark half of a grey image when targets are bright
CUBE_WHITENING = 0.25  # more lifts every odd roof and shadow above the targets
LEAST_SPREAD = 0.02  # share of the strongest feature's, below which none is magnified further
FINEST_TARGET = 2.5  # width in pixels that level 0 suits best; each level doubles it
SMALLEST_LEVEL = 8  # pixels along the shorter side
CLUTTER_CELL = 4  # pixels; two doublings lead back from it
QUANTISATION_FLOOR = 0.15  # least noise floor, in rounding steps: one grey level on a flat sky is no target
MOST_TAIL_RATIO = 2  # ratio of the 99th to the 90th percentile that ordinary clutter does not pass


@dataclass(frozen=True)
class Profile:
    """What differs between kinds of image."""

    weights: tuple[float, ...]  # of the pyramid's levels, finest first
    radii: tuple[int, ...] = (3, 5)
    finest_radii: tuple[int, ...] = (3,)  # level 0 holds most pixels, so it takes one ring where it weighs little
    clutter_sigma: float = 12
    finest_clutter_sigma: float | None = None  # if it differs
    clutter_power: float = 1
    rarity_power: float = 0.5
    unit: float = 1  # makes one threshold serve every kind
    noise_floor: float = 0.1  # share of a level's mean contrast that is added to contrast and clutter
    finest_rarity: bool = False  # level 0 has a rarity of its own, and does not borrow that of level 1
    coarse_whitening: float = 0  # power to which the features are whitened further, beyond level 0
    one_sided: bool = False  # in the first feature, which is brightness, one polarity is favoured
    line_reach: int = 0  # pixels to either side, from which a run of high scores is a line and no target


GREY = Profile(
    (0.8, 1, 0.9, 0.5, 0.3, 0.2),
    radii=(4, 6),
    clutter_power=0.8,
    rarity_power=0.6,
    unit=0.6,
    noise_floor=0.2,
    one_sided=True,
)
COLOUR = Profile((0.3, 0.5, 0.9, 1.2, 1.2, 1), clutter_sigma=8, clutter_power=0.75, unit=0.85)
# To a satellite, a target may be one pixel.
MULTISPECTRAL = replace(COLOUR, weights=(0.6, *COLOUR.weights[1:]), finest_rarity=True)
SPECTRAL = Profile(
    (1, 0.4, 0.35, 0.2, 0.1, 0.1),
    finest_radii=(2, 4),
    finest_clutter_sigma=5.5,
    rarity_power=0,
    unit=4,
    coarse_whitening=0.85,
    one_sided=True,
    line_reach=7,
)


@dataclass
class _Level:
    contrast: Plane
    clutter: Plane  # mean square root of the contrast, in cells
    rarity: Plane | None = None


class _Calibration(NamedTuple):
    """A level's evidence is ``(contrast + floor) * gain * rarity * weight``."""

    floor: np.float32
    gain: Plane  # in cells
    weight: np.float32


def find_anomalies(
    image: Image, *, target_size: float = 0, tolerance: float = 1, polarity: str = "bright", job: Job = Job()
) -> Plane:
    """Score each pixel by its contrast with a guard ring, over the local clutter, times its rarity.

    Parameters
    ----------
    image : Image
    target_size : float
        Expected width of a target in pixels; 0 searches 1 to about 150.
    tolerance : float
        Octaves by which a target's size may differ from that.
    polarity : {"bright", "dark", "both"}
        In a grey image or a cube, the side that is favoured. The other is still searched.

    Returns
    -------
    scores : Plane of the image's shape
        A signal-to-clutter ratio, NaN where invalid. Ordinary ground stays near 1.
    """
    require_choice("polarity", polarity, POLARITIES)
    features = Features(image, cube_whitening=CUBE_WHITENING)
    defects = find_defects(image, job.silent(), grey=features.grey) if image.bands < MANY_BANDS else Defects.none(image)
    features.image = defects.repaired
    profile = _profile(image, features.grey, target_size, tolerance)
    levels = _build_levels(image, features, profile, polarity, job.part(0, 0.75))
    calibrations = job.silent().collect(
        partial(_calibrate, levels, image, profile, features.step, job), range(len(levels))
    )
    evidence = None
    for depth in reversed(range(len(levels))):
        evidence = _evidence(levels, depth, calibrations[depth], evidence, job.silent() if depth else job.part(0.75, 1))
    scores = cast(Plane, evidence)
    if profile.line_reach and target_size < profile.line_reach:
        return discount_lines(scores, profile.line_reach, THRESHOLD, job.silent())
    defects.demote(scores, THRESHOLD)
    return scores


def _profile(image: Image, grey: bool, target_size: float, tolerance: float) -> Profile:
    by_bands = COLOUR if image.bands <= 3 else MULTISPECTRAL if image.bands < MANY_BANDS else SPECTRAL
    profile = GREY if grey else by_bands
    if target_size > 0:
        best = max(np.log2(target_size / FINEST_TARGET), 0)
        weights = 1.2 * np.exp(-0.5 * ((np.arange(int(best + 1 + 2 * tolerance)) - best) / tolerance) ** 2)
        profile = replace(profile, weights=tuple(np.maximum(weights, 0.02)))
    depths = max(1, int(np.log2(min(image.shape) / SMALLEST_LEVEL)) + 1)
    return replace(profile, weights=profile.weights[:depths])


def _build_levels(image: Image, features: Features, profile: Profile, polarity: str, job: Job) -> list[_Level]:
    read = _one_sided(features, polarity) if profile.one_sided and polarity != "both" else features.read
    rarity = Rarity(features.sample[:, ::8], profile.rarity_power) if profile.finest_rarity else None
    finest, half = _measure(
        read, image.shape, features.count, profile.finest_radii, job.part(0, 0.7), image.bands, rarity
    )
    levels = [finest]
    if profile.coarse_whitening:
        _whiten_further(half, features.sample.std(axis=1), profile.coarse_whitening, job.silent())
    for depth in range(1, len(profile.weights)):
        step, rarity = job.part(0.7, 1) if depth == 1 else job.silent(), None
        if depth == 1 and profile.rarity_power:  # there noise is lower and pixels are fewer; coarser levels average it
            rarity = Rarity(gather(half, *(position[::8] >> 1 for position in image.positions)), profile.rarity_power)
        level, half = _measure(
            partial(read_padded, half), half.shape[1:], features.count, profile.radii, step, rarity=rarity
        )
        if depth > 1 and levels[-1].rarity is not None:
            level.rarity = _pooled(levels[-1].rarity, job.silent())
        levels.append(level)
    return levels


def _whiten_further(planes: Plane, spreads: np.ndarray, power: float, job: Job) -> None:
    """Averaged pixels have less noise, so their weak components can count for more."""
    gains = np.maximum(spreads, LEAST_SPREAD * spreads.max()) ** -f32(power)
    gains = (gains * np.sqrt(np.sum(spreads**2) / np.sum((gains * spreads) ** 2)))[:, None, None]

    def whiten(window: Window) -> None:
        planes[window.key] = planes[window.key] * gains

    job.run(whiten, job.tiles(planes.shape, len(gains)))


def _one_sided(features: Features, polarity: str) -> Callable[[Window], np.ndarray]:
    """Flatten one half of the range of brightness: in thermal frames people are warm, and shadows are the clutter."""
    middle = f32(np.median(features.sample[0]))
    favoured: np.ufunc = np.minimum if polarity == "dark" else np.maximum

    def read(window: Window) -> np.ndarray:
        values = features.read(window)
        values[0] -= middle
        favoured(values[0], values[0] * f32(OTHER_POLARITY_GAIN), out=values[0])
        return values

    return read


def _measure(
    read: Callable[[Window], np.ndarray],
    shape: tuple[int, ...],
    count: int,
    radii: tuple[int, ...],
    job: Job,
    bands: int = 1,
    rarity: Rarity | None = None,
) -> tuple[_Level, Plane]:
    """One level's contrast and clutter, and the next level's features."""
    whole, halo, offsets = Window.whole(shape), max(radii), ring_offsets(radii, 12)
    level = _Level(allocate(shape), allocate(whole.reduced(CLUTTER_CELL).shape))
    level.rarity = None if rarity is None else allocate(shape)
    half = allocate((count, *whole.reduced(2).shape))

    def measure(window: Window) -> None:
        features = read(window.grown(halo))
        contrast = np.empty(window.shape, f32)
        ring_contrast(features, offsets, halo, contrast)
        level.clutter[window.reduced(CLUTTER_CELL).key] = _mean_roots(contrast)
        level.contrast[window.key] = contrast
        half[window.reduced(2).key] = halve(features, halo)
        if rarity is not None and level.rarity is not None:
            level.rarity[window.key] = rarity(features, halo)

    job.run(measure, job.cached_tiles(shape, max(bands, count)))
    return level, half


def _mean_roots(contrast: np.ndarray) -> np.ndarray:
    """The mean square root in each cell: a target raises it far less than it would the plain mean."""
    rows, columns = Window.whole(contrast.shape).reduced(CLUTTER_CELL).shape
    means = np.empty((rows, columns), f32)
    _fill_mean_roots(contrast, np.zeros((2, columns * CLUTTER_CELL), f32), means)
    return means


@jit_no_alloc
def _fill_mean_roots(contrast: np.ndarray, sums: np.ndarray, means: np.ndarray) -> None:
    """`sums` is room for the roots and the valid pixels in each column of a row of cells."""
    for row in range(len(means)):
        for x in range(0, contrast.shape[1], LANES):
            roots = valid = splat(0)
            for y in range(row * CLUTTER_CELL, min((row + 1) * CLUTTER_CELL, len(contrast))):
                values = load(contrast, (y, x))
                roots += where(values == values, sqrt(values), 0)
                valid += where(values == values, 1, 0)
            store(sums, (0, x), roots)
            store(sums, (1, x), valid)
        for x in range(contrast.shape[1], sums.shape[1]):
            sums[1, x] = 0
        for column in range(0, means.shape[1], LANES):
            store(means, (row, column), _sums_of_four(sums, 0, column) / _sums_of_four(sums, 1, column))


@inline
def _sums_of_four(sums: np.ndarray, row: int, cell: int) -> Vector:
    x = CLUTTER_CELL * cell
    a, b = deinterleave(load(sums, (row, x)), load(sums, (row, x + LANES)))
    c, d = deinterleave(load(sums, (row, x + 2 * LANES)), load(sums, (row, x + 3 * LANES)))
    even, odd = deinterleave(a + b, c + d)
    return even + odd


def _pooled(plane: Plane, job: Job) -> Plane:
    half = allocate(Window.whole(plane.shape).reduced(2).shape)

    def fill(window: Window) -> None:
        half[window.reduced(2).key] = halve(read_padded(plane, window.grown(2))[None], 2)[0]

    job.run(fill, job.tiles(plane.shape))
    return half


def _rarity_of(levels: list[_Level], depth: int) -> tuple[Plane | None, bool]:
    """A level's rarity, and whether that has half its resolution: level 0 may borrow that of level 1."""
    if levels[depth].rarity is None and depth == 0 and len(levels) > 1:
        return levels[1].rarity, True
    return levels[depth].rarity, False


def _calibrate(levels: list[_Level], image: Image, profile: Profile, step: float, job: Job, depth: int) -> _Calibration:
    """From the image's sample."""
    level, (rarity, borrowed) = levels[depth], _rarity_of(levels, depth)
    rows, columns = (position[::2] >> depth for position in image.positions)
    contrast = gather(level.contrast, rows, columns)
    usual = np.minimum(contrast, 10 * np.percentile(contrast, 90)).mean()
    floor = f32(max(profile.noise_floor * max(usual, 1e-3), QUANTISATION_FLOOR * step))
    sigma = profile.clutter_sigma if depth else profile.finest_clutter_sigma or profile.clutter_sigma
    gain = _clutter_gain(level.clutter, floor, sigma / CLUTTER_CELL, profile.clutter_power, job.silent())
    evidence = (contrast + floor) * gather(gain, rows // CLUTTER_CELL, columns // CLUTTER_CELL)
    if rarity is not None:
        evidence *= gather(rarity, rows >> borrowed, columns >> borrowed)
    return _Calibration(floor, gain, f32(profile.unit * profile.weights[depth] / _background_level(evidence)))


def _evidence(levels: list[_Level], depth: int, calibration: _Calibration, coarser: Plane | None, job: Job) -> Plane:
    """A level's squared evidence plus that of the `coarser` ones; at level 0 its root. It overwrites the contrast."""
    level = levels[depth]
    (floor, gain, weight), (rarity, borrowed) = calibration, _rarity_of(levels, depth)

    def add(strip: Window) -> None:
        cells = strip.reduced(2).grown(1).clipped(half_shape)
        scale = enlarge(gain, cells, 2)
        own = np.empty((0, 0), f32)
        if rarity is not None and borrowed:
            scale *= rarity[cells.key]
        elif rarity is not None:
            own = rarity[strip.key]
        below = np.zeros(cells.shape, f32) if coarser is None else coarser[cells.key]
        result = level.contrast[strip.key]
        _fuse(result, floor, weight, own, scale, below, strip.top - 2 * cells.top, depth == 0)
        level.contrast[strip.key] = result

    half_shape = Window.whole(level.contrast.shape).reduced(2).shape
    job.run(add, strips(level.contrast.shape, 2 * job.tile**2))
    return level.contrast


def _background_level(evidence: np.ndarray) -> float:
    """The 99th percentile, unless targets fill more than a hundredth of the scene and would set it themselves."""
    most, almost_all = np.percentile(evidence, [90, 99])
    return float(min(almost_all, MOST_TAIL_RATIO * most))


def _clutter_gain(clutter: Plane, floor: np.float32, sigma: float, power: float, job: Job) -> Plane:
    def gain(window: Window) -> np.ndarray:
        padded = window.grown(blur_halo(sigma))
        local = np.fmax(blur(read_padded(clutter, padded), sigma)[window.within(padded).key], f32(0))
        return (local * local + floor) ** f32(-power)

    return by_tiles(clutter.shape, gain, job)


@jit
def _fuse(
    contrast: np.ndarray,
    floor: np.float32,
    weight: np.float32,
    rarity: np.ndarray,
    scale: np.ndarray,
    below: np.ndarray,
    top: int,
    final: bool,
) -> None:
    """`scale` and `below` have half the resolution, and start `top` rows higher. `rarity` may be empty."""
    spare = np.empty(scale.shape[1] + 2, f32)
    scales, others = np.empty(2 * scale.shape[1], f32), np.empty(2 * scale.shape[1], f32)
    for row in range(len(contrast)):
        double_row(scale, top + row, spare, scales)
        double_row(below, top + row, spare, others)
        line = contrast[row]
        if len(rarity):
            rare = rarity[row]
            for x in range(len(line)):
                scales[x] *= rare[x]
        for x in range(len(line)):
            evidence = (line[x] + floor) * weight * scales[x]
            total = evidence * evidence + others[x]
            line[x] = np.sqrt(total) if final else (total if total == total else others[x])
