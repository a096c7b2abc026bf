"""Tables as people save them, in the clustering and similarity tools."""

import json

import pytest
from osgeo import gdal
from qgis.core import QgsProcessingException, QgsProcessingFeedback, QgsVectorLayer
from samples import agreement

from dev import host, scenes

HEADER = "id,cover,depth,slope"


ROWS = [f"{n + 1},{['crop', 'rock', 'wood'][n % 3]},{n % 3 * 40 + n / 8},{n % 3 * 9 + n % 5}.5" for n in range(30)]


CLEAN = "\n".join([HEADER, *ROWS]) + "\n"


VARIANTS = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "empty rows": CLEAN.replace("\n7,", "\n,,,\n\n7,") + ",,,\n",
    "spaces": CLEAN.replace(",", " , "),
    "title": "Survey of 2020\n\n" + CLEAN,
    "long title": "# Survey of the north side in spring\n# by boat\n" + CLEAN,
    "padded title": "Survey,,,\n,,,\n" + CLEAN,
    "title and semicolons": "Survey, north side\n" + CLEAN.replace(",", ";").replace(".", ","),
    "percentages": CLEAN.replace(".5\n", ".5%\n"),
    "units": CLEAN.replace(".5\n", ".5 km\n"),
    "empty column": CLEAN.replace("\n", ",\n"),
}


@pytest.fixture
def csv(new):
    def write(text):
        (path := new(".csv")).write_bytes(text.encode())
        return path

    return write


def column(tool, name, new, **parameters):
    return [row[name] for row in scenes.features(host.run(tool, OUTPUT=new(".gpkg"), **parameters)["OUTPUT"])]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_gives_the_clean_result(variant, csv, new):
    reference = csv(f"{HEADER}\n{ROWS[4]}\n")
    for tool, name, parameters in [
        ("msm", "similarity", {"REFERENCE": reference}),
        ("fcmtable", "membership", {"CLUSTERS": 3}),
    ]:
        clean, found = (column(tool, name, new, INPUT=csv(text), **parameters) for text in (CLEAN, VARIANTS[variant]))
        assert found == clean and len(clean) == 30


def test_a_spreadsheet_with_a_title_gives_the_clean_result(csv, new):
    sheet = new(".xlsx")
    gdal.VectorTranslate(str(sheet), str(csv(VARIANTS["padded title"])), format="XLSX")
    assert column("fcmtable", "membership", new, INPUT=sheet, CLUSTERS=3) == column(
        "fcmtable", "membership", new, INPUT=csv(CLEAN), CLUSTERS=3
    )


@pytest.mark.parametrize(
    "text, message",
    [
        ("a;b\n1,234;x\n5,678;y\n", "decimals or thousands"),
        ("a,b\nx,y\nz,w\n", "No field holds numbers"),
        (CLEAN.replace("40.125", "4o"), "depth.*4o"),
        (HEADER + "\n", "no rows"),
        (CLEAN.replace("40.125", "unknown"), "depth.*unknown"),
        ("900,17\n" + "\n".join(f"{n % 5},{n % 3}" for n in range(30)), "header or data"),
        (CLEAN + "Total,,1254,345\n", "is a total"),
    ],
)
def test_a_doubt_is_named(text, message, csv, new):
    with pytest.raises(QgsProcessingException, match=message):
        column("fcmtable", "cluster", new, INPUT=csv(text), CLUSTERS=2)


def test_rows_and_fields_are_kept_as_they_were(csv, new):
    text = (
        CLEAN.replace("id,cover", "fid,cluster")
        .replace("\n2,rock,40.125,10.5", "\nx,rock,,")
        .replace(",80.25,", ",NA,")
    )
    results = host.run(
        "ivfcoctable", INPUT=csv(text), CLUSTERS=3, OUTPUT=new(".gpkg"), MODEL=new(".json"), MEMBERSHIPS=new(".csv")
    )
    rows = scenes.features(results["OUTPUT"])
    assert [(row["fid"], row["cluster"]) for row in rows[:3]] == [("1", "crop"), ("x", "rock"), ("3", "wood")]
    assert rows[1]["cluster_2"] is None and rows[2]["cluster_2"] == rows[5]["cluster_2"]
    assert column("applyclusterstable", "cluster_2", new, INPUT=csv(text), MODEL=results["MODEL"]) == [
        row["cluster_2"] for row in rows
    ]
    assert host.run("clustervaliditytable", INPUT=results["OUTPUT"], LABELS="cluster_2", TRUTH="cluster")["ARI"] == 1


