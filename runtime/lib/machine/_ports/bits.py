"""For registers that have a flag for each of several sources."""

from _xc.intrinsics import assume, inline, trailing_zeros


@inline
def first_of(flags: int) -> int:
    """The position of the lowest bit of a word that is not zero."""
    return assume(trailing_zeros(assume(flags, 1, 0xFFFF_FFFF)), 0, 31)
