"""Notices a `__del__` that runs later than it would have, because it was a kernel that let go of its object."""

import contextlib
import gc
import sys
import sysconfig
import types
from collections.abc import Iterator

from xc._errors import TransferError
from xc._lookups import restore_profile

_TOO_LATE = (
    "would have its __del__ run at the wrong moment: keep it until the kernel has ended, or close it with a call"
)


def finalizer_codes() -> frozenset[types.CodeType]:
    """Those of the script's own classes. A library's only give back what they hold, which nothing can time."""
    installed = tuple(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib"))
    classes: dict[int, type] = {}
    pending: list[type] = [object]
    while pending:
        if id(cls := pending.pop()) not in classes:
            classes[id(cls)] = cls
            pending += type.__subclasses__(cls)
    methods = [vars(cls).get("__del__") for cls in classes.values()]
    codes = [method.__code__ for method in methods if isinstance(method, types.FunctionType)]
    return frozenset(code for code in codes if not code.co_filename.startswith((*installed, "<frozen ")))


class Finalizers:
    """For one call."""

    def __init__(self, codes: frozenset[types.CodeType]) -> None:
        self._codes = codes
        # The identities of what was certainly alive when the kernel last did anything that the script can see.
        self.last_used: list[int] = []

    def refusing(self, spares_last_used: bool = False) -> contextlib.AbstractContextManager[None]:
        return self._refusing(set(self.last_used if spares_last_used else ())) if self._codes else _NOTHING

    @contextlib.contextmanager
    def _refusing(self, spared: set[int]) -> Iterator[None]:
        finalized: dict[int, str] = {}

        def note(frame: types.FrameType, event: str, argument: object) -> None:
            if event == "call" and frame.f_code in self._codes and frame.f_code.co_argcount:
                subject = frame.f_locals[frame.f_code.co_varnames[0]]
                finalized[id(subject)] = type(subject).__name__

        # The collector would bring in finalizers that have nothing to do with the kernel.
        outer, collects = sys.getprofile(), gc.isenabled()
        gc.disable()
        sys.setprofile(note)
        try:
            yield
        finally:
            restore_profile(outer)
            if collects:
                gc.enable()
        if len(finalized) > 1 or finalized.keys() - spared:
            raise TransferError(_TOO_LATE, f"<{next(iter(finalized.values()))}>")


_NOTHING = contextlib.nullcontext()
