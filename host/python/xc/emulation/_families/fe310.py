"""SiFive's FE310."""

from xc.emulation._families.family import Family
from xc.emulation._machine import Machine
from xc.emulation._platform import Platform
from xc.emulation._registers import Registers

_PRCI = 0x1000_8000


class Fe310(Family):
    stock_file = "sifive-fe310.repl"
    port_pattern = "gpioInputs"
    holes = [(0x4000_0000, 0xF000_0000)]

    def adapt(self, platform: Platform) -> None:
        platform.add("clint:\n    frequency: 32768")
        # Renode has these for other chips with the same controllers.
        platform.add("i2c0: I2C.OpenCoresI2C @ sysbus 0x10016000\nspi1: SPI.HiFive_SPI @ sysbus 0x10024000")

    def add_models(self, platform: Platform, machine: Machine) -> None:
        self.board.map_registers(_PRCI, 0x10, _Clocks(machine))


class _Clocks(Registers):
    """The PRCI of a board with a 16 MHz crystal. Its oscillators are ready and its PLL is locked at once."""

    def __init__(self, machine: Machine) -> None:
        super().__init__()
        self._machine = machine

    def read(self, offset: int) -> int:
        return super().read(offset) | (offset < 0xC) << 31

    def write(self, offset: int, value: int) -> None:
        super().write(offset, value)
        self._apply()

    def reset(self, cause: str) -> None:
        super().reset(cause)
        self._apply()

    def _apply(self) -> None:
        pll, output = self.values.get(8, 0), self.values.get(0xC, 0x100)
        frequency = 16_000_000 if pll & 1 << 16 and pll & 1 << 17 else 13_800_000
        if pll & 1 << 16 and not pll & 1 << 18:
            frequency = frequency // ((pll & 7) + 1) * 2 * ((pll >> 4 & 63) + 1) >> (pll >> 10 & 3)
        if pll & 1 << 16 and not output & 0x100:
            frequency //= 2 * ((output & 63) + 1)
        self._machine.ask("frequencies", of=dict.fromkeys(("cpu", "uart0", "uart1"), frequency))
