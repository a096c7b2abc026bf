"""Choosing between the processor and a GPU. A function uses a GPU only if it is given ``gpu=True``."""

from __future__ import annotations

from typing import Any

from .job import Job
from .messages import tr


def find_cupy() -> Any | None:
    """The CuPy module if it works and has a GPU."""
    try:
        import cupy

        return cupy if cupy.cuda.runtime.getDeviceCount() else None
    except Exception:  # a missing driver or toolkit raises errors of several kinds
        return None


def request(gpu: bool, job: Job) -> Any | None:
    """CuPy, if a GPU is asked for and there is one."""
    cupy = find_cupy() if gpu else None
    if gpu and cupy is None:
        job.on_note(tr("No GPU with CuPy was found. The same result is computed on the processor."))
    return cupy


def report(cupy: Any | None, job: Job) -> None:
    """Tell the user which device ran: the GPU of `cupy`, or without it the processor."""
    if cupy is None:
        job.on_note(tr("Computed on the processor. Threads: {count}.", count=job.threads))
    else:
        card = cupy.cuda.runtime.getDeviceProperties(cupy.cuda.runtime.getDevice())["name"].decode()
        job.on_note(tr("Computed on the GPU: {card}.", card=card))
