"""What the glue of an ARTIQ kernel calls around it. `_xc.host.plain` has the same names."""

# ruff: noqa: F401

from _xc.artiq import timeline
from _xc.artiq.syscalls import return_to_cache
from _xc.artiq.timeline import begin, leave, resume
from _xc.intrinsics import cold


@cold
def end() -> None:
    return_to_cache()
    timeline.end()
