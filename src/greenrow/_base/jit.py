"""How kernels are compiled, and where their machine code is cached."""

import functools
import gc
import hashlib
import logging
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

# In a kernel, `int` leaves a narrow or unsigned type as it is. This makes it a signed 64 bits.
widen = cast(Callable[[Any], int], numba.int64)

# Without reference counting, threads that share an array do not fight over its counter.
# The price is that a kernel cannot allocate: its caller passes all scratch space.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@functools.cache
def _cache_root() -> Path | None:
    """A writable folder outside the install, which may be read-only."""
    chosen = os.environ.get("GREENROW_CACHE_DIR") or numba.config.CACHE_DIR
    root = Path(chosen or platformdirs.user_cache_dir("greenrow"))
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError:
        return None
    return root


@functools.cache
def _source_digest(module: Path) -> str:
    """Numba misses edits to a callee in another file, so the cache is keyed on all of them.

    Kernels that call across files must therefore share a folder named `kernels`.
    """
    own = sorted(module.parent.glob("*.py")) if module.parent.name == "kernels" else [module]
    files = [*(Path(__file__).with_stem(stem) for stem in ("jit", "lanes", "reference")), *own]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It runs without the GIL and is cached on disk."""
    root = _cache_root()
    if root is None:
        return cast(Function, numba.njit(**_OPTIONS)(function))
    module = Path(str(sys.modules[function.__module__].__file__))
    # Numba reads this setting while it decorates; other users of Numba keep their own.
    previous = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(root / f"kernels-{_source_digest(module)[:16]}")
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = previous


def inner(function: Function) -> Function:
    """Compile a function that only other kernels call, and so needs no Python wrapper."""
    compiled = numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function)
    template = compiled.get_call_template
    # Numba would otherwise compile another copy for each constant that a caller passes.
    compiled.get_call_template = lambda args, keywords: template(
        tuple(map(numba.types.unliteral, args)), keywords
    )
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Paste a function into its caller: Numba can cache self-recursion, but not mutual."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))


def _is_ours(compiling: Any) -> bool:
    return bool(compiling.data["dispatcher"].py_func.__module__.startswith("greenrow"))


class _Compiling(event.Listener):  # type: ignore[misc]
    """Explains the wait, once, when a kernel is not in the cache; and shortens it.

    Numba holds its compiler lock throughout, and a kernel's callees compile inside it.
    """

    def __init__(self) -> None:
        self.told = False
        self.settings: list[tuple[Any, bool]] = []

    def on_start(self, started: Any) -> None:
        if not _is_ours(started):
            return
        self.settings.append((numba.config.OPT, gc.isenabled()))
        # Compiling makes millions of objects, and collecting among them adds a tenth to its time.
        gc.disable()
        # A callee is optimised in full as part of the kernel, so lightly will do on its own.
        if len(self.settings) > 1:
            numba.config.OPT = type(numba.config.OPT)(1)
        if not self.told:
            self.told = True
            later = (
                "later runs start at once"
                if _cache_root()
                else "set GREENROW_CACHE_DIR to a writable folder to keep the result"
            )
            logging.getLogger("greenrow").info("Compiling for this processor; %s.", later)

    def on_end(self, ended: Any) -> None:
        if _is_ours(ended):
            numba.config.OPT, collecting = self.settings.pop()
            if collecting:
                gc.enable()


event.register("numba:compile", _Compiling())
