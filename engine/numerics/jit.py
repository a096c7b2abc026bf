"""How kernels are compiled: without the GIL, with NaN intact, and cached for each user."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Callable, TypeVar, cast

import numba
from llvmlite import binding
from numba.core import caching, compiler, event

from .. import __version__

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"nsz", "arcp", "contract", "reassoc"}}
_lock = threading.Lock()


class _Debian12Compiler(compiler.Compiler):
    """Debian 12's numba 0.56 runs on a newer LLVM than it was made for, and its first passes then defeat vectorising.

    They are swapped only while one of our kernels compiles. numba compiles one function at a time, so no other sees it.
    """

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        generator = self.state.targetctx.codegen()
        usual = generator._mpm_cheap
        generator._mpm_cheap = generator._module_pass_manager(loop_vectorize=False, slp_vectorize=False, opt=0)
        try:
            return super().compile_extra(function)
        finally:
            generator._mpm_cheap = usual


if numba.version_info.short == (0, 56) and binding.llvm_version_info[0] == 14:
    _OPTIONS["pipeline_class"] = _Debian12Compiler


class _Cache(caching.FunctionCache):
    """A full disk costs the next run its compiling time, and does not end this one."""

    def save_overload(self, *arguments: Any) -> None:
        with suppress(OSError):
            super().save_overload(*arguments)


def cache_folder() -> Path:
    """The user's folder for what can be computed again."""
    usual = {"win32": "AppData/Local", "darwin": "Library/Caches"}.get(sys.platform, ".cache")
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / usual) / "anomaly_toolbox"


def jit(function: Function, **options: bool) -> Function:
    """Compile `function` on first use.

    A cache entry records its module's name, which differs between installations, so the
    name is part of the folder. numba reads the setting only here; other plugins keep theirs.
    """
    with _lock:
        previous = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(cache_folder() / f"{__package__}-{__version__}-{numba.__version__}")
        try:
            compiled = numba.njit(**_OPTIONS, **options)(function)
            with suppress(RuntimeError):  # no folder can be written
                compiled._cache = _Cache(function)
            return cast(Function, compiled)
        finally:
            numba.config.CACHE_DIR = previous


def jit_no_alloc(function: Function) -> Function:
    """As `jit`, for a function that allocates nothing and so need not count references to arrays in its inner loops."""
    return jit(function, _nrt=False)


def inline(function: Function) -> Function:
    """Compile a small helper into the kernels that call it."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))


class _FirstCompilation(event.Listener):
    def __init__(self, announce: Callable[[], None]) -> None:
        self.pending = [announce]

    def on_start(self, _: object) -> None:
        if self.pending:
            self.pending.pop()()

    def on_end(self, _: object) -> None:
        return None


@contextmanager
def announcing_compilation(announce: Callable[[], None]) -> Iterator[None]:
    """Call `announce` once if anything has to be compiled inside this block."""
    with event.install_listener("numba:compile", _FirstCompilation(announce)):
        yield
