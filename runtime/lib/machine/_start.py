"""What runs before the main module's first statement."""

from _xc.intrinsics import inline, lang


@lang("start_up")
@inline
def start_up() -> None:
    pass
