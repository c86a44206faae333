"""Walks a kernel's frames as the firmware's unwinder does: by the tables in memory, found from the headers at the base."""

import bisect
import io
import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

from elftools.dwarf.callframe import FDE, CallFrameInfo
from elftools.dwarf.structs import DWARFStructs

from xc.artiq.kasli.stand_in._abi import BASE, Panic
from xc.artiq.kasli.stand_in._loader import PT_GNU_EH_FRAME, PT_LOAD, segments
from xc.artiq.kasli.stand_in._processor import FIRST_FLOAT, RA, SP, Processor

_OMITTED, _PC_RELATIVE, _DATA_RELATIVE, _INDIRECT = 0xFF, 0x10, 0x30, 0x80
_UNSIGNED_LEB, _SIGNED_LEB = 0x01, 0x09
_FIXED = {0x00: "<I", 0x02: "<H", 0x03: "<I", 0x04: "<Q", 0x0A: "<h", 0x0B: "<i", 0x0C: "<q"}


class Frame(NamedTuple):
    # Those that the frame would go on with. It is at `registers[RA]`.
    registers: dict[int, int]
    landing_pad: int | None


class _Reader:
    def __init__(self, processor: Processor, address: int) -> None:
        self._processor, self.address = processor, address

    def fixed(self, layout: str) -> int:
        self.address += struct.calcsize(layout)
        data = self._processor.read(self.address - struct.calcsize(layout), struct.calcsize(layout))
        return int(struct.unpack(layout, data)[0])

    def leb(self, is_signed: bool = False) -> int:
        number, shift, byte = 0, 0, 0x80
        while byte & 0x80:
            byte = self.fixed("B")
            number, shift = number | (byte & 0x7F) << shift, shift + 7
        return number - (1 << shift) if is_signed and byte & 0x40 else number

    def pointer(self, encoding: int, data_base: int = 0) -> int:
        start, form = self.address, encoding & 0x0F
        number = self.leb(form == _SIGNED_LEB) if form in (_UNSIGNED_LEB, _SIGNED_LEB) else self.fixed(_FIXED[form])
        number += {0: 0, _PC_RELATIVE: start, _DATA_RELATIVE: data_base}[encoding & 0x70]
        return self._processor.word(number) if encoding & _INDIRECT else number


class Unwinder:
    def __init__(self, processor: Processor, personality: int) -> None:
        self._processor, self._personality = processor, personality
        found = segments(lambda offset, count: processor.read(BASE + offset, count))
        self._loaded = [
            range(BASE + it.address, BASE + it.address + it.memory_size) for it in found if it.kind == PT_LOAD
        ]
        self._starts: list[int] = []
        self._descriptions: list[Any] = []
        for segment in found:
            if segment.kind == PT_GNU_EH_FRAME:
                self._read_index(BASE + segment.address)

    def _read_index(self, address: int) -> None:
        reader = _Reader(self._processor, address)
        version, frames_encoding, count_encoding, table_encoding = (reader.fixed("B") for _ in range(4))
        if version != 1:
            raise Panic("the index of the unwinding tables has an unknown version")
        self._start = end = reader.pointer(frames_encoding, address)
        while length := self._processor.word(end):
            end += 4 + length
        self._data = self._processor.read(self._start, end + 4 - self._start)
        structs = DWARFStructs(little_endian=True, dwarf_format=32, address_size=4)
        entries = CallFrameInfo(io.BytesIO(self._data), len(self._data), self._start, structs, for_eh_frame=True)
        by_address = {self._start + entry.offset: entry for entry in entries.get_entries() if isinstance(entry, FDE)}
        for _ in range(reader.pointer(count_encoding, address)):
            self._starts.append(reader.pointer(table_encoding, address))
            self._descriptions.append(by_address[reader.pointer(table_encoding, address)])

    def frames(self, exception_number: int) -> Iterator[Frame]:
        """From the caller of the firmware outwards. The last is the first that has no tables."""
        count = FIRST_FLOAT * (2 if self._processor.abi.has_floats else 1)
        registers = {number: self._processor[number] for number in range(1, count)}
        while description := self._description_of(registers[RA] - 1):
            yield Frame(registers, self._landing_pad(description, registers[RA] - 1, exception_number))
            registers = self._step(description, registers)
        yield Frame(registers, None)

    def _description_of(self, address: int) -> Any:
        index = bisect.bisect_right(self._starts, address) - 1
        if index < 0 or not any(address in segment for segment in self._loaded):
            return None
        description = self._descriptions[index]
        return description if 0 <= address - description["initial_location"] < description["address_range"] else None

    def _step(self, description: Any, registers: dict[int, int]) -> dict[int, int]:
        rules = [row for row in description.get_decoded().table if row["pc"] < registers[RA]][-1]
        frame = (registers[rules["cfa"].reg] + rules["cfa"].offset) & 0xFFFF_FFFF
        outer = registers | {SP: frame}
        for number, rule in rules.items():
            if isinstance(number, int) and rule.type == "OFFSET":
                saved = self._processor.read(frame + rule.arg, 4 if number < FIRST_FLOAT else 8)
                outer[number] = int.from_bytes(saved, "little")
            elif isinstance(number, int) and rule.type == "REGISTER":
                outer[number] = registers[rule.arg]
        if outer == registers:
            raise Panic("the unwinder would never leave a frame")
        return outer

    def _landing_pad(self, description: Any, address: int, exception_number: int) -> int | None:
        common = description.cie
        if not common["augmentation"].startswith(b"zP") or not description.lsda_pointer:
            return None
        reader = _Reader(self._processor, self._start + self._data.index(common.augmentation_bytes, common.offset + 9))
        if reader.pointer(reader.fixed("B")) != self._personality:
            raise Panic("a frame's personality is not the firmware's")
        start, reader = description["initial_location"], _Reader(self._processor, description.lsda_pointer)
        encoding = reader.fixed("B")
        pads = start if encoding == _OMITTED else reader.pointer(encoding)
        type_encoding = reader.fixed("B")
        types = 0 if type_encoding == _OMITTED else reader.leb() + reader.address
        encoding = reader.fixed("B")
        actions = reader.leb() + reader.address
        while reader.address < actions:
            first, length, pad = (reader.pointer(encoding) for _ in range(3))
            action = reader.leb()
            if address < start + first:
                break
            if address < start + first + length:
                lands = pad and (
                    not action or self._catches(actions + action - 1, types, type_encoding, exception_number)
                )
                return int(pads + pad) if lands else None
        return None

    def _catches(self, action: int, types: int, encoding: int, exception_number: int) -> bool:
        while True:
            reader = _Reader(self._processor, action)
            index = reader.leb(is_signed=True)
            if index <= 0:
                return index == 0
            entry = types - index * struct.calcsize(_FIXED[encoding & 0x0F])
            clause = _Reader(self._processor, entry).pointer(encoding) if self._processor.word(entry) else 0
            if not clause or self._processor.word(clause) == exception_number:
                return True
            action, distance = reader.address, reader.leb(is_signed=True)
            if not distance:
                return False
            action += distance
