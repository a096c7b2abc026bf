"""The pretrained network's file: the only thing that the toolbox ever downloads, and only when asked."""

from __future__ import annotations

import hashlib
import json
import os
import sys
import urllib.request
from collections.abc import Iterator
from functools import lru_cache
from http.client import HTTPException
from pathlib import Path
from typing import BinaryIO

import numpy as np

from ..files.staging import Staging
from ..job import Job
from ..messages import ToolError, tr
from .network import Network

URL = "https://huggingface.co/timm/resnet18.a1_in1k/resolve/main/model.safetensors"  # Apache-2.0
SHA256 = "80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612"
SIZE = 46_807_446
CHUNK, TIMEOUT_SECONDS = 1 << 18, 60


def network_path() -> Path:
    """Among the user's data and not in a cache, which may be emptied just before a search with no internet."""
    usual = {"win32": "AppData/Roaming", "darwin": "Library/Application Support"}.get(sys.platform, ".local/share")
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / usual) / "anomaly_toolbox" / "resnet18.safetensors"


def install_network(file: str | os.PathLike[str] | None = None, *, job: Job = Job()) -> Path:
    """Install the pretrained network with which `search_flight` and `rerank` tell people better.

    Parameters
    ----------
    file : path, optional
        A copy of the network, for a computer that is offline. Unset, it is downloaded from huggingface.co (47 MB).

    Returns
    -------
    Path
        Where it is kept.
    """
    target = network_path()
    if file is None and target.is_file() and _is_genuine(target.read_bytes()):
        return target
    try:
        with open(file, "rb") if file else urllib.request.urlopen(URL, timeout=TIMEOUT_SECONDS) as source:
            content = b"".join(_chunks(source, job))
    except (OSError, HTTPException) as error:
        text = tr("Cannot get the network: {cause}. On another computer, download {url} and give that file.")
        raise ToolError(text.format(cause=error, url=URL)) from error
    if not _is_genuine(content):
        raise ToolError(tr("This is not the network, or it is damaged. Download it again from {url}", url=URL))
    with Staging() as staging:
        staging.path(target).write_bytes(content)
    return target


def _chunks(source: BinaryIO, job: Job) -> Iterator[bytes]:
    """No more than shows that a file is too long."""
    for _ in job.each(range(SIZE // CHUNK + 2)):
        yield source.read(CHUNK)


def _is_genuine(content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == SHA256


def installed_network() -> Network | None:
    path = network_path()
    return _load(path, path.stat().st_mtime_ns) if path.is_file() else None


@lru_cache(maxsize=1)
def _load(path: Path, modified: int) -> Network:
    if not _is_genuine(content := path.read_bytes()):
        raise ToolError(tr("The network in {path} is damaged. Install it again, or turn its use off.", path=path))
    return Network(read_tensors(content))


def read_tensors(content: bytes) -> dict[str, np.ndarray]:
    """The float32 tensors of a safetensors file: the length of a JSON header, that header, and the data."""
    start = 8 + int.from_bytes(content[:8], "little")
    return {
        name: np.frombuffer(content, "<f4", np.prod(entry["shape"]), start + entry["data_offsets"][0]).reshape(
            entry["shape"]
        )
        for name, entry in json.loads(content[8:start]).items()
        if entry.get("dtype") == "F32"
    }
