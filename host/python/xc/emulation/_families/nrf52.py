"""Nordic's nRF52 chips, all on the model of the nRF52840."""

import re

from xc.emulation._errors import EmulatorError
from xc.emulation._families.family import Family
from xc.emulation._flash import Flash
from xc.emulation._machine import Machine
from xc.emulation._pins import SUPPLY_VOLTAGE
from xc.emulation._platform import Platform
from xc.emulation._registers import Registers

_FICR, _UICR, _SAADC, _NVMC = 0x1000_0000, 0x1000_1000, 0x4000_7000, 0x4001_E000
_ANALOGUE_PINS = (2, 3, 4, 5, 28, 29, 30, 31)
_PAGE = 4096


class Nrf52(Family):
    stock_file = "nrf52840.repl"
    port_pattern = r"gpio\d"
    holes = [(0, 0x1000_0000), (0x1000_2000, 0x4000_0000), (0x6000_0000, 0xE000_0000)]

    def adapt(self, platform: Platform) -> None:
        self._volts: dict[int, float] = {}
        self.replace_memory(platform, "ram", self.description.ram)
        platform.add(
            "uart0:\n    easyDMA: false\nnvic:\n    systickFrequency: 64000000\ncpu:\n    PerformanceInMips: 64"
        )
        for number in (0, 1):
            address = platform.address(f"twi{number}")
            platform.add(f"spi{number}: SPI.NRF52840_SPI @ sysbus {address:#x}\n    -> nvic@{3 + number}")

    def choose_peripherals(self, platform: Platform, machine: Machine) -> None:
        """SPI and I2C of one number are one peripheral. Unless the wiring says otherwise, 0 is I2C and 1 is SPI."""
        for number, usual in enumerate(("i2c", "spi")):
            wired = {kind for kind, details in machine.wiring if kind in ("i2c", "spi") and details["bus"] == number}
            if len(wired) > 1:
                raise EmulatorError(f"I2C {number} and SPI {number} are one peripheral, so only one can have devices")
            platform.drop(f"twi{number}" if (wired or {usual}) == {"spi"} else f"spi{number}")

    def add_models(self, platform: Platform, machine: Machine) -> None:
        self.board.map_registers(_FICR, 0x1000, _FactoryInformation())
        self.board.map_registers(_UICR, 0x1000, _UserInformation())
        self.board.map_registers(_NVMC, 0x1000, _FlashController(self.board.flash))
        self.board.map_registers(_SAADC, 0x1000, _Converter(machine, self._volts))

    def set_voltage(self, machine: Machine, pin: int, volts: float) -> None:
        if pin not in _ANALOGUE_PINS:
            raise ValueError(f"the ADC cannot measure {self.pin_name(pin)}")
        self._volts[_ANALOGUE_PINS.index(pin)] = volts

    def first_pin(self, port: str) -> int:
        return 32 * int(port[-1])

    def pin_number(self, name: str) -> int | None:
        found = re.fullmatch(r"P([01])[._]([0-2]?\d|3[01])", name)
        return found and 32 * int(found[1]) + int(found[2])

    def pin_name(self, number: int) -> str:
        return f"P{number // 32}_{number % 32:02}"


class _FactoryInformation(Registers):
    def read(self, offset: int) -> int:
        # CODEPAGESIZE and DEVICEID.
        return {0x10: _PAGE, 0x60: 0x89AB_CDEF, 0x64: 0x0123_4567}.get(offset, 0xFFFF_FFFF)


class _UserInformation(Registers):
    """It is flash."""

    def read(self, offset: int) -> int:
        return self.values.get(offset, 0xFFFF_FFFF)

    def write(self, offset: int, value: int) -> None:
        self.values[offset] = self.read(offset) & value

    def reset(self, cause: str) -> None:
        pass


class _FlashController(Registers):
    """A store to flash goes straight to Renode's memory, so only erasing is an operation that can be seen."""

    _READY, _READY_NEXT, _CONFIG, _ERASE_PAGE = 0x400, 0x408, 0x504, 0x508

    def __init__(self, flash: Flash) -> None:
        super().__init__()
        self._flash = flash

    def read(self, offset: int) -> int:
        return 1 if offset in (self._READY, self._READY_NEXT) else super().read(offset)

    def write(self, offset: int, value: int) -> None:
        super().write(offset, value)
        if offset == self._ERASE_PAGE and self.read(self._CONFIG) == 2:
            self._flash.erase(value - value % _PAGE, _PAGE)


class _Converter(Registers):
    """The SAADC's first channel, single-ended, for one sample at a time."""

    _START, _SAMPLE, _STOP, _STARTED, _END, _STOPPED = 0, 4, 8, 0x100, 0x104, 0x114
    _ENABLE, _INPUT, _CONFIG, _RESOLUTION, _POINTER = 0x500, 0x510, 0x518, 0x5F0, 0x62C
    _GAINS = (1 / 6, 1 / 5, 1 / 4, 1 / 3, 1 / 2, 1, 2, 4)

    def __init__(self, machine: Machine, volts: dict[int, float]) -> None:
        super().__init__()
        self._machine, self._volts = machine, volts

    def write(self, offset: int, value: int) -> None:
        super().write(offset, value)
        event = {self._START: self._STARTED, self._SAMPLE: self._END, self._STOP: self._STOPPED}.get(offset)
        if event is not None and self.read(self._ENABLE):
            if offset == self._SAMPLE:
                self._machine.write(self.read(self._POINTER), self._sample().to_bytes(2, "little"))
            self.values[event] = 1

    def _sample(self) -> int:
        config, steps = self.read(self._CONFIG), 256 << 2 * (self.read(self._RESOLUTION) & 3)
        reference = SUPPLY_VOLTAGE / 4 if config & 1 << 12 else 0.6
        volts = self._volts.get(self.read(self._INPUT) - 1, 0) * self._GAINS[config >> 8 & 7]
        return min(round(volts / reference * steps), steps - 1)
