"""What the glue calls around a kernel and its RPCs, where there is nothing to do. ARTIQ keeps its clock with these."""

from _xc.intrinsics import inline


@inline
def begin() -> None:
    """Before the kernel's first statement."""


@inline
def end() -> None:
    """After its last, also when it has raised."""


@inline
def leave() -> None:
    """Before an RPC."""


@inline
def resume() -> None:
    """After one."""
