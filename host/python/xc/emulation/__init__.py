"""Runs a board's firmware on Renode or rp2040js, wired to devices that are written in Python. See docs/emulators.md."""

from xc.emulation._board import Board
from xc.emulation._errors import EmulatorError, PowerCut, ProgramError, Timeout
from xc.emulation._firmware import Firmware
from xc.emulation._flash import Flash, FlashOperation
from xc.emulation._i2c import I2CBus, I2CDevice, I2CMemory
from xc.emulation._pins import Edge, Pin
from xc.emulation._registers import Registers
from xc.emulation._serial import UART, USBSerial
from xc.emulation._spi import SPIBus, SPIDevice
from xc.emulation._ssd1306 import SSD1306

__all__ = [
    "SSD1306",
    "UART",
    "Board",
    "Edge",
    "EmulatorError",
    "Firmware",
    "Flash",
    "FlashOperation",
    "I2CBus",
    "I2CDevice",
    "I2CMemory",
    "Pin",
    "PowerCut",
    "ProgramError",
    "Registers",
    "SPIBus",
    "SPIDevice",
    "Timeout",
    "USBSerial",
]
