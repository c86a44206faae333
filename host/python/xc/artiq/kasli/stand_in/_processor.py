"""A VexRiscv, as Unicorn with what it would forgive taken away."""

import functools
import importlib
import mmap
import random
import struct
import tempfile
from collections.abc import Callable, Sequence
from ctypes import addressof, c_char
from typing import IO, Any

from xc.artiq.kasli.stand_in._abi import BASE, MEMORY_END, Abi, Panic

# Its annotations are incomplete.
unicorn, names = map(importlib.import_module, ("unicorn", "unicorn.riscv_const"))

RA, SP, A0, A1 = 1, 2, 10, 11
KEPT_REGISTERS = (8, 9, *range(18, 28))
FIRST_FLOAT = 32
FA0 = FIRST_FLOAT + 10
NOW = 0xE000_8000
MEMORY_START = 0x4000_0000
# Where the firmware's own code and data lie. A function is one jump to `_SCRAMBLE`, and Python does its work.
FIRMWARE_DATA = 0x4502_0000
_FUNCTIONS, _SCRAMBLE, _FINISH = 0x4500_0000, 0x4500_1000, 0x4500_2000
_FIRST_STACK = MEMORY_END - 0x200
_CHUNK = 16 << 20
_GUARD_SIZE = 4096
_WORD = 0xFFFF_FFFF
_INSTRUCTIONS_BETWEEN_LOOKS = 50_000
_FLOAT_OPCODES = {0x07, 0x27, 0x43, 0x47, 0x4B, 0x4F, 0x53}
_FLOATS_ON = 1 << 13
_FETCH_FAULT, _ILLEGAL, _MISALIGNED_LOAD, _LOAD_FAULT, _MISALIGNED_STORE, _STORE_FAULT = 1, 2, 4, 5, 6, 7


class _Trap(Exception):
    def __init__(self, cause: int, pc: int, value: int) -> None:
        super().__init__(f"exception {cause} at PC {pc:#010x}, trap value {value:#010x}")
        self.cause, self.pc, self.value = cause, pc, value


@functools.cache
def _rubbish() -> IO[bytes]:
    file = tempfile.TemporaryFile()
    file.write(random.Random(0).randbytes(_CHUNK))
    file.flush()
    return file


def _register_name(number: int) -> int:
    first: int = names.UC_RISCV_REG_X0 if number < FIRST_FLOAT else names.UC_RISCV_REG_F0 - FIRST_FLOAT
    return first + number


