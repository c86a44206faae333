"""The rules of the firmware's loader, with its oddities. Section headers play no part."""

import itertools
import struct
from collections.abc import Callable
from typing import NamedTuple

from xc.artiq.kasli.stand_in._abi import BASE, MEMORY_END
from xc.artiq.kasli.stand_in._processor import Processor

PT_LOAD, PT_DYNAMIC, PT_GNU_EH_FRAME = 1, 2, 0x6474_E550
_IDENTITY = b"\x7fELF\1\1\1" + bytes(9)
_HEADER = struct.Struct("<16sHHIIIIIHHHHHH")
_SHARED_LIBRARY, _RISCV = 3, 243
_PLTRELSZ, _HASH, _STRTAB, _SYMTAB, _RELA, _RELASZ, _RELAENT, _STRSZ, _SYMENT = 2, 4, 5, 6, 7, 8, 9, 10, 11
_REL, _JMPREL = 17, 23
_R_NONE, _R_32, _R_RELATIVE, _R_JUMP_SLOT, _R_CALL_PLT, _R_GOT_HI20, _R_PCREL_LO12_I = 0, 1, 3, 5, 19, 20, 24
_UNDEFINED, _ABSOLUTE = 0, 0xFFF1
_ROOM = MEMORY_END - 16 - BASE


class Refusal(Exception):
    """Its text goes to the host."""


class Segment(NamedTuple):
    kind: int
    offset: int
    address: int
    physical_address: int
    file_size: int
    memory_size: int
    flags: int
    alignment: int


class _Relocation(NamedTuple):
    offset: int
    kind: int
    symbol: int
    addend: int


def segments(read: Callable[[int, int], bytes]) -> list[Segment]:
    header = _HEADER.unpack(read(0, _HEADER.size))
    return [Segment(*fields) for fields in struct.iter_unpack("<8I", read(header[5], 32 * header[10]))]


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise Refusal(f"parse error: {problem}")


