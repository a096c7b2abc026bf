import naive
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import PLACES
from scipy import ndimage

from anomaly_toolbox.engine.cluster import Settings, fit_image
from anomaly_toolbox.engine.density import kde
from anomaly_toolbox.engine.detect import default, kknn, lines, objects, pyramid, rarity, regions, rings, spots
from anomaly_toolbox.engine.detect.default import find_anomalies
from anomaly_toolbox.engine.detect.ikde import ikde
from anomaly_toolbox.engine.detect.objects import find_objects
from anomaly_toolbox.engine.detect.rx import rx
from anomaly_toolbox.engine.image import Image
from anomaly_toolbox.engine.job import Job
from anomaly_toolbox.engine.numerics import planes
from anomaly_toolbox.engine.numerics.planes import gather
from anomaly_toolbox.engine.tiles import Window
from dev import scenes


def noise(*shape, seed=0):
    values = np.random.default_rng(seed).normal(size=shape).astype(np.float32)
    values[3, 4] = values[8:10, 0:3] = np.nan
    return values


def best(array, limit=10, **options):
    image = Image.from_array(array)
    return find_objects(find_anomalies(image, **options), image.positions, limit=limit)


@pytest.mark.parametrize("bands", [1, 2, 3, 7])
def test_ring_contrast_equals_its_definition(bands):
    image, offsets, found = noise(14, 39, bands), rings.ring_offsets((3, 5), 12), np.empty((14, 39), np.float32)
    rings.ring_contrast(
        np.pad(image.transpose(2, 0, 1), ((0, 0), (5, 5), (5, 5)), constant_values=np.nan), offsets, 5, found
    )
    np.testing.assert_allclose(found, naive.ring_contrast(image, offsets), rtol=1e-5)


@pytest.mark.parametrize("shape", [(13, 15), (16, 270)])
def test_clutter_is_the_mean_root_of_each_cell(shape):
    contrast = np.abs(noise(*shape))
    for (y, x), found in np.ndenumerate(default._mean_roots(contrast)):
        assert found == pytest.approx(np.nanmean(np.sqrt(contrast[4 * y : 4 * y + 4, 4 * x : 4 * x + 4])), rel=1e-5)


def test_halving_is_a_weighted_mean_of_what_is_valid():
    padded = np.pad(noise(13, 75), 3, constant_values=np.nan)
    weights = np.outer([1, 3, 3, 1], [1, 3, 3, 1])
    for (y, x), found in np.ndenumerate(pyramid.halve(padded[None], 3)[0]):
        block = np.ma.masked_invalid(padded[2 * y + 2 : 2 * y + 6, 2 * x + 2 : 2 * x + 6])
        expected = np.nan if block.mask[1:3, 1:3].all() else np.ma.average(block, weights=weights)
        assert found == pytest.approx(expected, abs=1e-5, nan_ok=True)


@pytest.mark.parametrize("count", [1, 2, 3, 5])
def test_rarity_equals_its_mixture(count):
    sample = np.random.default_rng(0).normal(size=(count, 900)).astype(np.float32)
    model = rarity.Rarity(sample, 0.6)
    squared = np.square(sample.T[:, None] - model._prototypes).sum(axis=2) + rarity.BANDWIDTH**2
    expected = np.maximum((squared**-2 @ model._weights) ** -0.15, rarity.LEAST).reshape(20, 45)
    np.testing.assert_allclose(model(sample.reshape(count, 20, 45), 2), expected[2:-2, 2:-2], rtol=1e-4)


@given(st.integers(0, 99), st.integers(1, 70), st.integers(1, 20))
def test_peaks_are_the_first_of_their_neighbourhoods_greatest(seed, width, tile):
    scores = np.float32(np.random.default_rng(seed).integers(-3, 6, (12, width)))
    ranks = scores - np.arange(scores.size).reshape(scores.shape) * 1e-4
    expected = np.argwhere((ranks == ndimage.maximum_filter(ranks, 3, mode="nearest")) & (scores > -2))
    found = list(objects.peaks(scores, scores.ravel(), -2, 10, Job(tile=tile)))
    assert found == sorted(((scores[y, x], y, x) for y, x in expected), key=lambda peak: -peak[0])


