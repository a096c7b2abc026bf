"""Features from the first three stages of a pretrained ResNet-18 (He et al. 2016), without a deep learning library."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..job import Job
from ..numerics.jit import jit_no_alloc
from ..numerics.simd import LANES, load, store

f32 = np.float32
MEANS, DEVIATIONS = np.array([(0.485, 0.456, 0.406), (0.229, 0.224, 0.225)], f32)  # of the training images
SIDE = 64  # of a chip
STAGES = 3  # the fourth adds a third to the time, and nothing to the ranking
BATCH = 6  # chips whose activations stay in a core's cache
BATCH_NORM_EPSILON = 1e-5


class _Convolution(NamedTuple):
    """With its batch normalisation folded in. `weights` has the shape (output groups, taps, inputs, LANES)."""

    weights: np.ndarray
    bias: np.ndarray
    size: int
    stride: int

    @classmethod
    def of(cls, tensors: Mapping[str, np.ndarray], name: str, norm: str, stride: int) -> _Convolution:
        gain = tensors[f"{norm}.weight"] / np.sqrt(tensors[f"{norm}.running_var"] + BATCH_NORM_EPSILON)
        bias = tensors[f"{norm}.bias"] - gain * tensors[f"{norm}.running_mean"]
        weights = tensors[f"{name}.weight"] * gain[:, None, None, None]
        _, inputs, size, _ = weights.shape
        grouped = weights.reshape(-1, LANES, inputs, size * size).transpose(0, 3, 2, 1)
        return cls(np.ascontiguousarray(grouped, f32), bias.astype(f32), size, stride)

    def __call__(self, x: np.ndarray, shortcut: np.ndarray | float = 0) -> np.ndarray:
        """For `x` of shape (chips, side, side, channels), padded with zeros."""
        count, side = len(x), -(-x.shape[1] // self.stride)
        result = np.empty((count, side, side, len(self.bias)), f32)
        np.add(self.bias, shortcut, out=result)
        pairs, starts = _pixel_pairs(count, x.shape[1], self.size, self.stride)
        _convolve(x.reshape(-1, x.shape[3]), self.weights, pairs, starts, result.reshape(-1, len(self.bias)))
        return result


@lru_cache
def _pixel_pairs(count: int, side: int, size: int, stride: int) -> tuple[np.ndarray, np.ndarray]:
    """Rows of an input pixel and the output pixel that it adds to, tap after tap, and where each tap's rows start."""
    chip, row, column = np.indices((count, *[-(-side // stride)] * 2)).reshape(3, -1)
    taps = []
    for down, right in np.ndindex(size, size):
        y, x = row * stride + down - size // 2, column * stride + right - size // 2
        inside = (np.minimum(y, x) >= 0) & (np.maximum(y, x) < side)
        taps.append(np.stack([((chip * side + y) * side + x)[inside], np.flatnonzero(inside)], axis=1))
    return np.concatenate(taps), np.cumsum([0, *map(len, taps)])


@jit_no_alloc
def _convolve(x: np.ndarray, weights: np.ndarray, pairs: np.ndarray, starts: np.ndarray, result: np.ndarray) -> None:
    """Four pixels at a time, whose sums stay in registers. The last pixel fills up a group."""
    for group in range(len(weights)):
        for tap in range(weights.shape[1]):
            last, channel = starts[tap + 1] - 1, group * LANES
            for first in range(starts[tap], last + 1, 4):
                i, j, k, m = (
                    pairs[first],
                    pairs[min(first + 1, last)],
                    pairs[min(first + 2, last)],
                    pairs[min(first + 3, last)],
                )
                a, b = load(result, (i[1], channel)), load(result, (j[1], channel))
                c, d = load(result, (k[1], channel)), load(result, (m[1], channel))
                xa, xb, xc, xd = x[i[0]], x[j[0]], x[k[0]], x[m[0]]
                for source in range(x.shape[1]):
                    weight = load(weights, (group, tap, source, 0))
                    a += weight * xa[source]
                    b += weight * xb[source]
                    c += weight * xc[source]
                    d += weight * xd[source]
                store(result, (i[1], channel), a)
                store(result, (j[1], channel), b)
                store(result, (k[1], channel), c)
                store(result, (m[1], channel), d)


def _relu(x: np.ndarray) -> np.ndarray:
    return np.maximum(x, 0, out=x)


class Network:
    """From the `tensors` of a ResNet-18 under torchvision's names."""

    def __init__(self, tensors: Mapping[str, np.ndarray], stages: int = STAGES) -> None:
        stem = _Convolution.of(tensors, "conv1", "bn1", 2)
        self._stem_size = stem.size  # its taps are too short for the kernel, so they become the channels of one
        self._stem = _Convolution(stem.weights.reshape(len(stem.weights), 1, -1, LANES), stem.bias, 1, 1)
        self._blocks = []
        for stage, block in np.ndindex(stages, 2):
            name, stride = f"layer{stage + 1}.{block}", 2 if stage and not block else 1
            first = _Convolution.of(tensors, f"{name}.conv1", f"{name}.bn1", stride)
            second = _Convolution.of(tensors, f"{name}.conv2", f"{name}.bn2", 1)
            skip = _Convolution.of(tensors, f"{name}.downsample.0", f"{name}.downsample.1", 2) if stride == 2 else None
            self._blocks.append((first, second, skip))
        self._size = sum(len(second.bias) for _, second, _ in self._blocks[1::2])

    def activations(self, chips: np.ndarray) -> list[np.ndarray]:
        """Each stage's output, for 8-bit RGB `chips` of shape (count, side, side, 3). The side is a multiple of 16."""
        size, x = self._stem_size, (chips * f32(1 / 255) - MEANS) / DEVIATIONS
        x = np.pad(x, ((0, 0), (size // 2,) * 2, (size // 2,) * 2, (0, 0)))
        windows = np.lib.stride_tricks.sliding_window_view(x, (1, size, size, 3))[:, ::2, ::2]
        x = _relu(self._stem(np.ascontiguousarray(windows).reshape(*windows.shape[:3], -1)))
        for axis in (1, 2):  # max pooling, 3 x 3 with stride 2
            x = np.swapaxes(x, 1, axis)
            pooled = np.maximum(x[:, ::2], x[:, 1::2])
            np.maximum(pooled[:, 1:], x[:, 1:-1:2], out=pooled[:, 1:])
            x = np.swapaxes(pooled, 1, axis)
        outputs = [np.ascontiguousarray(x)]
        for first, second, skip in self._blocks:
            x = outputs[-1]
            outputs.append(_relu(second(_relu(first(x)), skip(x) if skip else x)))
        return outputs[2::2]

    def features(self, chips: np.ndarray, job: Job) -> np.ndarray:
        """For each chip, the square root of every channel's mean over the central half of each stage."""

        def of_batch(start: int) -> np.ndarray:
            means = []
            for output in self.activations(chips[start : start + BATCH]):
                margin = output.shape[1] // 4
                centre = slice(margin, output.shape[1] - margin)
                means.append(output[:, centre, centre].mean(axis=(1, 2)))
            return np.sqrt(np.hstack(means))

        return np.concatenate([np.empty((0, self._size), f32), *job.collect(of_batch, range(0, len(chips), BATCH))])