def test_msm_takes_levels_weights_and_explains(csv, new):
    source, reference = (
        csv("risk,rank,same\nlow,a,k\nhigh,a,k\nmedium,b,k\nlow,b,k\n"),
        csv("risk,rank,same\nlow,a,k\n"),
    )
    common = {"INPUT": source, "REFERENCE": reference}
    assert column("msm", "rank_2", new, **common)[0] == 1
    with pytest.raises(QgsProcessingException, match="order of all levels"):
        column("msm", "rank", new, **common, ORDINAL=["risk"])
    common.update(MEASURE=1, LEVELS="risk: low < medium < high", WEIGHTS="risk: 3", EXPLAIN=True)
    assert column("msm", "similarity", new, **common) == [1, 0.25, 0.375, 0.75]
    assert column("msm", "c_risk", new, **common) == [1, 0, 0.5, 1]


def test_typed_layers_keep_geometry_and_compare_with_text(csv, new):
    source = new(".geojson")
    sites = [
        {
            "type": "Feature",
            "properties": {"code": n % 2, "day": f"2020-01-{10 + n * n}"},
            "geometry": {"type": "Point", "coordinates": [n, 0]},
        }
        for n in range(4)
    ]
    source.write_text(json.dumps({"type": "FeatureCollection", "features": sites}))
    assert column(
        "msm", "similarity", new, INPUT=source, REFERENCE=csv("code,x\n1,\n"), NOMINAL=["code"], MEASURE=1
    ) == [0, 1, 0, 1]
    pairs = host.run("msmneighbours", INPUT=source, NUMERIC=["day"], K=1, OUTPUT=new(".gpkg"))["OUTPUT"]
    assert [(row["neighbour"], row["shape"].Length()) for row in scenes.features(pairs)] == [
        (1, 1),
        (0, 1),
        (1, 1),
        (2, 1),
    ]
    assert QgsVectorLayer(pairs).renderer().type() == "graduatedSymbol"


def test_dates_as_text_are_numbers_and_spellings_of_a_word_are_one(csv, new):
    def similarity(*rows):
        source = csv("cover,day\n" + "\n".join(rows))
        return column("msm", "similarity", new, INPUT=source, REFERENCE=csv("cover,day\nforêt,2020-01-01"), MEASURE=1)

    assert similarity("forêt,2020-01-01", "Fore\u0302t,2020-01-11", "crop,2020-01-21") == [1, 0.75, 0]
    assert similarity("forêt,1.1.2020", "FORÊT,11.1.2020", "crop,21.1.2020") == [1, 0.75, 0]
    with pytest.raises(QgsProcessingException, match="day and month"):
        similarity("forêt,1/2/2020", "crop,3/4/2020")


@pytest.mark.parametrize("header, count", [("", 30), ("2019,2020\n", 30), ("a,b\n", 30), ("1.5,0.5\n", 31)])
def test_a_header_is_told_from_data(header, count, csv, new):
    rows = "\n".join(f"{n % 3 * 4}.5,{n % 5}.5" for n in range(30))
    assert len(column("fcmtable", "cluster", new, INPUT=csv(header + rows), CLUSTERS=3)) == count


def test_times_of_day_are_numbers(csv, new):
    source, reference = csv("start,k\n06:00,a\n09:00:00,a\n6:00 pm,a\n"), csv("start,k\n06:00,a\n")
    found = column("msm", "similarity", new, INPUT=source, REFERENCE=reference, MEASURE=1, NUMERIC=["start"])
    assert found == [1, 0.75, 0]


def test_a_label_is_no_feature_unless_chosen_and_the_log_says_so(csv, new):
    source = csv("depth,Class\n" + "\n".join(f"{n // 15 * 9 + n % 4},{n % 2 * 100}" for n in range(30)))
    feedback = QgsProcessingFeedback()
    found = column("fcmtable", "cluster", new, INPUT=source, CLUSTERS=2, feedback=feedback)
    assert agreement(found, [n // 15 for n in range(30)]) == 1 and "Class (a label)" in feedback.textLog()
    found = column("fcmtable", "cluster", new, INPUT=source, CLUSTERS=2, FIELDS=["Class"])
    assert agreement(found, [n % 2 for n in range(30)]) == 1


@pytest.mark.parametrize("ending", [".gpkg", ".geojson"])
def test_a_field_named_fid_keeps_its_values_wherever_it_stands(ending, csv, new):
    source = csv("depth,fid\n" + "\n".join(f"{n}.5,{n % 2}" for n in range(30)))
    rows = scenes.features(host.run("fcmtable", INPUT=source, CLUSTERS=2, OUTPUT=new(ending))["OUTPUT"])
    assert [(row["depth"], row["fid"]) for row in rows] == [(f"{n}.5", str(n % 2)) for n in range(30)]