@pytest.mark.parametrize("bands", [2, 15])
def test_rx_is_the_mahalanobis_distance_whatever_bands_are_redundant(bands):
    image = noise(20, 21, bands) * np.arange(1, bands + 1) + 1e4
    padded = np.dstack([image, image[..., 0], np.full((20, 21), 3), image[..., 0] - image[..., 1]])
    np.testing.assert_allclose(rx(Image.from_array(padded)), naive.mahalanobis(image), rtol=1e-3, atol=1e-4)


def test_local_rx_measures_from_the_mean_of_a_guarded_window():
    image = noise(20, 21, 3)
    residuals = [
        naive.per_pixel(b, lambda y, x, b=b: b[y, x] - naive.neighbours(b, y, x, naive.square(4, 1)).mean())
        for b in image.transpose(2, 0, 1)
    ]
    np.testing.assert_allclose(
        rx(Image.from_array(image), window=9), naive.mahalanobis(np.dstack(residuals)), rtol=1e-3, atol=1e-4
    )


@pytest.mark.parametrize("method, sigma", [("knn", None), ("kknn", 50)])
def test_published_predictors_equal_their_definitions(method, sigma):
    grey = noise(16, 17)
    low, level = kknn._grey_scale(Image.from_array(grey))
    found = kknn.kknn(Image.from_array(grey), method=method).residual
    np.testing.assert_allclose(found / level, naive.kknn_residual((grey - low) / level, 7, sigma), atol=2e-3)


def test_filter_baselines_equal_scipys():
    grey = np.random.default_rng(0).normal(size=(30, 30)).astype(np.float32)
    lines = [np.ones((1, 5)), np.ones((5, 1)), np.eye(5), np.eye(5)[::-1]]
    expected = {
        "tophat": ndimage.white_tophat(grey, 5),
        "maxmedian": grey - np.max([ndimage.median_filter(grey, footprint=f) for f in lines], axis=0),
    }
    for method, residual in expected.items():
        np.testing.assert_allclose(
            kknn.kknn(Image.from_array(grey), method=method).residual[4:-4, 4:-4], residual[4:-4, 4:-4], atol=1e-5
        )


@pytest.mark.parametrize("method", kknn.METHODS)
@pytest.mark.parametrize("polarity, sign", [("bright", 1), ("dark", -1), ("both", -1)])
def test_kknn_finds_a_spot_beside_a_stronger_edge(method, polarity, sign):
    sky = np.random.default_rng(1).normal(100, 1, (80, 90)) + 80 * (np.arange(90) > 60)
    sky[30, 20] += 40 * sign
    image = Image.from_array(sky)
    result = kknn.kknn(image, method=method, polarity=polarity)
    assert result.scores.argmax() == 30 * 90 + 20
    np.testing.assert_allclose(kknn.background(image, result.residual) + result.residual, sky, atol=1e-3)


def test_a_bright_last_row_gives_kknn_no_target_in_the_corners():
    sky = np.random.default_rng(1).normal(100, 1, (120, 140))
    sky[-1] += 60
    sky[50:53, 70:73] += 12
    assert np.unravel_index(kknn.kknn(Image.from_array(sky)).scores.argmax(), sky.shape) == (51, 71)


