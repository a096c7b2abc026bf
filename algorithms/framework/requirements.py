"""Telling users which package is missing, and how to install it on their system."""

from __future__ import annotations

import importlib
import os
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ...engine.messages import tr

PACKAGES = {  # module: its name for pip, conda and apt
    "numba": ("numba", "numba", "python3-numba"),
    "cv2": ("opencv-python-headless", "py-opencv", "python3-opencv"),
    "scipy": ("scipy", "scipy", "python3-scipy"),
    "PIL": ("pillow", "pillow", "python3-pil"),
    "distributed": ("distributed", "distributed", "python3-distributed"),
}
JIT_PROBE = "import numba; numba.njit(lambda: 0)()"
PROBE_SECONDS = 120


def problem(modules: Sequence[str]) -> str:
    """What keeps `modules` from loading and what to do about it; empty if they load."""
    if "numba" in modules and sys.platform == "darwin" and _compiling_is_fatal(str(_bundled_python()), JIT_PROBE):
        return tr(
            "macOS does not let this build of QGIS compile code, which this tool needs. "
            "Install QGIS from conda-forge instead."
        )
    causes = {}
    for module in modules:
        try:
            importlib.import_module(module)
        except Exception as error:  # a broken numba raises SystemError
            causes[module] = f"{module} ({type(error).__name__}: {error})"
    if not causes:
        return ""
    return tr(
        "This tool needs a Python package that is missing or broken: {causes}. "
        "Install it with the command below (on Windows, in the OSGeo4W Shell), then restart QGIS.\n{command}",
        causes="; ".join(causes.values()),
        command=install_command(list(causes)),
    )


def install_command(modules: Sequence[str]) -> str:
    pip, conda, apt = (" ".join(names) for names in zip(*(PACKAGES[module] for module in modules)))
    if Path(sys.prefix, "conda-meta").is_dir():
        return f"conda install -c conda-forge {conda}"
    if sys.prefix == "/usr" and Path("/etc/debian_version").exists():
        return f"sudo apt install {apt}"
    python = {"win32": "python", "darwin": f'"{_bundled_python()}"'}.get(sys.platform, "python3")
    numpy = importlib.import_module("numpy").__version__  # GDAL's bindings break under another
    return f"{python} -m pip install {pip} numpy=={numpy}"


def _bundled_python() -> Path:
    """On macOS. `sys.executable` is QGIS itself, and in current bundles `sys.prefix` holds only libraries."""
    current = Path(sys.prefix).parent / "MacOS" / "python"
    return current if current.exists() else Path(sys.prefix, "bin", "python3")


@cache
def _compiling_is_fatal(python: str, probe: str) -> bool:
    """A bundle may be signed without leave to run code that it compiles. macOS then kills it, so a child tries."""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        child = subprocess.run([python, "-c", probe], env=environment, capture_output=True, timeout=PROBE_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return child.returncode < 0
