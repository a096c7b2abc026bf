"""Satellite products as downloaded, one file for each band, joined in a VRT."""

from __future__ import annotations

import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from xml.etree import ElementTree

from osgeo import gdal

from ..files.staging import Staging
from ..messages import ToolError, tr
from .access import FilePath, gdal_calls
from .sensors import passband
from .source import files_of

BAND_FILE = re.compile(
    r"(?:(?P<scene>.+?)[_.-])??(?:(?:S[RT]|TOA)_)?(?P<band>B(?:and)?\d{1,2}(?:_VCID_\d)?|B8A|QA_PIXEL|SCL|Fmask)"
    r"(?:_(?P<metres>\d0)m)?\.(?:tiff?|jp2)",
    re.I,
)
ARCHIVES = {".zip": "/vsizip/", ".tar": "/vsitar/", ".tar.gz": "/vsitar/", ".tgz": "/vsitar/"}
QUALITY = ("QA_PIXEL", "SCL", "FMASK", "HLS FMASK")
SENTINEL2_METADATA = re.compile(r"MTD_MSIL(1C|2A)\.xml")
REMOVED_OFFSET = "REMOVED_OFFSET"  # in a stack's metadata
SIGNED_NODATA = -32768


class Product(NamedTuple):
    files: dict[str, str]  # the finest of each band, in spectral order
    metadata: str | None  # Sentinel-2's
    scene: str


def find_product(given: FilePath) -> Product:
    """From a folder, an archive or any one file of the product."""
    path = Path(given).resolve()
    archive = next((prefix for ending, prefix in ARCHIVES.items() if path.name.lower().endswith(ending)), "")
    single = path.is_file() and not archive
    root = archive + path.as_posix()
    if single:
        root = next((folder for folder in path.parents if folder.name == "IMG_DATA"), path.parent).as_posix()
    listed = [f"{root}/{name}" for name in gdal.ReadDirRecursive(root) or []]
    scenes: dict[str, dict[str, tuple[int, str]]] = {}
    for file in listed:
        if (match := BAND_FILE.fullmatch(PurePosixPath(file).name)) and not match[0].startswith(("MSK_", ".")):
            band, found = match["band"].upper().replace("BAND", "B"), (int(match["metres"] or 0), file)
            bands = scenes.setdefault(_scene_of(file), {})
            bands[band] = min(found, bands.get(band, found))
    if single:
        scenes = {scene: bands for scene, bands in scenes.items() if _belongs(path, scene)}
    if not scenes:
        raise ToolError(tr("{path} holds no Landsat or Sentinel-2 band files.", path=given))
    if len(scenes) > 1:
        raise ToolError(tr("{path} holds several scenes. Choose one file of the scene that you want.", path=given))
    ((scene, bands),) = scenes.items()
    if re.match(r"L[COE]0?[789]", scene):
        bands.pop("B8", None)  # panchromatic, on a finer grid
    if scene.startswith("HLS") and "FMASK" in bands:  # its bits differ from those of the other Fmasks
        bands["HLS FMASK"] = bands.pop("FMASK")
    order = sorted(bands, key=lambda band: (band in QUALITY, [int(n) for n in re.findall(r"\d+", band)], len(band)))
    return Product({band: bands[band][1] for band in order}, _metadata_above(bands[order[0]][1]), scene)


def _scene_of(band_file: str) -> str:
    """The name that a band file starts with; for a bare one its folder, without Sentinel-2's R10m and the like."""
    match = BAND_FILE.fullmatch(PurePosixPath(band_file).name)
    return (match and match["scene"]) or re.sub(r"/R\d0m$", "", str(PurePosixPath(band_file).parent))


def _belongs(file: Path, scene: str) -> bool:
    if BAND_FILE.fullmatch(file.name):
        return _scene_of(file.as_posix()) == scene
    describes_folder = SENTINEL2_METADATA.fullmatch(file.name) or file.parent.suffix == ".SAFE"
    return bool(describes_folder) or file.name.startswith(scene) or file.parent.as_posix() == scene


def _metadata_above(band_file: str) -> str | None:
    """Beside the band, or at the top of the SAFE folder's GRANULE/tile/IMG_DATA/resolution."""
    parts = band_file.split("/")
    folder = "/".join(parts[: len(parts) - 1 - parts[::-1].index("GRANULE")] if "GRANULE" in parts[-5:] else parts[:-1])
    return next((f"{folder}/{name}" for name in gdal.ReadDir(folder) or [] if SENTINEL2_METADATA.fullmatch(name)), None)


def _declared_offset(metadata: str) -> float:
    """What Sentinel-2 has added to all bands since processing baseline 04.00."""
    with gdal_calls(metadata) as done:
        file = done(gdal.VSIFOpenL(metadata, "rb"))
        text = gdal.VSIFReadL(1, gdal.VSIStatL(metadata).size, file) or b""
        gdal.VSIFCloseL(file)
        try:
            nodes = ElementTree.fromstring(bytes(text)).iter()
            (offset,) = {float(node.text or "") for node in nodes if node.tag.endswith("_ADD_OFFSET")} or {0}
        except (ElementTree.ParseError, ValueError) as error:
            raise done.error(error) from error
    return -offset or 0


def stack_product(given: FilePath, output: FilePath, staging: Staging | None = None) -> list[str]:
    """Write a VRT of all bands on the finest grid, named as in the product, and return the names."""
    files, metadata, scene = find_product(given)
    with staging or Staging() as stage, gdal_calls(given) as done:
        stage.protect(file for source in (given, *files.values()) for file in files_of(source))
        stack = done(gdal.BuildVRT("", list(files.values()), separate=True, resolution="highest"))
        if stack.RasterCount != len(files):
            raise done.error(tr("a band file is broken or lies in another CRS."))
        for number, name in enumerate(files, 1):
            band = stack.GetRasterBand(number)
            band.SetDescription(name)
            if known := passband(scene, name):
                band.SetMetadata({"wavelength": str(known[0]), "fwhm": str(known[1]), "wavelength_units": "Nanometers"})
            if name not in QUALITY and band.GetNoDataValue() is None:
                band.SetNoDataValue(0)  # both agencies fill with 0
        offset = 0 if metadata is None else _declared_offset(metadata)
        if offset:
            stack.SetMetadataItem(REMOVED_OFFSET, f"{offset:g}")
        document = ElementTree.fromstring(stack.GetMetadata("xml:VRT")[0])
        for band, name in zip(document.iter("VRTRasterBand"), files):
            if offset and name not in QUALITY:
                _subtract(band, offset)
        stage.path(output).write_text(ElementTree.tostring(document, "unicode"), encoding="utf-8")
    return list(files)


def _subtract(band: ElementTree.Element, offset: float) -> None:
    """Dark water then lies below 0, so the band becomes signed, and its fill another value."""
    band.set("dataType", "Int16")
    for node in band.findall("NoDataValue"):
        node.text = str(SIGNED_NODATA)
    for source in (*band.findall("SimpleSource"), *band.findall("ComplexSource")):
        source.tag = "ComplexSource"
        ElementTree.SubElement(source, "ScaleOffset").text = f"{-offset:g}"
        if source.find("NODATA") is None:
            ElementTree.SubElement(source, "NODATA").text = "0"
