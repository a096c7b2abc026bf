"""Numerics and file access. Nothing here imports QGIS or Qt."""

__version__ = "1.1.0"
