"""Names for array types."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[Any]  # Of whichever integer width suits the list.
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
