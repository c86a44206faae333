"""The inner bus to the analogue circuits, which only the ROM's functions know how to work."""

from _xc.intrinsics import extern, u32

ROM_READ = 0x4000_1954
ROM_WRITE = 0x4000_195C

# The circuits' addresses.
LOW_POWER = 0x61
PLL = 0x66
CONVERTER = 0x69
REGULATORS = 0x6D


@extern("xc_call_rom")
def call_rom(first: u32, second: u32, third: u32, fourth: u32, function: u32) -> u32: ...


def store(circuit: int, register: int, byte: int) -> None:
    call_rom(circuit, 0, register, byte, ROM_WRITE)


def change(circuit: int, register: int, mask: int, bits: int) -> None:
    store(circuit, register, call_rom(circuit, 0, register, 0, ROM_READ) & 0xFF & ~mask | bits)
