"""The plugin as it is shipped and installed."""

import configparser
import os
import re
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from samples import PLACES

from anomaly_toolbox.anomaly_provider.plugin import use_language
from anomaly_toolbox.engine import __version__
from dev import PACKAGE, ROOT, host, package, reference, scenes, translations

MODELS = ROOT / "anomaly_provider" / "models"


def python(code, *paths, cwd=None):
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join([*map(str, paths), os.environ.get("PYTHONPATH", "")]).rstrip(os.pathsep),
    }
    return subprocess.run(
        [sys.executable, "-c", code], env=environment, cwd=cwd, capture_output=True, text=True, check=True
    ).stdout


def test_every_tool_and_parameter_has_help_and_a_plain_dialog():
    for tool in host.tools():
        assert (
            re.match("Choose this|Start here", tool.shortHelpString())
            and tool.group()
            and os.path.exists(tool.svgIconPath())
        )
        assert all(parameter.help() for parameter in tool.parameterDefinitions())
        plain = [
            p for p in tool.parameterDefinitions() if not p.isDestination() and not p.flags() & p.Flag.FlagAdvanced
        ]
        assert len(plain) <= 5, tool.name()


def test_the_tool_reference_is_current():
    assert (ROOT / "docs" / "tools.md").read_text(encoding="utf-8") == reference.page(), "run: make docs"


def test_loading_imports_no_numerics_and_the_engine_no_qgis():
    loaded = python(
        "import os, sys; from dev import host; host.tools(); print(*sys.modules, flush=True); os._exit(0)", ROOT
    ).split()
    assert not {"numba", "cv2", "scipy"} & set(loaded)
    assert not [
        path
        for path in (ROOT / "engine").rglob("*.py")
        if re.search(r"import.*(qgis|Qt)|from qgis", path.read_text(encoding="utf-8").split('"""', 2)[2])
    ]


@pytest.mark.parametrize("module, error, name", [("numba", "SystemError", "numba"), ("cv2", "ImportError", "opencv")])
def test_with_a_broken_package_tools_are_listed_and_say_what_to_install(module, error, name, tmp_path, source, new):
    (tmp_path / f"{module}.py").write_text(f"raise {error}('broken')")
    command = host.Command(tmp_path / "qgis", python_path=str(tmp_path))
    assert "anomaly:findanomalies" in command("list").stdout
    with pytest.raises(RuntimeError, match=f"install.*{name}"):
        command.run("findanomalies", INPUT=source, OUTPUT=new())


def test_the_zip_meets_the_repositorys_rules_and_runs_elsewhere(tmp_path, source, new):
    with zipfile.ZipFile(package.build(tmp_path / "plugin.zip")) as archive:
        names = archive.namelist()
        archive.extractall(tmp_path / "plugins")
    assert all(name.startswith(f"{PACKAGE}/") and not re.search(r"/\.|\.pyc$|/tests/", name) for name in names)
    assert {
        f"{PACKAGE}/{name}" for name in ("LICENSE", "__init__.py", "i18n/anomaly_vi.qm", "i18n/anomaly_zh.qm")
    } <= set(names)
    metadata = configparser.ConfigParser()
    metadata.read(tmp_path / "plugins" / PACKAGE / "metadata.txt")
    assert {
        "name",
        "qgisminimumversion",
        "description",
        "about",
        "author",
        "email",
        "repository",
        "tracker",
        "homepage",
    } <= set(metadata["general"])
    assert metadata["general"]["version"] == __version__
    results = host.Command(tmp_path, tmp_path / "plugins").run(
        "findanomalies", INPUT=source, OUTPUT=new(), DETECTIONS=new(".gpkg")
    )
    assert np.ravel(
        sorted((row["py"], row["px"]) for row in scenes.features(results["DETECTIONS"])[:2])
    ) == pytest.approx(np.ravel(PLACES), abs=1)


def test_the_wheel_runs_the_documented_examples_without_qgis(tmp_path, scene):
    subprocess.run([sys.executable, "-m", "build", "-o", tmp_path, ROOT], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    scenes.save(tmp_path / "scene.tif", scene)
    (tmp_path / "card").mkdir()
    scenes.save(tmp_path / "card" / "a.tif", scene)
    examples = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.S))
    printed = python("import sys; sys.modules['qgis'] = None\n" + examples, tmp_path / "site", cwd=tmp_path)
    assert re.match("1(19|2[01]) (199|20[01]) ", printed) and (tmp_path / "scores.tif").exists()
    assert (tmp_path / "site" / PACKAGE / "engine" / "density" / "sums.cu").exists()


@pytest.mark.parametrize("language", translations.LANGUAGES)
def test_translations_are_complete_and_load(language, new):
    known = translations.load(language)
    for text in translations.sources():
        assert known.get(text) and sorted(re.findall(r"{.*?}", text)) == sorted(re.findall(r"{.*?}", known[text])), text
    use_language(translations.LANGUAGES[language])
    try:
        assert (
            next(tool for tool in host.tools() if tool.name() == "findanomalies").displayName()
            == known["Find anomalies"]
        )
        with pytest.raises(Exception, match=known["All valid pixels have the same value, so nothing stands out."]):
            host.run("rx", INPUT=scenes.save(new(), np.ones((9, 9), np.uint8)), OUTPUT=new())
    finally:
        use_language("en")


def test_the_model_that_detects_outlines_and_evaluates(command, source, new):
    truth = scenes.save_shapes(
        new(".gpkg"), [scenes.box(row - 2, column - 2, row + 3, column + 3) for row, column in PLACES]
    )
    wanted = {"detect:scores": new(), "outline:outlines": new(".gpkg"), "evaluate:report": new(".html")}
    command.run(MODELS / "detect_outline_evaluate.model3", image=source, truth=truth, **wanted)
    assert scenes.features(wanted["outline:outlines"])[0]["area"] > 0.3
    assert "Area under the ROC curve</td><td>0.99" in wanted["evaluate:report"].read_text().replace(
        "<td>1<", "<td>0.99<"
    )


def test_the_model_that_counts_clusters_and_validates(command, new):
    wanted = {"cluster:clusters": new(), "cluster:bands": new(".csv"), "validate:report": new(".html")}
    command.run(MODELS / "count_cluster_validate.model3", image=scenes.save(new(), scenes.cube()[0]), **wanted)
    assert scenes.read(wanted["cluster:clusters"]).max() == 4 and "Silhouette" in wanted["validate:report"].read_text()


def test_the_model_that_finds_more_like_the_best_hit(command, new):
    frame = scenes.ground()
    frame[50:60, 50:60] = frame[200:210, 300:310] = scenes.JACKETS[0]
    wanted = {"detect:best": new(".gpkg"), "similar:matches": new(".gpkg")}
    command.run(MODELS / "detect_find_similar.model3", image=scenes.save(new(), frame), **wanted)
    assert sorted(scenes.features(path)[0]["px"] for path in wanted.values()) == pytest.approx([55, 305], abs=3)
