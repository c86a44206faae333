"""ARTIQ's core, with xc as its compiler. All else, such as `compile` for `artiq_compile`, stays ARTIQ's."""

import importlib
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from xc._errors import CompileError, DeviceError
from xc.artiq.kasli._device import Kasli

_ArtiqCore: Any = importlib.import_module("artiq.coredevice.core").Core
_CommKernel: Any = importlib.import_module("artiq.coredevice.comm_kernel").CommKernel


class _Comm(_CommKernel):  # type: ignore[misc]
    """The firmware serves one connection at a time: this one of ARTIQ's, or xc's."""

    kasli: Kasli

    def open(self) -> None:
        self.kasli.close()
        super().open()

    def close(self) -> None:
        self.kasli.close()
        super().close()

    def make_way(self) -> tuple[str, int]:
        if self.host is None:
            raise DeviceError("the core has no `host`, so it can only compile")
        super().close()
        return self.host, self.port


class Core(_ArtiqCore):  # type: ignore[misc]
    def __init__(self, dmgr: Any, *arguments: Any, **options: Any) -> None:
        for name in options.keys() - inspect.signature(_ArtiqCore).parameters.keys():
            raise TypeError(f"a Kasli's core has only ARTIQ's own arguments, and '{name}' is not one")
        given = inspect.signature(_ArtiqCore).bind(dmgr, *arguments, **options).arguments
        comm = _Comm(given["host"])
        comm.kasli = Kasli(comm.make_way, given.get("target", "rv32g"), given["ref_period"], dmgr.get_device_db())
        super().__init__(dmgr, *arguments, **options)
        self.comm, comm.core = comm, self
        self._with_subkernels: set[Any] = set()

    @property
    def compilations(self) -> int:
        """How many kernels xc has compiled, and not found in a cache."""
        return int(self.comm.kasli.compilations)

    def run(self, function: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return self._by_either("run", function, function, args, kwargs)

    def precompile(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        return self._by_either("precompile", function, function, *args, **kwargs)

    def _by_either(self, method: str, kernel: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        kasli = self.comm.kasli
        kasli.require_idle()
        if kernel not in self._with_subkernels:
            kasli.rules.has_met_subkernel = False
            try:
                return getattr(kasli, method)(*arguments, **keywords)
            except CompileError:
                if not kasli.rules.has_met_subkernel:
                    raise
            self._with_subkernels.add(kernel)
        return getattr(super(), method)(*arguments, **keywords)
