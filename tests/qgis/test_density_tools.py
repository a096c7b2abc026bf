import emulate
import numpy as np
import pytest
from qgis.core import QgsProcessingFeedback

from anomaly_toolbox.engine import device
from dev import host, scenes


def test_the_gp_tools_give_ikdes_result(new):
    source = scenes.save(new(), scenes.cube(bands=6)[0])
    first, *others = (
        scenes.read(host.run(tool, INPUT=source, BANDWIDTH=500, OUTPUT=new())["OUTPUT"])
        for tool in ("ikde", "gpkdt", "gpmc", "gppc")
    )
    for other in others:
        np.testing.assert_allclose(other, first, atol=1e-4)


@pytest.mark.parametrize(
    "tool, parameters, on_gpu",
    [
        ("kde", {"BANDWIDTH": 500}, False),
        ("kde", {"BANDWIDTH": 500, "GPU": True}, True),
        ("gppc", {"BANDWIDTH": 500}, True),
        ("mhfcoc", {"CLUSTERS": 3}, False),
        ("mhfcoc", {"CLUSTERS": 3, "GPU": True}, True),
    ],
)
def test_the_log_says_which_device_ran(tool, parameters, on_gpu, new, monkeypatch):
    monkeypatch.setattr(device, "find_cupy", emulate.cupy_on_the_host)
    feedback = QgsProcessingFeedback()
    host.run(tool, feedback, INPUT=scenes.save(new(), scenes.cube((30, 30), 6)[0]), OUTPUT=new(), **parameters)
    assert ("on the GPU: an emulation" if on_gpu else "on the processor") in feedback.textLog()
