"""Each optional parameter, set through Processing, does what its help says."""

import pytest
from PIL import Image


def test_a_focal_length_without_its_film_equivalent_comes_from_the_sensor(tmp_path):
    from anomaly_toolbox.engine.flight.camera import read_camera

    exif = Image.Exif()
    exif[0x8769] = {0x920A: 8.8, 0xA20E: 4000.0, 0xA210: 3, 0xA002: 5280, 0xA003: 3960}  # 400 pixels a millimetre
    Image.new("RGB", (528, 396)).save(path := tmp_path / "a.jpg", exif=exif)
    assert read_camera(path, (528, 396), "", {}).focal == pytest.approx(352)
