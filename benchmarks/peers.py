"""The fastest common way to do each job without this toolbox. Each returns seconds, from file to file."""

import cv2
import numpy as np
from scipy.spatial import cKDTree

from benchmarks.timing import new, seconds
from dev import scenes

PROBES = 100  # quadratic peers are timed on this many queries, and scaled up


def _through(path, function):
    return seconds(lambda: scenes.save(new(), function(np.atleast_3d(scenes.read(path)))))


def read_and_write(path):
    return _through(path, lambda cube: cube[..., 0].astype(np.float32))


def spectral_rx(path):
    """It takes no single band, so that is given twice."""
    import spectral

    return _through(path, lambda cube: spectral.rx(cube if cube.shape[2] > 1 else cube.repeat(2, 2)).astype(np.float32))


def spectral_match(path, name, target):
    import spectral

    targets = target[None] if name == "spectral_angles" else target
    return _through(path, lambda cube: getattr(spectral, name)(cube * 1.0, targets).astype(np.float32))


def difference(path, other):
    return _through(path, lambda cube: np.linalg.norm(cube - np.float32(scenes.read(other)), axis=2))


def top_hat(path):
    from scipy.ndimage import white_tophat

    return _through(path, lambda cube: white_tophat(cube.mean(axis=2, dtype=np.float32), 5))


def _scaled_up(path, build, query):
    cube = np.atleast_3d(scenes.read(path))
    pixels, built = cube.reshape(-1, cube.shape[2]), []
    distinct = (
        np.unique(np.ascontiguousarray(pixels).view(f"V{pixels.itemsize * pixels.shape[1]}"))
        .view(pixels.dtype)
        .reshape(-1, pixels.shape[1])
    )
    probes = distinct[np.random.default_rng(0).integers(len(distinct), size=PROBES)]
    building = seconds(lambda: built.append(build(pixels)), 0)
    return building + seconds(lambda: query(built[0], probes), 0) * len(distinct) / PROBES


def kd_tree(path, bandwidth):
    """Hypercube counts of the distinct values, on all cores."""
    return _scaled_up(
        path,
        cKDTree,
        lambda tree, probes: tree.query_ball_point(probes, bandwidth / 2, p=np.inf, return_length=True, workers=-1),
    )


def kernel_density(path, bandwidth, kernel):
    from sklearn.neighbors import KernelDensity

    return _scaled_up(
        path, KernelDensity(bandwidth=bandwidth, kernel=kernel, rtol=1e-3).fit, KernelDensity.score_samples
    )


def sift(path):
    """IKDE's first step alone."""
    return _through(
        path,
        lambda cube: (
            cv2.SIFT_create().detect(cv2.normalize(cube[..., 0], None, 0, 255, cv2.NORM_MINMAX, cv2.CV_8U)),
            cube[..., 0],
        )[1],
    )


def k_means(path, clusters):
    from sklearn.cluster import KMeans

    return _through(
        path,
        lambda cube: np.uint8(
            KMeans(clusters, random_state=0).fit_predict(np.float32(cube.reshape(-1, cube.shape[2])))
        ).reshape(cube.shape[:2]),
    )


def c_means(path, clusters):
    from skfuzzy.cluster import cmeans

    return _through(
        path,
        lambda cube: np.uint8(
            cmeans(cube.reshape(-1, cube.shape[2]).T * 1.0, clusters, 2, 0.005, 30, seed=0)[1].argmax(0)
        ).reshape(cube.shape[:2]),
    )


def window_histograms(path, side):
    """OpenCV's HSV histogram and intersection in every window."""

    def search(cube):
        hsv, step = cv2.cvtColor(np.ascontiguousarray(cube), cv2.COLOR_RGB2HSV), side // 4

        def histogram(y, x):
            return cv2.calcHist(
                [hsv[y : y + side, x : x + side]], [0, 1, 2], None, [18, 3, 3], [0, 180, 0, 256, 0, 256]
            )

        example, (rows, columns) = histogram(0, 0), (range(0, size - side + 1, step) for size in hsv.shape[:2])
        return np.float32(
            [[cv2.compareHist(example, histogram(y, x), cv2.HISTCMP_INTERSECT) for x in columns] for y in rows]
        )

    return _through(path, search)