def test_lines_are_discounted_by_their_best_opening():
    scores = np.random.default_rng(0).random((40, 50), np.float32)
    scores[20], scores[5, 5] = 3, 3
    smooth = scores + lines.SPREAD * (ndimage.gaussian_filter(scores, 1, truncate=3) - scores)
    segments = [lines._segment(4, np.pi * turn / 8) for turn in range(8)]
    kept = np.max([ndimage.grey_opening(smooth, footprint=segment) for segment in segments], axis=0)
    found = lines.discount_lines(scores, 4, 5, Job(tile=16))
    np.testing.assert_allclose(found[11:-11, 11:-11], (smooth - lines.DISCOUNT * kept)[11:-11, 11:-11], atol=1e-5)
    assert found[5, 5] > 2 * found[20].max()


@pytest.mark.parametrize("colour", [(240, 240, 240), (15, 15, 18), (130, 105, 135)])
def test_white_black_and_dull_things_are_found_as_well_as_bright_jackets(colour):
    frame = scenes.ground((900, 1200), seed=5)
    frame[400:420, 500:545] = colour
    first = best(frame)[0]
    assert 400 <= first.row < 420 and 500 <= first.column < 545


@pytest.mark.parametrize("size", [1, 4, 8])
def test_a_spectral_target_comes_first_and_is_marked(size):
    cube = scenes.cube((200, 200), 40, seed=2)[0]
    cube[90 : 90 + size, 60 : 60 + size] = np.linspace(9000, 500, 40)
    first = best(cube)[0]
    assert 0 <= first.row - 90 < size and 0 <= first.column - 60 < size and first.score > default.THRESHOLD


def test_a_large_spectral_object_is_one_point():
    rows, columns = np.ogrid[:300, :300]
    inside = ndimage.gaussian_filter(np.float32(np.hypot(rows - 150, (columns - 120) / 1.4) < 14), 0.6)[..., None]
    cube = scenes.cube((300, 300), 40, classes=1)[0] * (1 - inside) + inside * np.linspace(9000, 500, 40)
    found = best(cube, 20)
    assert [item for item in found if abs(item.row - 150) < 18 and abs(item.column - 120) < 24] == found[:1]
    assert abs(found[0].row - 150) + abs(found[0].column - 120) <= 2


@given(st.integers(0, 99))
def test_an_objects_shape_follows_its_second_moments(seed):
    mask = np.random.default_rng(seed).random((7, 12)) < 0.4
    pixels = np.argwhere(mask)
    found = regions._detection(1, pixels, None, Window(10, 20, 17, 32))
    assert [found.width, found.length] == pytest.approx(
        np.sqrt(12 * np.linalg.eigvalsh(np.cov(pixels.T, bias=True)) + 1)
    )
    assert (found.outline == mask[found.box.moved(-10, -20).key]).all() and found.pixels == mask.sum()
    apart = np.linalg.norm(np.vstack([(found.row - 10, found.column - 20), pixels]) - pixels.mean(axis=0), axis=1)
    assert found.covers(found.row, found.column) and apart[0] == pytest.approx(apart.min())


def test_what_stands_out_inside_a_ring_is_another_object():
    random = np.random.default_rng(0)
    scores, distance = random.random((200, 200), np.float32), np.hypot(*np.mgrid[-100:100, -100:100])
    scores += (abs(distance - 20) < 1) * random.uniform(3, 20, scores.shape).astype(np.float32)
    scores[95, 108] = 10
    found = find_objects(scores, Image.from_array(scores).positions, threshold=2)
    assert [(item.row, item.column) for item in found] == [(100, 100), (95, 108)]
    scores[distance < 8] = np.nan
    found = find_objects(scores, Image.from_array(scores).positions, threshold=2)
    assert len(found) >= 2 and all(scores[item.row, item.column] > 2 for item in found)


@pytest.mark.parametrize("bands", [1, 3])
def test_rounding_noise_on_a_flat_sky_is_no_target(bands):
    sky = np.uint8(np.random.default_rng(0).normal(100.65, 0.1, (200, 300, bands)))
    assert len(np.unique(sky)) == 2 and best(sky)[0].score < default.THRESHOLD
    sky[50:53, 70:73] += 8
    first, second = best(sky)[:2]
    assert (first.row, first.column) == (51, 71) and first.score > 2 * default.THRESHOLD > 2 * second.score


