import hashlib
import json

import cv2
import numpy as np
import pytest
from scipy import ndimage, signal
from sklearn.linear_model import LogisticRegression

import anomaly_toolbox as at
from anomaly_toolbox.engine.flight import candidates
from anomaly_toolbox.engine.people import chips, classifiers, colours, descriptor, figures, network, weights
from dev import drone, scenes


def random_tensors(channels=(64, 64, 64)):
    random, tensors = np.random.default_rng(0), {}

    def add(name, norm, outputs, inputs, size):
        tensors[f"{name}.weight"] = random.normal(0, (inputs * size * size) ** -0.5, (outputs, inputs, size, size))
        tensors.update({f"{norm}.{part}": random.uniform(0.5, 1.5, outputs) for part in ("weight", "running_var")})
        tensors.update({f"{norm}.{part}": random.normal(0, 0.2, outputs) for part in ("bias", "running_mean")})

    add("conv1", "bn1", 64, 3, 7)
    for stage, block in np.ndindex(len(channels), 2):
        name = f"layer{stage + 1}.{block}"
        for number in (1, 2):
            add(f"{name}.conv{number}", f"{name}.bn{number}", 64, 64, 3)
        if stage and not block:
            add(f"{name}.downsample.0", f"{name}.downsample.1", 64, 64, 1)
    return {name: np.float32(values) for name, values in tensors.items()}


