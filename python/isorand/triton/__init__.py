"""Random numbers inside Triton kernels, with the same bits as a bulk fill on any device.

`normal_at(seed, subsequence, positions)` and the like give the elements at a tensor of positions;
`normal_block` and the like give all the elements of each block for about the same work, and
`in_order` makes one tensor of those.
"""

from importlib.util import find_spec

if find_spec("triton") is None:
    raise ModuleNotFoundError(
        "isorand.triton needs Triton: pip install 'isorand[triton]'", name="triton"
    )

from . import _samplers
from ._order import in_order
from ._samplers import *  # noqa: F403

__all__ = ["in_order"]
__all__ += _samplers.__all__