class Processor:
    """For one kernel. Registers go by their numbers in DWARF."""

    def __init__(self, abi: Abi, cursor: int, meanwhile: Callable[[], None]) -> None:
        self.abi, self.cursor, self._meanwhile = abi, cursor, meanwhile
        # The kernel's own, without the firmware's.
        self.instructions = 0
        self.guard = 0
        self._next_look, self._high_word = 0, cursor >> 32 & _WORD
        self._functions: list[Callable[[], None]] = []
        self._checked_blocks: set[int] = set()
        self._stop: BaseException | None = None
        self._unicorn = unicorn.Uc(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32)
        self._chunks = []
        for start in range(MEMORY_START, MEMORY_END, _CHUNK):
            chunk = mmap.mmap(_rubbish().fileno(), _CHUNK, access=mmap.ACCESS_COPY)
            self._unicorn.mem_map_ptr(start, _CHUNK, unicorn.UC_PROT_ALL, addressof(c_char.from_buffer(chunk)))
            self._chunks.append(chunk)
        self._unicorn.mmio_map(NOW, 4096, self._read_now, None, self._write_now, None)
        self._unicorn.hook_add(unicorn.UC_HOOK_BLOCK, self._enter_block, begin=BASE, end=MEMORY_END)
        self._unicorn.hook_add(unicorn.UC_HOOK_BLOCK, self._enter_firmware, begin=_FUNCTIONS, end=_SCRAMBLE - 1)
        self._unicorn.hook_add(unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE, self._access)
        self._unicorn.hook_add(unicorn.UC_HOOK_MEM_INVALID, self._access_nothing)
        self._unicorn.hook_add(unicorn.UC_HOOK_INTR, self._take_exception)
        self.write(_SCRAMBLE, self._scrambling_code())

    def _scrambling_code(self) -> bytes:
        """Spoils the registers that a C function may, apart from those of its result, and returns."""
        code = [0x5A5 << 20 | number << 7 | 0x13 for number in (5, 6, 7, *range(12, 18), *range(28, 32))]
        if self.abi.has_floats:
            code += [0xF002_8053 | number << 7 for number in (*range(8), *range(11, 18), *range(28, 32))]
        return struct.pack(f"<{len(code) + 1}I", *code, 0x8067)

    def add_function(self, function: Callable[[], None]) -> int:
        """It returns to wherever it leaves `ra`."""
        address = _FUNCTIONS + 4 * len(self._functions)
        distance = _SCRAMBLE - address
        self.put_words(address, (distance & 0x7FE) << 20 | (distance & 0x800) << 9 | distance & 0xFF000 | 0x6F)
        self._functions.append(function)
        return address

    def call(self, address: int) -> None:
        for number in range(3, FIRST_FLOAT):
            self[number] = 0xDEAD_0001 + 16 * number
        self[RA], self[SP] = _FINISH, _FIRST_STACK
        self._unicorn.reg_write(names.UC_RISCV_REG_MSTATUS, _FLOATS_ON * self.abi.has_floats)
        kept = [*KEPT_REGISTERS, SP, *(FIRST_FLOAT + number for number in KEPT_REGISTERS if self.abi.has_floats)]
        before = [self[number] for number in kept]
        while trap := self._run_from(address):
            address = self._unicorn.reg_read(names.UC_RISCV_REG_MTVEC)
            if not address:
                raise Panic(str(trap))
            self._unicorn.reg_write(names.UC_RISCV_REG_MEPC, trap.pc)
            self._unicorn.reg_write(names.UC_RISCV_REG_MCAUSE, trap.cause)
            self._unicorn.reg_write(names.UC_RISCV_REG_MTVAL, trap.value)
        if self._pc() != _FINISH:
            raise Panic(f"the processor stopped at {self._pc():#010x}")
        if before != [self[number] for number in kept]:
            raise Panic("the kernel returned without the firmware's registers")

    def _run_from(self, address: int) -> _Trap | None:
        self._stop = None
        try:
            self._unicorn.emu_start(address, _FINISH)
        except unicorn.UcError as error:
            self._stop = self._stop or Panic(f"{error} at {self._pc():#010x}")
        if self._stop is None or isinstance(self._stop, _Trap):
            return self._stop
        raise self._stop

    def _halt(self, reason: BaseException) -> None:
        self._stop = self._stop or reason
        self._unicorn.emu_stop()

    def _pc(self) -> int:
        return int(self._unicorn.reg_read(names.UC_RISCV_REG_PC))

    def _enter_block(self, _: Any, address: int, size: int, __: None) -> None:
        self.instructions += size >> 2
        if address not in self._checked_blocks:
            self._check_block(address, size)
        if self.instructions > self._next_look:
            self._next_look = self.instructions + _INSTRUCTIONS_BETWEEN_LOOKS
            self._attempt(self._meanwhile)

    def _check_block(self, address: int, size: int) -> None:
        for pc in range(address, address + size, 4):
            word = self.word(pc)
            if pc & 3 or word & 3 != 3 or (word & 0x7F in _FLOAT_OPCODES and not self.abi.has_floats):
                return self._halt(_Trap(_ILLEGAL, pc, word))
        self._checked_blocks.add(address)

    def _enter_firmware(self, _: Any, address: int, size: int, __: None) -> None:
        if self[SP] % 16:
            return self._halt(Panic("the firmware was called with a stack that is not aligned"))
        self._attempt(self._functions[(address - _FUNCTIONS) // 4])

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except BaseException as error:
            self._halt(error)

    def _access(self, _: Any, kind: int, address: int, size: int, __: int, ___: None) -> None:
        if address & (size - 1):
            is_store = kind == unicorn.UC_MEM_WRITE
            self._halt(_Trap(_MISALIGNED_STORE if is_store else _MISALIGNED_LOAD, self._pc(), address))
        elif 0 <= address - self.guard < _GUARD_SIZE:
            self._halt(_Trap(_STORE_FAULT if kind == unicorn.UC_MEM_WRITE else _LOAD_FAULT, self._pc(), address))
        elif _FUNCTIONS <= address < BASE and kind == unicorn.UC_MEM_WRITE:
            self._halt(Panic(f"the kernel overwrote the firmware at {address:#010x}"))

    def _access_nothing(self, _: Any, kind: int, address: int, size: int, __: int, ___: None) -> bool:
        causes = {unicorn.UC_MEM_READ_UNMAPPED: _LOAD_FAULT, unicorn.UC_MEM_WRITE_UNMAPPED: _STORE_FAULT}
        self._halt(_Trap(causes.get(kind, _FETCH_FAULT), self._pc(), address))
        return False

    def _take_exception(self, _: Any, cause: int, __: None) -> None:
        # Unicorn has already stepped past the instruction.
        self._halt(_Trap(cause, self._pc() - 4, 0))

    def _read_now(self, _: Any, offset: int, size: int, __: None) -> int:
        self._require_now(offset, size)
        return (self.cursor if offset else self.cursor >> 32) & _WORD

    def _write_now(self, _: Any, offset: int, size: int, value: int, __: None) -> None:
        """The high word takes effect only with the low one."""
        self._require_now(offset, size)
        if offset:
            self.cursor = signed(self._high_word << 32 | value & _WORD, 64)
        else:
            self._high_word = value & _WORD

    def _require_now(self, offset: int, size: int) -> None:
        if size != 4 or offset not in (0, self.abi.low_word_offset):
            self._halt(Panic(f"the kernel used {size} bytes at {offset} from the register now"))

    def __getitem__(self, number: int) -> int:
        return int(self._unicorn.reg_read(_register_name(number)))

    def __setitem__(self, number: int, value: int) -> None:
        self._unicorn.reg_write(_register_name(number), value & _WORD if number < FIRST_FLOAT else value)

    def read(self, address: int, count: int) -> bytes:
        self._require_memory(address, count)
        return bytes(self._unicorn.mem_read(address, count)) if count else b""

    def write(self, address: int, data: bytes) -> None:
        self._require_memory(address, len(data))
        if data:
            self._unicorn.mem_write(address, data)

    def _require_memory(self, address: int, count: int) -> None:
        is_in_guard = address < self.guard + _GUARD_SIZE and self.guard < address + count
        if count and (is_in_guard or not MEMORY_START <= address <= MEMORY_END - count):
            raise Panic(f"the firmware was given {count} bytes at {address:#010x}")

    def words(self, address: int, count: int) -> Sequence[int]:
        if count and address % 4:
            raise Panic(f"the firmware was given words at {address:#010x}")
        return struct.unpack(f"<{count}I", self.read(address, 4 * count))

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little")

    def put_words(self, address: int, *words: int) -> None:
        if address % 4:
            raise Panic(f"the firmware was given room for words at {address:#010x}")
        self.write(address, struct.pack(f"<{len(words)}I", *(word & _WORD for word in words)))

    def slice_at(self, address: int) -> bytes:
        return self.read(*self.words(address, 2))

    def c_string(self, address: int) -> bytes:
        end = address
        while self.read(end, 1) != b"\0":
            end += 1
        return self.read(address, end - address)


def signed(number: int, bits: int = 32) -> int:
    return (number + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)
