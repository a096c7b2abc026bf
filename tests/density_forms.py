"""Small images that take each path through the density code."""

import numpy as np

FORMS = {  # bands, type, spread, bandwidth
    "lattice of 1": (1, np.uint16, 300, 41),
    "lattice of 2": (2, np.int16, 30, 20),
    "lattice of 3": (3, np.uint8, 8, 10),
    "wide 3": (3, np.int16, 4000, 5000),
    "bytes of 6": (6, np.uint8, 6, 14.5),
    "floats of 4": (4, np.float32, 1, 1.3),
    "doubles of 2": (2, np.float64, 1e-3, 4e-4),
    "40 bands": (40, np.uint16, 50, 260),
}


def pixels(bands, dtype, spread, seed=0, shape=(26, 27)):
    random = np.random.default_rng(seed)
    values = spread * (random.normal(size=(*shape, 1)) + random.normal(size=(*shape, bands)) * 0.6)
    values = (values + (8 * spread if np.dtype(dtype).kind == "u" else 0)).astype(dtype)
    values[:4] = values[4:8]
    if np.dtype(dtype).kind == "f":
        values[3, 5, 0] = np.nan
    return values
