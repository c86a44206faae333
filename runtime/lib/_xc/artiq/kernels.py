"""What the glue of an ARTIQ kernel calls around it. `_xc.host.plain` has the same names."""

# ruff: noqa: F401

from _xc.artiq import timeline
from _xc.artiq.outputs import open_outputs
from _xc.artiq.syscalls import return_to_cache
from _xc.artiq.timeline import resume
from _xc.intrinsics import Const, cold


@cold
def begin(period: Const, reports: Const) -> None:
    open_outputs()
    timeline.begin(period, reports)


def leave() -> None:
    """An RPC sees every event so far."""
    timeline.leave()
    timeline.send_batch()


@cold
def end() -> None:
    return_to_cache()
    timeline.end()
