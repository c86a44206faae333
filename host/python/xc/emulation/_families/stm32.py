"""ST's STM32 families. Each chip has the peripherals of its family's model, whether or not the real one does."""

import re
from typing import ClassVar

from xc.emulation._errors import EmulatorError
from xc.emulation._families import stm32_clocks as clocks
from xc.emulation._families.family import Family
from xc.emulation._families.stm32_power import Power, PowerLayout
from xc.emulation._machine import Machine
from xc.emulation._pins import SUPPLY_VOLTAGE
from xc.emulation._platform import Platform
from xc.emulation._registers import Registers

# PA0 to PA7, PB0, PB1 and PC0 to PC5.
_USUAL_CHANNELS = [*range(8), 16, 17, *range(32, 38)]
_ON_SECOND_BUS = r"usart[16]|timer(1|8|9|10|11|15|16|17)"
_G0_EXTI = """
exti: IRQControllers.STM32WBA_EXTI @ sysbus <0x40021800, +0x400>
    numberOfOutputLines: 16
    [0, 1] -> nvicInput5@[0, 1]
    [2, 3] -> nvicInput6@[0, 1]
    [4-15] -> nvicInput7@[0-11]
"""


class _Stm32(Family):
    port_pattern = "gpioPort[A-K]"
    port_width = 16
    holes = [(0x0010_0000, 0x1FF0_0000), (0x1FFF_FC00, 0x4000_0000), (0x6000_0000, 0xE000_0000)]
    clock_control: ClassVar[type[clocks.ClockControl]]
    rcc_address = 0x4002_1000
    ram_name = "sram"
    # Entries for what Renode has a model of, but has left out of this family.
    additions = ""
    # Where Renode has no flash controller, it only keeps what is written.
    flash_control: int | None = 0x4002_2000
    power = PowerLayout(0x4000_7000, 0x4000_2800, {})
    # The internal oscillator of the RTC and the watchdog.
    slow_frequency = 32_000
    # The pin of each of the ADC's channels.
    channels: ClassVar[list[int]] = _USUAL_CHANNELS

    def adapt(self, platform: Platform) -> None:
        platform.drop("rcc|pwr|rom[12]|DMA")
        platform.add(self.additions)
        self.fit_memory(platform)

    def fit_memory(self, platform: Platform) -> None:
        self.replace_memory(platform, self.ram_name, self.description.ram)
        self.replace_memory(platform, "flash", self.description.flash)

    def add_models(self, platform: Platform, machine: Machine) -> None:
        names = platform.named(r"us?art\d|timer\d+")

        def apply(core: int, ahb: int, first_bus: int, second_bus: int) -> None:
            frequencies = {"cpu": core, "nvic": core}
            for name in names:
                bus = second_bus if re.fullmatch(_ON_SECOND_BUS, name) else first_bus
                frequencies[name] = min(2 * bus, ahb) if name.startswith("timer") else bus
            machine.ask("frequencies", of=frequencies)

        control = self.clock_control(self.description.crystal, apply)
        power = Power(self.power, self.board, lambda: 32_768 if control.rtc_has_crystal else self.slow_frequency)
        self.board.map_registers(self.rcc_address, 0x400, control)
        self.board.map_registers(self.power.address, 0x400, power)
        if self.flash_control is not None:
            self.board.map_registers(self.flash_control, 0x400, Registers())

    def first_pin(self, port: str) -> int:
        return 16 * (ord(port[-1]) - ord("A"))

    def pin_number(self, name: str) -> int | None:
        found = re.fullmatch(r"P?([A-K])(0?\d|1[0-5])", name)
        return found and self.first_pin(found[1]) + int(found[2])

    def pin_name(self, number: int) -> str:
        return f"P{chr(ord('A') + number // 16)}{number % 16}"

    def set_voltage(self, machine: Machine, pin: int, volts: float) -> None:
        if not self.channels:
            raise EmulatorError(f"there is no model of the ADC of {self.description.name}")
        if pin not in self.channels:
            raise ValueError(f"the model of the ADC cannot measure {self.pin_name(pin)}")
        machine.wire("adc", channel=self.channels.index(pin), fraction=volts / SUPPLY_VOLTAGE)


class Stm32F0(_Stm32):
    stock_file = "stm32f0.repl"
    clock_control = clocks.F0
    additions = """
iwdg: Timers.STM32_IndependentWatchdog @ sysbus 0x40003000
    frequency: 40000
"""
    slow_frequency = 40_000


class Stm32F1(_Stm32):
    stock_file = "stm32f103.repl"
    clock_control = clocks.F1
    additions = """
spi1: SPI.STM32SPI @ sysbus 0x40013000
spi2: SPI.STM32SPI @ sysbus 0x40003800
iwdg: Timers.STM32_IndependentWatchdog @ sysbus 0x40003000
    frequency: 40000
    windowOption: false
"""
    channels = []


class Stm32F4(_Stm32):
    stock_file = "stm32f4.repl"
    clock_control = clocks.F4
    rcc_address = 0x4002_3800
    additions = """
adc1: Analog.STM32_ADC @ sysbus 0x40012000
usart6: UART.STM32_UART @ sysbus <0x40011400, +0x100>
    -> nvic@71
"""
    flash_control = None
    # With VOSRDY, ODRDY and ODSWRDY.
    power = PowerLayout(0x4000_7000, 0x4000_2800, {4: 0x3_4000})

    def fit_memory(self, platform: Platform) -> None:
        # The flash controller needs all of its flash.
        self.replace_memory(platform, "sram", self.description.ram)


class Stm32G0(_Stm32):
    stock_file = "stm32g0.repl"
    clock_control = clocks.G0
    ram_name = "ram"
    # PA0 to PA7, PB0 to PB2 and PB10.
    channels = [*range(8), 16, 17, 18, 26]

    def adapt(self, platform: Platform) -> None:
        # These are the F4's. The G0's EXTI is like the WBA's.
        platform.drop("flash_ctrl|exti|rtc")
        platform.add(_G0_EXTI)
        for name, interrupt in ("i2c1", 23), ("i2c2", 24):
            platform.add(f"{name}:\n    EventInterrupt -> nvic@{interrupt}")
        for index, port in enumerate("ABCDEF"):
            platform.add(f"gpioPort{port}:\n    [0-15] -> exti#{index}@[0-15]")
        super().adapt(platform)


class Stm32H7(_Stm32):
    stock_file = "stm32h743.repl"
    clock_control = clocks.H7
    rcc_address = 0x5802_4400
    additions = """
spi1: SPI.STM32H7_SPI @ sysbus 0x40013000
spi2: SPI.STM32H7_SPI @ sysbus 0x40003800
spi3: SPI.STM32H7_SPI @ sysbus 0x40003C00
watchdog:
    frequency: 32000
"""
    flash_control = 0x5200_2000
    # With ACTVOSRDY and VOSRDY.
    power = PowerLayout(
        0x5802_4800, 0x5800_4000, {4: 1 << 13, 0x18: 1 << 13}, (0x10, 1 << 2), (0x10, 1 << 6), (0x10, 1 << 9)
    )
    channels = []

    def adapt(self, platform: Platform) -> None:
        # Its converters are the F0's.
        platform.drop("adc.*|flashController")
        super().adapt(platform)

    def fit_memory(self, platform: Platform) -> None:
        pass