def plain_resnet(tensors, chip):
    def layer(x, name, norm, stride=1):
        kernels = tensors[f"{name}.weight"]
        padded = np.pad(x, [(0, 0), *[(kernels.shape[2] // 2,) * 2] * 2])
        y = np.array([signal.correlate(padded, kernel, "valid")[0, ::stride, ::stride] for kernel in kernels])
        mean, variance, gain, bias = (
            tensors[f"{norm}.{n}"][:, None, None] for n in ("running_mean", "running_var", "weight", "bias")
        )
        return (y - mean) / np.sqrt(variance + 1e-5) * gain + bias

    x = ((chip / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225)).transpose(2, 0, 1)
    x = ndimage.maximum_filter(layer(x, "conv1", "bn1", 2).clip(0), (1, 3, 3), mode="constant")[:, ::2, ::2]
    for stage, block in np.ndindex(3, 2):
        name, stride = f"layer{stage + 1}.{block}", 2 if stage and not block else 1
        inner = layer(layer(x, f"{name}.conv1", f"{name}.bn1", stride).clip(0), f"{name}.conv2", f"{name}.bn2")
        x = (inner + (x if stride == 1 else layer(x, f"{name}.downsample.0", f"{name}.downsample.1", 2))).clip(0)
        if block:
            yield x.transpose(1, 2, 0)


def test_the_network_equals_a_plain_resnet():
    tensors, batch = random_tensors(), np.random.default_rng(1).integers(0, 256, (3, 32, 32, 3), np.uint8)
    for found, expected in zip(network.Network(tensors).activations(batch), plain_resnet(tensors, batch[2])):
        np.testing.assert_allclose(found[2], expected, atol=2e-3)


REAL = weights.network_path()


@pytest.mark.skipif(not REAL.is_file(), reason="the pretrained network is not installed")
def test_the_pretrained_network_gives_its_reference_outputs():
    row, column, band = np.indices((64, 64, 3))
    outputs = network.Network(weights.read_tensors(REAL.read_bytes()), 4).activations(
        np.uint8((3 * row + 5 * column + 80 * band) % 256)[None]
    )
    assert [each.mean() for each in outputs] == pytest.approx([2.8308, 1.7648, 1.2023, 0.1064], abs=2e-4)


@pytest.fixture
def network_file(tmp_path, monkeypatch):
    """Random weights stand in for the published ones."""
    header, data = {}, b""
    for name, values in random_tensors().items():
        header[name] = {"dtype": "F32", "shape": values.shape, "data_offsets": [len(data), len(data) + values.nbytes]}
        data += values.tobytes()
    text = json.dumps(header).encode()
    (path := tmp_path / "model.safetensors").write_bytes(len(text).to_bytes(8, "little") + text + data)
    monkeypatch.setattr(weights, "SHA256", hashlib.sha256(path.read_bytes()).hexdigest())
    monkeypatch.setattr(weights, "URL", path.as_uri())
    return path


def test_the_network_is_installed_whole_or_not_at_all(network_file, new):
    (cut := new(".safetensors")).write_bytes(network_file.read_bytes()[:-9])
    for file, cause in ((cut, "damaged"), (new(".missing"), "Cannot get the network")):
        with pytest.raises(at.ToolError, match=cause):
            at.install_network(file)
    assert weights.installed_network() is None
    assert at.install_network().read_bytes() == network_file.read_bytes()
    weights.network_path().write_bytes(cut.read_bytes())
    with pytest.raises(at.ToolError, match=r"is damaged. Install it again"):
        weights.installed_network()


@pytest.fixture
def town(card):
    """Frames with 14 gaudy boxes each, and one person."""
    random, people = np.random.default_rng(0), {}
    for number in range(4):
        frame = scenes.ground((600, 800), number)
        for x, y in random.integers(30, (740, 550), (14, 2)).tolist():
            cv2.rectangle(frame, (x, y), (x + 34, y + 16), random.integers(0, 256, 3).tolist(), -1)
        people[f"{number}.jpg"] = figures.draw_people(frame, 1, figures.View(20, -45, False), random)
        drone.save(card / f"{number}.jpg", frame, east=100 * number, height=20, pitch=-46)
    return people


def ranks_of(people, hits):
    return sorted(
        next((hit.rank for hit in hits if hit.path == name and box.grown(3).holds(hit.py, hit.px)), 999)
        for name, boxes in people.items()
        for box in boxes
    )


@pytest.mark.parametrize("with_network", [False, True])
def test_people_come_sooner_and_odd_things_keep_every_fourth_place(with_network, town, card, network_file):
    notes = []
    if with_network:
        at.install_network(network_file)
    first = at.search_flight(card, job=at.Job(on_note=notes.append)).detections
    plain = at.search_flight(card, look_for="anything").detections
    gain = 1 if with_network else 1.5  # its weights are random
    assert gain * np.median(ranks_of(town, first)) < np.median(ranks_of(town, plain))
    assert all((odd.path, odd.px) in [(hit.path, hit.px) for hit in first[: 4 * odd.rank]] for odd in plain[:10])
    assert any("installnetwork" in note for note in notes) != with_network
    for path in card.iterdir():
        path.touch()
    again = at.search_flight(card, job=at.Job(threads=1)).detections
    assert [(hit.path, hit.px, hit.person) for hit in again] == [(hit.path, hit.px, hit.person) for hit in first]


@pytest.mark.parametrize("jacket", [(50, 62, 112), (22, 30, 62)], ids=["sun", "shade"])
@pytest.mark.parametrize("told", ["navy trousers, Blue jacket", "#1e3cb4"])
def test_a_told_colour_promotes_and_hides_nothing(jacket, told, card):
    frame = scenes.with_people(scenes.ground((600, 800)), [(100, 100), (-9, -9), (100, 300), (100, 500)], size=4)
    path = drone.save(card / "a.jpg", cv2.circle(frame, (400, 300), 4, jacket, -1))
    plain, favoured = (np.asarray(at.find_anomalies(path, colours=each)) for each in ((), told))
    assert (
        (favoured >= plain).all()
        and favoured[300, 400] > 2.5 * plain[300, 400]
        and favoured[100, 100] == plain[100, 100]
    )
    hits = at.search_flight(path, colours=told, look_for="anything").detections
    assert (hits[1].px, hits[1].py) == pytest.approx((400, 300), abs=2) and {hit.py // 20 for hit in hits[:6]} >= {5}


def test_an_unknown_colour_is_refused_with_the_names():
    with pytest.raises(at.ToolError, match=r"'puce hat' names no colour.*red, orange"):
        colours.parse_colours("red, puce hat")


def test_chips_are_bilinear_samples_mirrored_at_the_edges():
    picture = np.random.default_rng(0).integers(0, 256, (3, 50, 60), np.uint8)
    x, y = np.array([30.3, 4.0]), np.array([20.0, 47.5])
    found, steps = chips.cut_chips(picture, x, y, np.array([15, 15.0]), 24), 33 * ((np.arange(24) + 0.5) / 24 - 0.5)
    for chip, column, row in zip(found, x, y):
        places = np.meshgrid(row - 0.5 + steps, column - 0.5 + steps, indexing="ij")
        expected = np.dstack([ndimage.map_coordinates(band * 1.0, places, order=1, mode="mirror") for band in picture])
        np.testing.assert_allclose(chip, expected, atol=0.8)


def test_the_descriptors_cells_equal_their_definition():
    chip = np.random.default_rng(0).integers(0, 256, (24, 24, 3), np.uint8)
    r, g, b = np.sqrt(chip / 255 + 0.01).transpose(2, 0, 1)
    planes = np.pad([(r + g + b) / 3, 2 * (r - g), r + g - 2 * b], ((0, 0), (1, 1), (1, 1)), "edge")
    cells, borders = descriptor.cell_means(chip[None])
    rim = np.mean([planes[:, 0], planes[:, -1], planes[:, :, 0], planes[:, :, -1]], axis=(0, 2))
    difference, (down, across) = (
        planes[:, 1:-1, 1:-1] - rim[:, None, None],
        np.array(np.gradient(planes, axis=(1, 2)))[..., 1:-1, 1:-1],
    )
    slope, twice = np.sqrt((down**2 + across**2).sum(axis=0)), ((across + 1j * down) ** 2).sum(axis=0)
    four = twice**2 / slope**3
    maps = [
        *difference,
        *difference**2,
        np.linalg.norm(difference, axis=0),
        slope,
        twice.real / slope,
        twice.imag / slope,
        four.real,
        four.imag,
    ]
    np.testing.assert_allclose(borders[0], rim, atol=1e-5)
    np.testing.assert_allclose(cells[0], np.reshape(maps, (12, 8, 3, 8, 3)).mean(axis=(2, 4)), atol=1e-3)


def test_logistic_regression_equals_scikit_learns():
    x = np.float32(np.random.default_rng(0).normal(size=(300, 5)))
    x[:60] += 0.7
    padded, is_positive = np.hstack([x, np.ones((300, 1))]), np.arange(300) < 60
    theirs = LogisticRegression(C=1 / 0.05, fit_intercept=False, tol=1e-8).fit(
        padded, is_positive, np.where(is_positive, 0.5 / 60, 0.5 / 240)
    )
    np.testing.assert_allclose(
        classifiers.logistic(x[:60], x[60:], 0.05)(x), theirs.decision_function(padded), atol=2e-3
    )


def test_a_peaks_extent_is_its_longest_and_shortest_chord():
    scores = np.ones((40, 40), "f4")
    scores[18:23, 10:31] = 9
    assert candidates.ray_extents(scores, np.array([20]), np.array([20])).tolist() == [[21, 5]]
