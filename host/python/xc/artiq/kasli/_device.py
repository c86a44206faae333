"""Compiles kernels for a Kasli and runs them there."""

import functools
import struct
import weakref
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from xc._errors import DeviceError
from xc._program import Call, Program
from xc._transport.link import Link
from xc.artiq._crate import has_channel
from xc.artiq._device import ArtiqDevice
from xc.artiq._installed import exception_class
from xc.artiq._rules import ArtiqRules
from xc.artiq.kasli._link import KasliLink
from xc.artiq.kasli._session import Session, logger

# What `xc_kasli_send_exception` writes before the message: the number, the parameters and the message's length.
_EXCEPTION = struct.Struct("<I3qI")
_LONGEST_MESSAGE = 4096


class Kasli(ArtiqDevice):
    """`address` is asked for the host and the port just before each kernel is loaded."""

    def __init__(
        self, address: Callable[[], tuple[str, int]], target: str, ref_period: float, database: Mapping[str, Any]
    ) -> None:
        if target == "cortexa9":
            raise ValueError("xc does not support Kasli-SoC (the target 'cortexa9'): use artiq.coredevice.core for it")
        if target not in ("rv32g", "rv32ima"):
            raise ValueError(f"a Kasli's target is 'rv32g' or 'rv32ima', not {target!r}")
        super().__init__(Path(__file__).with_name(f"{target}.toml"))
        entries = ((name, entry.get("arguments", {})) for name, entry in database.items() if isinstance(entry, Mapping))
        names = {arguments["channel"]: name for name, arguments in entries if has_channel(arguments)}
        self._rules = self.rules = ArtiqRules(functools.partial(_raise_for_firmware, names), ref_period, False)
        # The firmware gives a kernel no clock but RTIO's, and to ARTIQ `time.sleep` is an RPC.
        self.rules.library_modules = tuple(name for name in self.rules.library_modules if name != "time")
        self._address, self._session = address, Session()
        self._warned_of: set[tuple[str, int]] = set()
        weakref.finalize(self, self._session.close)

    def close(self) -> None:
        self._session.close()

    def _prepare(
        self, kernel: Callable[..., Any], arguments: Sequence[Any], keywords: Mapping[str, Any]
    ) -> tuple[Program, Call]:
        program, call = super()._prepare(kernel, arguments, keywords)
        for file, line in program.image.used["timed_allocations"]:
            if (file, line) not in self._warned_of:
                self._warned_of.add((file, line))
                logger.warning("%s:%d: this line can allocate or collect between two timed events", file, line)
        return program, call

    def require_idle(self) -> None:
        with self._lock:
            if self._busy:
                raise DeviceError(
                    "an RPC cannot call a kernel on a Kasli, which is still running the one that called it"
                )

    def _link_for(self, program: Program) -> Link:
        self.require_idle()
        return KasliLink(program.image, self._session, self._session.open(*self._address()))

    def _release(self, link: Link) -> None:
        cast(KasliLink, link).await_end()


def _raise_for_firmware(
    names: Mapping[int, str], link: Link, raise_on_device: Callable[[bytes, BaseException], None]
) -> None:
    """The kernel has caught what a syscall raised, and gets it back with its class and its whole message."""
    number, *parameters, length = _EXCEPTION.unpack(link.take(_EXCEPTION.size))
    name = cast(KasliLink, link).firmware.exceptions.get(number)
    if name is None or length > _LONGEST_MESSAGE:
        raise DeviceError(f"the firmware raised an exception with the number {number}, which xc does not know")
    message = link.take(length).decode(errors="replace")
    for index, parameter in enumerate(parameters):
        message = message.replace(f"{{{index}}}", str(parameter))
    channel = f"0x{parameters[0]:04x}:{names.get(parameters[0], 'unknown')}"
    raise_on_device(b"", exception_class(name)(message.replace("{rtio_channel_info:0}", channel)))
