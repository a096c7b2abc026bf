from pathlib import Path

import numpy as np
import pytest
from qgis.core import QgsProcessingException, QgsRasterLayer
from samples import FIXTURES, agreement

from anomaly_toolbox.engine.cluster import METHODS
from dev import host, scenes


def legend(path):
    layer = QgsRasterLayer(path)
    return [entry.label for entry in layer.renderer().classes()]


@pytest.mark.parametrize("method", METHODS)
def test_raster_tools_write_every_output(method, new):
    cube, classes = scenes.cube()
    source = scenes.save(new(), cube)
    wanted = {
        "MEMBERSHIPS": ".tif",
        "UNCERTAINTY": ".tif",
        "CENTRES": ".csv",
        "WEIGHTS": ".gpkg",
        "KEPT": ".csv",
        "MODEL": ".json",
        "REPORT": ".html",
    }
    results = host.run(method, INPUT=source, OUTPUT=new(), **{name: new(ending) for name, ending in wanted.items()})
    labels, shares = scenes.read(results["OUTPUT"]), scenes.read(results["MEMBERSHIPS"])
    assert results["CLUSTER_COUNT"] == 4 and agreement(labels, classes) > 0.99
    assert (shares.argmax(axis=2) + 1 == labels).all() and np.allclose(shares.sum(axis=2), 1, atol=1e-4)
    assert float(scenes.features(results["CENTRES"])[0]["band 3"]) == pytest.approx(
        cube[labels == 1, 2].mean(), rel=0.01
    )
    assert len(legend(results["OUTPUT"])) == 4 and "SACT" in Path(results["REPORT"]).read_text()
    assert method[:2] != "fr" or len(scenes.features(results["KEPT"])) == results["KEPT_COUNT"] == 6
    np.testing.assert_array_equal(
        scenes.read(host.run("applyclusters", INPUT=source, MODEL=results["MODEL"], OUTPUT=new())["OUTPUT"]), labels
    )
    scored = host.run(
        "clustervalidity",
        INPUT=source,
        LABELS=results["OUTPUT"],
        MEMBERSHIPS=results["MEMBERSHIPS"],
        TRUTH=scenes.save(new(), np.uint8(classes)),
    )
    assert scored["ARI"] == pytest.approx(agreement(labels, classes)) and scored["SILHOUETTE"] > 0.7


@pytest.mark.parametrize("version", [1, 2])
def test_a_model_of_each_format_still_labels_merges_and_refuses(version, new):
    cube, classes = scenes.cube(bands=5, seed=2)
    source, model = scenes.save(new(), cube), FIXTURES / f"clusters-{version}.json"
    labels = scenes.read(host.run("applyclusters", INPUT=source, MODEL=model, OUTPUT=new())["OUTPUT"])
    assert agreement(labels, classes) > 0.99
    edited = host.run("editclusters", INPUT=model, MERGE="1+3", NAMES="3=Forest, old; 4=<b>Water", OUTPUT=new(".json"))[
        "OUTPUT"
    ]
    results = host.run("applyclusters", INPUT=source, MODEL=edited, OUTPUT=new(), REPORT=new(".html"))
    np.testing.assert_array_equal(scenes.read(results["OUTPUT"]), np.array([0, 1, 2, 1, 3])[labels])
    assert legend(results["OUTPUT"]) == [
        "Forest, old",
        "2",
        "<b>Water",
    ]
    assert "<b>" not in Path(results["REPORT"]).read_text()
    for other, message in ((cube[..., :4], "5 bands"), (np.float32(cube / 10000), "other units")):
        with pytest.raises(QgsProcessingException, match=message):
            host.run("applyclusters", INPUT=scenes.save(new(), other), MODEL=model, OUTPUT=new())