def test_each_size_gives_one_point_on_the_object():
    frame = scenes.ground((1200, 1500), seed=3)
    planted = {3: (200, 1100), 9: (700, 0), 30: (900, 900), 120: (300, 400)}
    for (size, (top, left)), colour in zip(planted.items(), scenes.JACKETS[:3] + [(20, 190, 220)]):
        frame[top : top + size, left : left + size] = colour
    found = best(frame, 20)
    for size, (top, left) in planted.items():
        near = [item for item in found if -3 <= item.row - top < size + 3 and -3 <= item.column - left < size + 3]
        assert len(near) == 1 and near[0] in found[:4]
        assert 0.6 * size <= near[0].length <= 1.5 * size + 4


def test_target_size_favours_that_size():
    frame = scenes.ground((500, 500))
    frame[100:103, 100:103] = frame[300:340, 300:340] = (200, 60, 60)
    assert best(frame, target_size=3)[0].row < 110 < 300 < best(frame, target_size=40)[0].row


@pytest.mark.parametrize(
    "make",
    [
        lambda: scenes.ground((500, 600), 5),
        lambda: scenes.ground((500, 600), 6)[..., 1],
        lambda: scenes.cube((200, 200))[0],
    ],
)
def test_a_scene_without_targets_stays_below_the_threshold(make):
    assert np.mean(find_anomalies(Image.from_array(make())) >= default.THRESHOLD) < 3e-4


@pytest.mark.parametrize("bands", [1, 3, 30])
def test_a_spot_on_a_flawless_background_is_found(bands):
    flat = np.full((400, 400, bands), 40, np.uint8)
    flat[123, 234] = 100 + 3 * np.arange(bands)
    for detect in (find_anomalies, rx, kde, ikde, lambda image: kknn.kknn(image).scores):
        image = Image.from_array(flat)
        top = find_objects(detect(image), image.positions)[0]
        assert abs(top.row - 123) <= 1 and abs(top.column - 234) <= 1


@pytest.mark.parametrize("shape", [(1, 2), (1, 50), (50, 1), (3, 3), (9, 200)])
def test_tiny_images_get_finite_scores(shape):
    image = Image.from_array(np.random.default_rng(0).integers(0, 255, (*shape, 3), np.uint8))
    for detect in METHODS.values():
        assert np.isfinite(detect(image, Job())).all()


METHODS = {
    "default": lambda image, job: find_anomalies(image, job=job),
    "kde": lambda image, job: kde(image, job=job),
    "exact kde": lambda image, job: kde(image, bandwidth=12, job=job),
    "ikde": lambda image, job: ikde(image, job=job),
    "rx": lambda image, job: rx(image, window=15, job=job),
    "kknn": lambda image, job: kknn.kknn(image, job=job).scores,
    "fcoc": lambda image, job: fit_image(image, Settings("fcoc", 2), job=job).model.label_image(image, job=job).labels,
}


def holed():
    frame = np.ma.array(scenes.with_people(scenes.ground((230, 330)), PLACES))
    frame[100:140, 50:120] = np.ma.masked
    return frame


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=4)
@given(st.integers(20, 200), st.integers(1, 4))
def test_tiles_and_threads_change_nothing(method, tile, threads):
    image, job = Image.from_array(holed()), Job(threads=threads, tile=tile)
    whole, tiled = METHODS[method](image, Job(threads=1)), METHODS[method](image, job)
    np.testing.assert_allclose(tiled, whole, rtol=2e-4, atol=2e-4)
    if method != "fcoc":
        first, second = ([(o.row, o.column) for o in find_objects(whole, image.positions, job=j)] for j in (Job(), job))
        assert first == second


