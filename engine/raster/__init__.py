"""The only place that reads or writes raster files."""

from ..scene import Raster
from .grid import Grid
from .read import open_raster
from .write import write_raster

__all__ = ["Grid", "Raster", "open_raster", "write_raster"]
