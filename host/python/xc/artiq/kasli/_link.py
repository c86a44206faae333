"""One call of a kernel on a Kasli. xc's frames travel inside the firmware's RPCs."""

import struct
from collections.abc import Iterable

from xc._errors import DeviceError
from xc._transport.compiler import Image
from xc._transport.link import GREETING_SIZE, Link
from xc.artiq.kasli._firmware import Firmware
from xc.artiq.kasli._session import Session, Wish

_LOADED_SEGMENT = 1
# In `runtime/src/kasli/image.s`, this word follows the library's ELF header.
_NAMES_GO_BY_POINTER = 52


def library_of(elf: bytes, firmware: Firmware) -> bytes:
    """What the firmware loads. The image's own bytes begin with the headers of a shared library."""
    start, count = struct.unpack_from("<I12xH", elf, 28)
    segments = struct.iter_unpack("<II4xII12x", elf[start : start + 32 * count])
    pieces = sorted(
        (address, elf[at : at + size]) for kind, at, address, size in segments if kind == _LOADED_SEGMENT and size
    )
    library = bytearray()
    for address, piece in pieces:
        library += bytes(address - pieces[0][0] - len(library)) + piece
    library[_NAMES_GO_BY_POINTER] = firmware.takes_names_by_pointer
    return bytes(library)


class KasliLink(Link):
    def __init__(self, image: Image, session: Session, firmware: Firmware) -> None:
        super().__init__(image, is_real_time=True)
        self._session, self.firmware, self._outgoing = session, firmware, bytearray()
        session.start(library_of(image.elf, firmware))
        try:
            self.take(GREETING_SIZE)
        except BaseException:
            self.close()
            raise

    def send(self, pieces: Iterable[bytes | bytearray | memoryview]) -> None:
        """It goes when the kernel asks."""
        for piece in pieces:
            self._outgoing += piece

    def _read(self) -> bytes:
        while isinstance(action := self._session.receive(), Wish):
            if not self._outgoing or not action.most:
                raise DeviceError("the kernel waits for something that it has not asked for")
            self._session.grant(self._outgoing[: action.most])
            del self._outgoing[: action.most]
        return self._fail() if action is None else action

    def await_end(self) -> None:
        if self._session.receive() is not None:
            self.close()
            raise DeviceError("the kernel went on after its end")

    def close(self) -> None:
        self._session.close()
