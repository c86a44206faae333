"""Whether any text of the program can go beyond ASCII. If none can, Unicode's tables are left out."""

from typing import Any

from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import has_wide_sources, inline, is_constant

# Only its type is read, which shows from the start what the program may do later.
makes_wide_text: Any = None


@inline
def note_wide_text() -> None:
    """For whatever makes a text from bytes or from numbers."""
    global makes_wide_text
    makes_wide_text = True


@inline
def require_tables() -> None:
    if not has_wide_sources() and is_constant(makes_wide_text):
        stop_unsupported("xc did not foresee a text beyond ASCII")