@pytest.mark.parametrize("method", METHODS)
def test_planes_on_disk_change_nothing(method, monkeypatch):
    image = Image.from_array(holed())
    expected = METHODS[method](image, Job())
    monkeypatch.setattr(planes, "MEMORY_BYTES", 100)
    monkeypatch.setattr(planes, "SHARED_BYTES", 0)
    found = METHODS[method](image, Job())
    assert isinstance(found, planes.DiskPlane)
    np.testing.assert_array_equal(found[:], expected)


@given(st.integers(0, 999), st.floats(0.01, 100), st.floats(-100, 100))
def test_objects_do_not_depend_on_the_scores_units(seed, gain, offset):
    scores = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(60, 70)), 2) * 100
    positions = Image.from_array(scores).positions
    plain, scaled = (
        find_objects(np.float32(values), positions, limit=5) for values in (scores, scores * gain + offset)
    )
    assert [o.box for o in plain] == [o.box for o in scaled]
    assert plain[0].score == np.float32(scores.max())


def test_a_plateau_is_one_object_and_a_deep_valley_parts_two():
    scores = np.zeros((100, 200), np.float32)
    scores[10:20, 10:40], scores[50, 50:53], scores[80, 50:53] = 9, (8, 1, 7), (6, 5, 5.5)
    found = find_objects(scores, Image.from_array(scores).positions)
    assert [(o.score, o.pixels) for o in found] == [(9, 300), (8, 1), (7, 1), (6, 3)]
    assert (found[0].length, found[0].width) == pytest.approx((30, 10))


def test_doubling_a_row_equals_opencvs_enlargement():
    half, line = np.random.default_rng(0).random((5, 7), np.float32), np.empty(14, np.float32)
    for row, expected in enumerate(pyramid.enlarge(half, Window(0, 0, 10, 14), 2)):
        pyramid.double_row(half, row, np.empty(9, np.float32), line)
        np.testing.assert_allclose(line, expected, atol=1e-6)


def test_grey_with_a_faint_noisy_tint_is_searched_as_grey():
    random = np.random.default_rng(0)
    sky = 120 + 25 * scenes.texture((240, 320), 60, random) + random.normal(0, 1, (240, 320))
    sky[100:103, 200:203] += 25
    tinted = sky[..., None] + (scenes.texture((240, 320), 4, random) > 1.8)[..., None] * [2, 0, -2]
    top = best(np.uint8(tinted))[0]
    assert (top.row, top.column) == pytest.approx((101, 201), abs=1)


