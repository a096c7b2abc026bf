"""What each band of a file is: data, transparency, a quality layer or a bad band."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from osgeo import gdal, gdal_array

from ..messages import ToolError, tr

MOST_BANDS = 2000
QUALITY = re.compile(
    r"(?<![a-z])(qa_?(pixel|radsat|aerosol|60)|(pixel|st|cloud)_qa|bqa|scl|c?fmask|cloud.?mask)\b", re.I
)
NUMBER = r"\d+(?:\.\d+)?(?:[eE][-+]?\d+)?"
USUAL_BANDS = {  # centre and width in nanometres, near those of cameras, Landsat and Sentinel-2
    **{"coastal": (443, 20), "blue": (480, 60), "green": (555, 50), "red": (650, 40), "rededge": (720, 15)},
    **{"rededge1": (705, 15), "rededge2": (740, 15), "rededge3": (783, 20), "nir": (845, 60), "nir08": (865, 20)},
    **{"swir1": (1610, 90), "swir2": (2200, 180)},
}
COLOURS = {gdal.GCI_RedBand: "red", gdal.GCI_GreenBand: "green", gdal.GCI_BlueBand: "blue"}


def name_of(band: gdal.Band) -> str:
    return band.GetDescription() or COLOURS.get(band.GetColorInterpretation()) or f"band {band.GetBand()}"


def is_alpha(band: gdal.Band) -> bool:
    return band.GetColorInterpretation() == gdal.GCI_AlphaBand


def is_transparency(sample: np.ndarray) -> bool:
    """Whether a band tagged alpha really is: then most of what is not transparent is fully opaque."""
    seen = sample[sample != 0]
    return not seen.size or np.mean(seen == seen.max()) >= 0.5


def data_bands(dataset: gdal.Dataset, chosen: Sequence[int]) -> list[int]:
    """Numbers, from 1, of the `chosen` bands, or of all that are not marked bad or named as quality layers."""
    count = dataset.RasterCount
    for number in chosen:
        if not 1 <= number <= count:
            raise ToolError(tr("there is no band {number}; the bands are 1 to {count}.", number=number, count=count))
    listed = dataset.GetMetadataItem("bbl", "ENVI") or dataset.GetMetadataItem("bbl")
    good = re.findall(r"[\d.]+(?:e[-+]?\d+)?", listed or "", re.I)
    numbers = list(dict.fromkeys(chosen)) or [
        number
        for number in range(1, count + 1)
        if (len(good) != count or float(good[number - 1])) and not _is_marked_bad(dataset.GetRasterBand(number))
    ]
    if not numbers:
        raise ToolError(tr("all its bands are marked bad or are quality layers. Choose the bands to use."))
    if len(numbers) > MOST_BANDS:
        raise ToolError(tr("it has {count} bands; choose at most {most}.", count=len(numbers), most=MOST_BANDS))
    return numbers


def _is_marked_bad(band: gdal.Band) -> bool:
    """By its entry of a bad band list, which conversions from ENVI keep, or by a quality layer's name."""
    flag = band.GetMetadataItem("bbl") or band.GetMetadataItem("bbl", "ENVI") or ""
    return bool(
        re.fullmatch(r"0(\.0*)?(e[-+]?\d+)?|false", flag.strip(), re.I) or QUALITY.search(band.GetDescription())
    )


def dtype_of(band: gdal.Band) -> np.dtype:
    if gdal.DataTypeIsComplex(band.DataType):
        raise ToolError(tr("its pixels are complex numbers. Convert them to amplitude first."))
    if band.GetMetadataItem("PIXELTYPE", "IMAGE_STRUCTURE") == "SIGNEDBYTE":
        return np.dtype(np.int8)
    return np.dtype(gdal_array.GDALTypeCodeToNumericTypeCode(band.DataType))


def palette_of(band: gdal.Band) -> np.ndarray | None:
    """Red, green, blue and alpha of every index, of shape (4, indices), if `band` is paletted."""
    table = band.GetColorTable()
    if table is None or band.DataType not in (gdal.GDT_Byte, gdal.GDT_UInt16):
        return None
    colours = np.zeros((4, 1 << gdal.GetDataTypeSize(band.DataType)), np.uint8)
    for index in range(min(table.GetCount(), colours.shape[1])):
        colours[:, index] = table.GetColorEntry(index)
    return colours


class Calibration(NamedTuple):
    """A band's centre and full width at half maximum in nanometres, NaN if unknown; its values' scale and offset."""

    wavelength: float
    width: float
    scale: float
    offset: float


def in_nanometres(values: Any) -> Any:
    """From micrometres or nanometres: no optical or thermal band lies between 100 of either."""
    return np.where(np.asarray(values) < 100, 1000, 1) * values


def calibrations(dataset: gdal.Dataset) -> list[Calibration]:
    """From ENVI's header and what conversions keep of it, GDAL's imagery domain, or a band's name."""

    def number(text: str | None) -> float:
        return float(in_nanometres(float(found[0]))) if (found := re.search(NUMBER, text or "")) else np.nan

    header, found = dataset.GetMetadata("ENVI"), []
    widths = re.findall(NUMBER, header.get("fwhm", ""))
    for index in range(dataset.RasterCount):
        band = dataset.GetRasterBand(index + 1)
        items = {key.lower(): value for key, value in {**band.GetMetadata("IMAGERY"), **band.GetMetadata()}.items()}
        in_name = re.search(rf"{NUMBER} ?(nm|nanom|[u\u00b5\u03bc]m|microm)", band.GetDescription(), re.I)
        stated = items.get("wavelength") or items.get("central_wavelength_um") or (in_name and in_name[0])
        named = USUAL_BANDS.get(re.sub(r"[\W_]", "", name_of(band).lower()), (np.nan, np.nan))
        centre, width = number(stated) if stated else named[0], np.nan if stated else named[1]
        if text := items.get("fwhm") or items.get("fwhm_um") or (len(widths) == dataset.RasterCount and widths[index]):
            width = float(text) * (1000 if float(text) < 1 else 1)
        found.append(Calibration(centre, width, band.GetScale() or 1, band.GetOffset() or 0))
    return found
