"""Runs a port's drivers under CPython, against registers that a test presets, watches or models."""

import builtins
from functools import cache
from pathlib import Path
from types import ModuleType, SimpleNamespace

LIBRARY = Path(__file__).parents[4] / "runtime/lib"


@cache
def compiled(path):
    return compile(path.read_text(), path, "exec")


class Reset(Exception):
    """The chip has reset, or powered down."""


class Anything(ModuleType):
    """Stands for the compiler's own modules, whose decorators and annotations mean nothing here."""

    def __getattr__(self, name):
        return lambda first=None, *more, **settings: first


class Bench:
    """A register holds what was last written, unless `readers` or `writers` has a function for its address."""

    def __init__(self, chip, registers=(), *, settings=None, frequency=0, clock_frequency=0, has_setup=False):
        self.registers, self.readers, self.writers = dict(registers), {}, {}
        self.writes, self.externs, self.microseconds = [], {}, 0
        self._next_memory = 0x2000_0000
        self._modules = {
            "machine._bus": SimpleNamespace(
                read=self.read, write=self.write, read_byte=self.read, write_byte=self.write
            ),
            "machine._interrupts": Anything("interrupts"),
            "machine._waiting": SimpleNamespace(
                deadline_after=lambda microseconds: self.microseconds + microseconds,
                has_passed=lambda deadline: self._pass(10) > deadline,
                await_bits=self._await_bits,
                pause_us=self._pass,
            ),
            "_xc.intrinsics": self._intrinsics(),
            "_xc.board": Anything("board"),
            "_xc.control.raising": SimpleNamespace(fail=fail),
        }
        self.chip, port = self.describe(chip)
        vars(self._modules["_xc.board"]).update(
            chip=self.chip,
            setting=(settings or {}).get,
            FREQUENCY=frequency,
            CLOCK_FREQUENCY=clock_frequency,
            HAS_SETUP=has_setup,
            HAS_USB_SERIAL=False,
            IS_STAND_IN=False,
        )
        self.common = self.load("machine._common")
        self.port = self.load("machine._ports." + port)

    def describe(self, chip):
        """The description and its port's name. The description's import of the port is left out, as that needs it."""
        source, description = (LIBRARY / f"machine/_chips/{chip}.py").read_text().splitlines(), SimpleNamespace()
        for shared in (line.split()[1] for line in source if " import *" in line):
            vars(description).update(vars(self.load(shared)))
        exec("\n".join(line for line in source if not line.startswith("from ")), vars(description))
        return description, next(line.split()[3] for line in source if " as port" in line)

    def read(self, address):
        return self.readers[address]() if address in self.readers else self.registers.get(address, 0)

    def write(self, address, word):
        assert 0 <= word < 1 << 32, f"{word:#x} does not fit the register at {address:#x}"
        self.writes.append((address, word))
        if address in self.writers:
            self.writers[address](word)
        else:
            self.registers[address] = word

    def holds(self, expected):
        """Checks some registers, which are given as `address=word` in hexadecimal."""
        pairs = [[int(number, 16) for number in pair.split("=")] for pair in expected.split()]
        assert {f"{at:x}": f"{self.read(at):x}" for at, _ in pairs} == {f"{at:x}": f"{word:x}" for at, word in pairs}

    def written(self, address):
        return [word for at, word in self.writes if at == address]

    def load(self, name):
        if name not in self._modules:
            path = LIBRARY / name.replace(".", "/")
            path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
            if not name.startswith("machine"):
                return Anything(name)
            module = self._modules[name] = ModuleType(name)
            if name != "machine":
                module.__builtins__ = vars(builtins) | {"__import__": self._import}
                exec(compiled(path), vars(module))
        return self._modules[name]

    def _import(self, name, globals, locals, members, level):
        if name == "typing":
            return __import__(name)
        module = self.load(name)
        for member in members:
            if not hasattr(module, member):
                setattr(module, member, self.load(f"{name}.{member}"))
        return module

    def _intrinsics(self):
        def extern(symbol):
            return lambda _: lambda *arguments: self.externs.get(symbol, lambda *_: 0)(*arguments)

        def memory_new(length):
            self._next_memory += 0x1000
            return self._next_memory

        def volatile_get(kind, address):
            word = self.read(address)
            return (word ^ 0x8000) - 0x8000 if kind == "i16" else word

        module = Anything("intrinsics")
        vars(module).update(
            extern=extern,
            wrapping_shl=int.__lshift__,
            trailing_zeros=lambda word: (word & -word).bit_length() - 1,
            assume=lambda number, low, high: number,
            memory_new=memory_new,
            i16="i16",
            volatile_get=volatile_get,
            volatile_set=lambda kind, address, word: self.write(address, word),
            mistake=fail,
            is_constant=lambda value: False,
        )
        return module

    def _pass(self, microseconds):
        self.microseconds += microseconds
        return self.microseconds

    def _await_bits(self, address, mask, timeout_us, are_set=True):
        if any((self.read(address) & mask != 0) == are_set for _ in range(8)):
            return True
        self._pass(timeout_us)
        return False


def fail(kind, message):
    raise kind(message)


def reset(word):
    raise Reset


class Wire:
    """An I2C bus with a device at 0x50 that takes `room` bytes and gives 1, 2, 3... It notes what an analyser shows."""

    def __init__(self, room=1000):
        self.seen, self.room, self.given, self.is_address = [], room, 0, False

    def start(self):
        self.seen.append("S")
        self.is_address = True

    def stop(self):
        self.seen.append("P")

    def send(self, byte):
        self.room -= not self.is_address
        is_taken = byte >> 1 == 0x50 if self.is_address else self.room >= 0
        self.seen.append(f"{byte:02x}{'+' if is_taken else '-'}")
        self.is_address = False
        return is_taken

    def receive(self, is_acknowledged):
        self.given += 1
        self.seen.append(f"<{self.given:02x}{'+' if is_acknowledged else '-'}")
        return self.given

    def take(self):
        seen, self.seen = " ".join(self.seen), []
        return seen


def check_i2c(bench, wire, id=0):
    """What the I2C specification has each transfer look like. The bus has been started."""
    i2c, common = bench.port.i2c, bench.common
    assert (i2c.write(id, 0x50, b"\x07\x08", True, 1000), wire.take()) == (0, "S a0+ 07+ 08+ P")
    assert (i2c.write(id, 0x50, b"", True, 1000), wire.take()) == (0, "S a0+ P")
    for data in (b"", b"\x07"):
        assert (i2c.write(id, 0x51, data, False, 1000), wire.take()) == (common.NO_DEVICE, "S a2- P")
    assert (i2c.read(id, 0x51, bytearray(2), True, 1000), wire.take()) == (common.NO_DEVICE, "S a3- P")
    for length in (1, 2, 3, 32, 33, 34, 70):
        wire.given, buffer = 0, bytearray(length)
        assert i2c.write(id, 0x50, bytes(range(length)), False, 1000) == i2c.read(id, 0x50, buffer, True, 1000) == 0
        sent = "".join(f"{byte:02x}+ " for byte in range(length))
        received = "".join(f"<{byte:02x}+ " for byte in range(1, length))
        assert wire.take() == f"S a0+ {sent}S a1+ {received}<{length:02x}- P"
        assert buffer == bytes(range(1, length + 1))
    wire.room = 1
    assert (i2c.write(id, 0x50, b"\1\2\3", False, 1000), wire.take()) == (common.DATA_REFUSED, "S a0+ 01+ 02- P")
    wire.room = 1
    assert (i2c.write(id, 0x50, b"\1", True, 1000), wire.take()) == (0, "S a0+ 01+ P")
