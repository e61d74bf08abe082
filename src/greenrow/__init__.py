"""greenrow: the best guess for Wordle and its relatives, with proof.

The names in `__all__` are the public API. Every module, attribute and method whose name begins
with an underscore is private and may change.
"""

import importlib
from typing import TYPE_CHECKING, Any

from greenrow._base.version import VERSION as _VERSION

__version__ = _VERSION

if TYPE_CHECKING:
    from greenrow._api import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        """Load the API on first use, so that the command line starts without NumPy."""
        if name.startswith("_") and name != "__all__":
            raise AttributeError(f"module 'greenrow' has no attribute {name!r}")
        api = importlib.import_module("greenrow._api")
        if name != "__all__" and name not in api.__all__:
            raise AttributeError(f"module 'greenrow' has no attribute {name!r}")
        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
