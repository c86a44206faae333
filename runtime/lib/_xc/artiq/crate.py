"""What a kernel's syscalls reach: a Kasli's firmware, or else the host's model.

Both modules have the same functions, which take and give plain ints. A list comes with `word`, which makes an int of
each item. `begin` sets the cursor and `end` leaves it for the next kernel. `leave` and `resume` surround each RPC.
"""

from typing import Any

from _xc.artiq import kasli, model
from _xc.board import PLATFORM
from _xc.intrinsics import inline


@inline
def crate() -> Any:
    return kasli if PLATFORM == "kasli" else model
