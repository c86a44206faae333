"""What the emulated core and a Kasli have in common."""

import functools
import types
from collections.abc import Callable
from typing import Any, TypeVar, cast

from xc._device import Device

Function = TypeVar("Function", bound=Callable[..., Any])


class ArtiqDevice(Device):
    def _connect(self) -> None:
        """Before each kernel."""

    def precompile(self, function: Function, *arguments: Any, **keywords: Any) -> Function:
        """What it gives runs with the attributes as they are now, and writes none back."""
        if isinstance(function, types.MethodType):
            arguments = (function.__self__, *arguments)
            function = cast(Function, function.__func__)
        if self._rules.mark_of(function) is None:
            raise ValueError("Argument is not a kernel")
        program, call = self._prepare(function, arguments, keywords)
        call.freeze()

        @functools.wraps(function)
        def run_precompiled() -> Any:
            self._connect()
            with self._lock:
                return self._execute(program, call.again())

        return cast(Function, run_precompiled)
