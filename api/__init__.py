"""The public Python API. Its names are imported from the top of the package: ``import anomaly_toolbox as at``."""
