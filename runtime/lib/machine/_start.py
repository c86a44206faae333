"""What runs before the main module's first statement."""

from _xc.board import check_settings, port
from _xc.intrinsics import inline, lang

from machine._edges import prepare_edges


@lang("start_up")
@inline
def start_up() -> None:
    if port is not None:
        check_settings(port.SETTINGS, "it takes: " + port.SETTINGS)
        port.start_up()
        prepare_edges()
