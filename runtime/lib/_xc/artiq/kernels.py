"""What the glue of an ARTIQ kernel calls around it. `_xc.host.plain` has the same names."""

from _xc.artiq.crate import crate
from _xc.artiq.syscalls import return_to_cache
from _xc.artiq.timeline import configure
from _xc.intrinsics import Const, cold, inline


@cold
def begin(period: Const, reports: Const) -> None:
    configure(period, reports)
    crate().begin()


@inline
def leave() -> None:
    crate().leave()


@inline
def resume() -> None:
    crate().resume()


@cold
def end() -> None:
    return_to_cache()
    crate().end()
