"""Where frames are searched: on this machine's threads, or on a Dask cluster."""

from __future__ import annotations

import operator
import pkgutil
import queue
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Callable

import numpy as np

from ..job import Item, Job, Result
from ..messages import ToolError, tr
from .camera import Options
from .records import PROBLEM, Arrays, Task
from .search import search_task
from .store import code_digest

FRAMES_AT_ONCE = 6  # bounds memory; further cores work within each frame
CONNECT_SECONDS, POLL_SECONDS, ATTEMPTS = 10, 0.3, 3
ON_WORKER = "anomaly_toolbox.engine.flight.runners:search_for_client"  # as pip installs it, whatever this folder's name


def _shared_out(job: Job, count: int) -> tuple[Job, Job]:
    """Several frames at once, so that one is read while another is computed; and the job for each of them."""
    at_once = min(job.threads, FRAMES_AT_ONCE, max(count, 1))
    return replace(job, threads=at_once), replace(job.silent(), threads=job.threads // at_once, on_note=lambda _: None)


def on_threads(tasks: Sequence[Task], job: Job) -> Iterator[tuple[Task, Arrays]]:
    outer, inner = _shared_out(job, len(tasks))
    return zip(tasks, outer.map(lambda task: search_task(task, inner), tasks))


def each_frame(function: Callable[[Item, Job], Result], frames: Sequence[Item], job: Job) -> list[Result]:
    """For work that reads each frame again."""
    outer, inner = _shared_out(job, len(frames))
    return outer.collect(lambda frame: function(frame, inner), frames)


def search_for_client(digest: str, path: str, options: dict[str, Any], *rest: Any) -> Arrays:
    """Runs on a worker. Its arguments are plain data, since the scheduler and workers of another system load them."""
    if digest != code_digest():
        return {PROBLEM: np.array("The worker has another version of the engine. Install the same one there.")}
    return search_task(Task(Path(path), Options(**options), *rest))


def on_cluster(tasks: Sequence[Task], job: Job, address: str) -> Iterator[tuple[Task, Arrays]]:
    """Workers need this package and the same paths. The scheduler needs neither, and redoes a lost worker's frames."""
    import distributed

    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ToolError(tr("Cannot reach the Dask scheduler: {cause}", cause=error)) from error
    with client:
        if not client.nthreads():
            job.on_note(tr("The cluster has no workers yet. Waiting for one."))
        search = client.submit(pkgutil.resolve_name, ON_WORKER, pure=False)
        finished: queue.SimpleQueue[distributed.Future] = queue.SimpleQueue()
        pending = {}

        def submit(task: Task, attempts: int) -> None:
            arguments = code_digest(), task.path.absolute().as_posix(), asdict(task.options), *task[2:]
            future = client.submit(operator.methodcaller("__call__", *arguments), search, pure=False)
            pending[future] = task, attempts
            future.add_done_callback(finished.put)

        for task in tasks:
            submit(task, ATTEMPTS)
        while pending:
            job.check()
            try:
                future = finished.get(timeout=POLL_SECONDS)
            except queue.Empty:
                continue
            if not future.done():  # its worker died after finishing, and it is being redone
                future.add_done_callback(finished.put)
                continue
            task, attempts = pending.pop(future)
            try:
                record = future.result()
            except Exception as error:  # the result was lost with its worker, or the frame kills workers
                if attempts > 1:
                    submit(task, attempts - 1)
                    continue
                record = {PROBLEM: np.array(f"{type(error).__name__}: {error}")}
            yield task, record
            job.on_progress(1 - len(pending) / len(tasks))
