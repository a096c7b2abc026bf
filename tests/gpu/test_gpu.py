"""The GPU code, on a real card where there is one, and always on an emulation. These need neither QGIS nor GDAL."""

import shutil
import subprocess

import emulate
import naive
import numpy as np
import pytest
from density_forms import FORMS, pixels

from anomaly_toolbox.engine import device
from anomaly_toolbox.engine.cluster import Settings, fit_table, rules
from anomaly_toolbox.engine.density import KERNELS, estimate, gpu, kde
from anomaly_toolbox.engine.image import Image
from anomaly_toolbox.engine.job import Job


@pytest.fixture(autouse=True)
def plain_host():
    """The shared one needs GDAL."""


@pytest.fixture(params=["emulated", "real"])
def card(request, monkeypatch):
    if request.param == "emulated":
        monkeypatch.setattr(device, "find_cupy", emulate.cupy_on_the_host)
    elif not device.find_cupy():
        pytest.skip("no GPU")


def notes_of(function, *arguments, **options):
    notes = []
    function(*arguments, **options, job=Job(on_note=notes.append))
    return " ".join(notes)


@pytest.mark.parametrize(
    "form, kernel", list(zip(["bytes of 6", "40 bands", "floats of 4", "doubles of 2"] * 2, KERNELS))
)
def test_the_cuda_kernel_equals_the_definition(form, kernel, card, monkeypatch):
    monkeypatch.delattr(estimate, "kernel_sums")
    *kind, bandwidth = FORMS[form]
    values = pixels(*kind)
    found = kde(Image.from_array(values), kernel=kernel, bandwidth=bandwidth, gpu=True)
    np.testing.assert_allclose(found, naive.kde(values, kernel, bandwidth), atol=3e-4)


@pytest.mark.parametrize("kernel", ["hypercube", "quartic"])
@pytest.mark.parametrize("masked, references", [(False, 0), (True, 0), (True, 500)])
def test_the_cuda_kernel_equals_the_processor_on_many_twigs(kernel, masked, references, card, monkeypatch):
    monkeypatch.setattr(gpu, "WARPS", 1)  # so that three twigs are shared among blocks
    image = Image.from_array(pixels(4, np.uint16, 100, shape=(56, 48)))
    asked = np.random.default_rng(0).random(image.shape) < (0.1 if masked else 1)
    options = {"kernel": kernel, "bandwidth": 150, "references": references, "where": asked if masked else None}
    np.testing.assert_allclose(kde(image, gpu=True, **options)[asked], kde(image, **options)[asked], atol=1e-4)


@pytest.mark.skipif(not shutil.which("nvcc"), reason="no CUDA compiler")
@pytest.mark.parametrize("dtype", gpu.C_TYPES)
def test_the_cuda_kernel_compiles(dtype, tmp_path):
    (tmp_path / "sums.cu").write_text(gpu.source(np.dtype(dtype), 43, KERNELS["cosine"]))
    subprocess.run(["nvcc", "--ptx", "sums.cu"], cwd=tmp_path, check=True)
    assert ".entry smooth_sums" in (tmp_path / "sums.ptx").read_text()


@pytest.mark.parametrize("features", [6, 40])
def test_the_swarms_array_formulas_part_a_table_as_its_kernels_do(features, card, monkeypatch):
    random = np.random.default_rng(0)
    table = random.uniform(0, 9, (5, features)).repeat(60, axis=0) + random.normal(size=(300, features))
    expected = fit_table(table, Settings("mhfcoc", 5)).model.label_table(table).labels
    monkeypatch.setattr(rules, "_has_kernel", lambda _: False)  # the emulation's arrays are NumPy's
    found = fit_table(table, Settings("mhfcoc", 5), gpu=True).model.label_table(table).labels
    assert len(set(zip(found, expected))) == len(set(expected)) == 5


def test_a_gpu_runs_only_when_asked_for_and_the_log_names_the_device(card):
    floats, photo = (Image.from_array(pixels(*FORMS[form][:3])) for form in ("floats of 4", "lattice of 3"))
    table, swarm = pixels(4, float, 1)[8:].reshape(-1, 4), Settings("mhfcoc", 3)
    for asked, device_name in ((True, "on the GPU: "), (False, "on the processor")):
        assert device_name in notes_of(kde, floats, bandwidth=1, gpu=asked)
        assert device_name in notes_of(fit_table, table, swarm, gpu=asked)
    assert "on the processor" in notes_of(kde, photo, bandwidth=10, gpu=True)


def test_without_a_gpu_the_processor_takes_over(monkeypatch):
    monkeypatch.setattr(device, "find_cupy", lambda: None)
    notes = notes_of(kde, Image.from_array(pixels(4, np.float32, 1)), bandwidth=1, gpu=True)
    assert "No GPU" in notes and "Computed on the processor" in notes
