"""What each band of a file is: data, transparency, a quality layer or a bad band."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np
from osgeo import gdal, gdal_array

from ..messages import ToolError, tr

MOST_BANDS = 2000
QUALITY = re.compile(
    r"(?<![a-z])(qa_?(pixel|radsat|aerosol|60)|(pixel|st|cloud)_qa|bqa|scl|c?fmask|cloud.?mask)\b", re.I
)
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