class Library:
    def __init__(self, file: bytes, processor: Processor, resolve: Callable[[str], int | None]) -> None:
        self._processor, self._resolve = processor, resolve
        tags = self._dynamic_tags(self._copy_segments(file))
        _require(_REL not in tags, "relocations with implicit addend are not supported")
        _require(tags.get(_SYMENT) == 16 and tags.get(_RELAENT, 0) in (0, 12), "a table has entries of the wrong size")
        _require(_HASH in tags, "there is no hash table")
        buckets, symbols = struct.unpack("<II", self._table(tags[_HASH], 8))
        links = struct.unpack(f"<{buckets + symbols}I", self._table(tags[_HASH] + 8, 4 * (buckets + symbols)))
        self._buckets, self._chain = links[:buckets], links[buckets:]
        self._strings = self._table(tags.get(_STRTAB, 0), tags.get(_STRSZ, 0), alignment=1)
        self._symbols = list(struct.iter_unpack("<IIIBBH", self._table(tags.get(_SYMTAB, 0), 16 * symbols)))
        others, slots = self._relocations(tags, _RELA, _RELASZ), self._relocations(tags, _JMPREL, _PLTRELSZ)
        self._rebindable = slots or others
        for table in (others, slots):
            for relocation in itertools.takewhile(lambda relocation: relocation.kind != _R_NONE, table):
                self._patch(relocation, self._value_of(relocation, table))

    def _copy_segments(self, file: bytes) -> int:
        def read(offset: int, count: int) -> bytes:
            _require(offset + count <= len(file), "the file ends early")
            return file[offset : offset + count]

        identity, kind, machine, _, _, _, _, flags, *_ = _HEADER.unpack(read(0, _HEADER.size))
        is_library = (identity, kind, machine) == (_IDENTITY, _SHARED_LIBRARY, _RISCV)
        _require(is_library, "not a shared library for current architecture")
        _require(
            flags == self._processor.abi.elf_flags, "unexpected flags for shared library (wrong floating point ABI?)"
        )
        dynamic = []
        for segment in segments(read):
            if segment.kind == PT_LOAD:
                _require(segment.address + segment.file_size <= _ROOM, "a segment is out of bounds")
                self._processor.write(BASE + segment.address, read(segment.offset, segment.file_size))
            elif segment.kind == PT_DYNAMIC:
                dynamic.append(segment.address)
        _require(dynamic, "cannot find a dynamic header")
        return dynamic[-1]

    def _table(self, offset: int, size: int, alignment: int = 4) -> bytes:
        _require(offset + size <= _ROOM and offset % alignment == 0, "a table is out of bounds or not aligned")
        return self._processor.read(BASE + offset, size)

    def _dynamic_tags(self, offset: int) -> dict[int, int]:
        entries = (struct.unpack("<II", self._table(at, 8)) for at in itertools.count(offset, 8))
        return dict(itertools.takewhile(lambda entry: entry[0], entries))

    def _relocations(self, tags: dict[int, int], start: int, size: int) -> list[_Relocation]:
        rows = struct.iter_unpack("<IIi", self._table(tags.get(start, 0), tags.get(size, 0) // 12 * 12))
        return [_Relocation(offset, info & 0xFF, info >> 8, addend) for offset, info, addend in rows]

    def lookup(self, name: str) -> int | None:
        """A symbol matches if its name only begins with this one."""
        index = self._buckets[_hash(name) % len(self._buckets)]
        while index:
            start, value, _, info, _, section = self._symbols[index]
            if self._strings.startswith(name.encode(), start):
                is_defined = info >> 4 & 1 and section != _UNDEFINED
                return int(value + BASE * (section != _ABSOLUTE)) if is_defined else None
            index = self._chain[index]
        return None

    def _name_of(self, relocation: _Relocation) -> str:
        _require(0 < relocation.symbol < len(self._symbols), "a relocation has no symbol")
        return self._strings[self._symbols[relocation.symbol][0] :].partition(b"\0")[0].decode(errors="replace")

    def _address_of(self, relocation: _Relocation) -> int:
        name = self._name_of(relocation)
        address = self.lookup(name) or self._resolve(name)
        if address is None:
            raise Refusal(f"symbol lookup error: {name}")
        return address

    def _value_of(self, relocation: _Relocation, table: list[_Relocation]) -> int:
        if relocation.kind == _R_RELATIVE:
            return BASE + relocation.addend
        if relocation.kind in (_R_32, _R_JUMP_SLOT):
            return self._address_of(relocation)
        if relocation.kind in (_R_CALL_PLT, _R_GOT_HI20):
            return self._address_of(relocation) + relocation.addend - BASE - relocation.offset
        _require(relocation.kind == _R_PCREL_LO12_I, "unsupported relocation type")
        upper = self._address_of(relocation)
        partners = [other for other in table if other.offset == upper - BASE]
        _require(partners, "corresponding HI20 relocation not found")
        return self._address_of(partners[0]) - upper

    def _patch(self, relocation: _Relocation, value: int) -> None:
        _require(relocation.offset + 4 <= _ROOM, "relocation out of image bounds")
        processor, address = self._processor, BASE + relocation.offset
        word, lower = processor.word(address), (value & 0xFFF) << 20
        if relocation.kind in (_R_CALL_PLT, _R_GOT_HI20):
            processor.put_words(address, word & 0xFFF | (value + 0x800) & 0xFFFF_F000)
            if relocation.kind == _R_CALL_PLT:
                processor.put_words(address + 4, processor.word(address + 4) & 0xF_FFFF | lower)
        else:
            processor.put_words(address, word & 0xF8F80 | 0x13 | lower if relocation.kind == _R_PCREL_LO12_I else value)

    def rebind(self, name: str, address: int) -> None:
        for relocation in self._rebindable:
            if relocation.kind in (_R_32, _R_JUMP_SLOT, _R_CALL_PLT) and self._name_of(relocation) == name:
                self._patch(relocation, address - (BASE + relocation.offset) * (relocation.kind == _R_CALL_PLT))


def _hash(name: str) -> int:
    number = 0
    for byte in name.encode():
        number = (number << 4) + byte
        number = (number ^ (number & 0xF000_0000) >> 24) & 0x0FFF_FFFF
    return number
