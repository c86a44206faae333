"""The bench for an STM32, whose RCC and PWR answer as the reference manuals say."""

import calendar
import re
import time
from functools import cache
from types import SimpleNamespace

from bench import LIBRARY, Bench, fail

MEGA = 1_000_000


class Absent:
    """A name that only other families have. CPython computes every driver's constants, but nothing may use these."""

    def __or__(self, other):
        return self

    __ror__ = __add__ = __or__

    def __bool__(self):
        raise AssertionError("a driver uses a register that the chip lacks")


class Description(SimpleNamespace):
    def __getattr__(self, name):
        return Absent()


@cache
def family_code(family):
    path = LIBRARY / f"machine/_chips/stm32{family}.py"
    return compile(re.sub("(?m)^from .*", "", path.read_text()), path, "exec")


def description_of(part):
    description = Description(CHIP="STM32" + part, stm32="stm32")
    exec(family_code(part[:2].lower()), vars(description))
    return description


# Where the RCC is; the offsets of CFGR, BDCR and CSR; the width of SW; and the bits HSION and HSIRDY.
CLOCK_CONTROLS = {
    "F0": (0x4002_1000, 4, 0x20, 0x24, 2, 0, 1),
    "F1": (0x4002_1000, 4, 0x20, 0x24, 2, 0, 1),
    "F4": (0x4002_3800, 8, 0x70, 0x74, 2, 0, 1),
    "G0": (0x4002_1000, 8, 0x5C, 0x60, 3, 8, 10),
    "G4": (0x4002_1000, 8, 0x90, 0x94, 2, 8, 10),
    "L4": (0x4002_1000, 8, 0x90, 0x94, 2, 8, 10),
    "H7": (0x5802_4400, 0x10, 0x70, 0x74, 3, 0, 2),
}


class Stm32(Bench):
    """`Stm32("F411CE", crystal=25_000_000)`. What is `broken` never becomes ready: "crystal", "pll" or "rtc_crystal"."""

    def __init__(self, part, broken="", *, target=None, pins=None, **settings):
        self.part, self.family, self._pins = part, part[:2], pins or {}
        super().__init__(part, settings=settings, **target or {})
        self.rcc, configuration, backup, status, width, internal, internal_ready = CLOCK_CONTROLS[self.family]
        fast = {internal: internal_ready, 16: 17, 24: 25, 12: 13}
        self.follow(self.rcc, {on: ready for on, ready in fast.items() if on != {"crystal": 16, "pll": 24}.get(broken)})
        self.follow(self.rcc + configuration, {bit: bit + width for bit in range(width)})
        self.follow(self.rcc + backup, {} if broken == "rtc_crystal" else {0: 1})
        self.follow(self.rcc + status, {0: 1})
        if self.family == "F4":
            self.readers[0x4000_7004] = lambda: 1 << 14 | self.read(0x4000_7000) & 3 << 16
        if self.family == "H7":
            self.always(0x5802_4804, 1 << 13)
            self.always(0x5802_4818, 1 << 13)
        self.clock_rates = []
        self.externs["xc_set_clock_frequency"] = self.clock_rates.append
        # No test needs to wait for 100 ms.
        steps = self.load("machine._ports.stm32.clock.steps")
        steps.clock = SimpleNamespace(tree=SimpleNamespace(INTERNAL=1000))

    def started(self):
        self.port.start_up()
        return self

    def follow(self, address, ready):
        def read():
            word = self.registers.get(address, 0) & ~sum(1 << bit for bit in ready.values())
            return word | sum((word >> on & 1) << bit for on, bit in ready.items())

        self.readers[address] = read

    def always(self, address, bits):
        self.readers[address] = lambda: self.registers.get(address, 0) | bits

    def field(self, address, low, width=1):
        return self.registers.get(address, 0) >> low & (1 << width) - 1

    def describe(self, part):
        vars(self._modules["_xc.intrinsics"]).update(
            constant_length=len,
            constant_ord=ord,
            trailing_zeros=lambda word: (word & -word).bit_length() - 1,
            unsupported=lambda message, hint: fail(NotImplementedError, message),
        )
        vars(self._modules["_xc.board"]).update(HAS_COUNTER=False, named_pin=lambda name: self._pins.get(name, -1))
        self._modules["machine._rtc"] = SimpleNamespace(
            seconds_from=lambda *fields: calendar.timegm(fields), date_from=lambda seconds: time.gmtime(seconds)[:7]
        )
        return description_of(part), "stm32"


def pin(name):
    return 16 * (ord(name[1]) - ord("A")) + int(name[2:])