def test_the_levels_fuse_as_the_root_of_their_summed_squares():
    random, floor, weight = np.random.default_rng(0), np.float32(0.1), np.float32(0.7)
    shapes = [(40, 56), (20, 28), (10, 14)]
    contrasts, rarities = ([random.uniform(0.5, 2, shape).astype("f4") for shape in shapes] for _ in range(2))
    gains = [random.uniform(0.5, 2, Window.whole(shape).reduced(4).shape).astype("f4") for shape in shapes]

    def doubled(plane, shape):
        return ndimage.zoom(plane, 2, order=1, mode="nearest", grid_mode=True)[: shape[0], : shape[1]]

    expected = np.zeros((5, 7))
    for depth in (2, 1, 0):
        shape = shapes[depth]
        half_gain = doubled(gains[depth], (shape[0] // 2, shape[1] // 2))
        scale = doubled(half_gain, shape) * rarities[depth] if depth else doubled(half_gain * rarities[1], shape)
        expected = ((contrasts[depth] + floor) * weight * scale) ** 2 + doubled(expected, shape)
    levels = [default._Level(*parts) for parts in zip(contrasts, gains, [None, *rarities[1:]])]
    found = None
    for depth in (2, 1, 0):
        found = default._evidence(levels, depth, default._Calibration(floor, gains[depth], weight), found, Job(tile=12))
    np.testing.assert_allclose(found, np.sqrt(expected), rtol=1e-5)


@pytest.mark.parametrize("k", [1, 3])
@pytest.mark.parametrize("sign", [1, -1])
def test_guard_rings_equal_their_definition(sign, k):
    grey = np.random.default_rng(k).normal(0, 3, (36, 41)).astype("f4")
    grey[10:13, 20:24] += 40 * sign
    grey[25, 5] = np.nan
    image = Image.from_array(grey)

    def gaussian(plane, sigma):
        half = pyramid.blur_halo(sigma)
        sums = (
            ndimage.gaussian_filter(each, sigma, mode="constant", truncate=half / sigma)
            for each in (np.nan_to_num(plane), 1.0 * (plane == plane))
        )
        return np.divide(*sums) + 0 * plane

    def local_mean(plane, half):
        return naive.per_pixel(
            plane, lambda y, x: np.nanmean(plane[max(y - half, 0) : y + half + 1, max(x - half, 0) : x + half + 1])
        )

    def excess(offsets):
        return naive.per_pixel(
            smooth, lambda y, x: max(smooth[y, x] - np.sort(naive.neighbours(smooth, y, x, offsets))[-k:].mean(), 0)
        )

    smooth = sign * gaussian(grey, 0.7)
    above, detail = (
        np.array([excess(rings.ring_offsets((r,), n)) for r, n in spots.RINGS.items()]),
        grey - sign * smooth,
    )
    measured = spots.measure(image, lambda window: image.floats(window)[0], (sign,), 1, k, Job(tile=16))
    np.testing.assert_allclose(measured, [sign * above.max(axis=0), above.mean(axis=0), detail], atol=1e-3)
    clips = 1.8 * gather(measured, *image.positions).std(axis=1)
    clutters = [
        floor + np.sqrt(local_mean(np.minimum(plane**2, clip**2), 24))
        for floor, plane, clip in zip((0.1, 0.3), measured[1:], clips[1:])
    ]
    sharpness = np.minimum(np.sqrt(gaussian(detail**2, 1.5)), above.max(axis=0)) + 0.3
    border = ndimage.uniform_filter(1.0 * (grey == grey), 17, mode="constant") ** 0.8
    expected = np.sqrt(above.max(axis=0) * sharpness / np.prod(clutters, axis=0)) * border
    np.testing.assert_allclose(spots.score(image, measured, 1, Job(tile=16)), expected, atol=2e-2)


def test_kknn_finds_a_wide_aircraft_and_passes_the_end_of_a_mast():
    sky = np.random.default_rng(0).normal(100, 1.5, (200, 240))
    sky[90:, 60:62] += 70
    sky[50:53, 150:168] += 25
    sky[45:58, 157:160] += 25
    scores = kknn.kknn(Image.from_array(sky)).scores
    assert scores[45:58, 150:168].max() > max(kknn.THRESHOLD, 2 * scores[80:, 50:70].max())


@pytest.mark.parametrize("kernel", kknn.KERNELS)
def test_the_published_kknn_predicts_a_small_target_away_only_in_a_small_window(kernel):
    sky = np.full((40, 40), 100.0) + np.random.default_rng(0).normal(0, 0.1, (40, 40))
    sky[19:22, 19:22] = 200
    narrow, wide = (
        kknn.kknn(
            Image.from_array(sky), method="kknn", kernel=kernel, sigma=1e4, window=side, k=side * side - 1
        ).residual[20, 20]
        for side in (3, 9)
    )
    assert abs(narrow) < 1 and wide > 50


def test_ikde_neither_blurs_nor_passes_over_a_cubes_small_targets():
    cube = scenes.cube((120, 120), 40)[0]
    places = np.random.default_rng(0).integers(5, 115, (2, 8))
    cube[tuple(places)] = cube[tuple(places)] * 0.8 + np.linspace(0, 1500, 40)
    scores = ikde(Image.from_array(cube))
    assert scores[tuple(places)].min() > np.percentile(scores, 99)
