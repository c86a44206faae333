"""The UARTs, which have 8 bits, no parity and fixed pins."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine import _common as common
from machine._bus import read, write
from machine._common import require
from machine._ports.fe310 import clock, gpio
from machine._ports.fe310.controller import FIRST_SOURCE
from machine._rates import nearest
from machine._waiting import pause_us

IDS = (1 << chip.UART_COUNT) - 1

LARGEST_DIVISOR = chip.UART_DIV_VALUE + 1
# The receiver samples each bit so many times.
SMALLEST_DIVISOR = 16
LONGEST_FRAME_BITS = 11

# A bit for each UART whose last byte may still be leaving.
sending = 0


def can_use(id: Const, signal: Const, pin: Const) -> bool:
    return pin == usual_pin(id, signal)


def usual_pin(id: Const, signal: Const) -> int:
    return chip.UART_TX_PINS[id] if signal == common.TX else chip.UART_RX_PINS[id] if signal == common.RX else -1


def interrupt(id: int) -> int:
    return FIRST_SOURCE + chip.UART_IRQS[id]


def start(id: int, baudrate: int, bits: int, parity: int, stop: int, tx: int, rx: int) -> None:
    base, divisor = chip.UART_BASES[id], nearest(clock.hertz, baudrate)
    require(bits == 8 and parity == common.NO_PARITY, "this UART has 8 bits and no parity")
    require(divisor >= SMALLEST_DIVISOR, "the baud rate is too high for the clock")
    # Within 2%, which lets in 4800 baud at 320 MHz.
    require(50 * divisor <= 51 * LARGEST_DIVISOR, "the baud rate is too low for the clock: lower machine.freq() first")
    write(base + chip.UART_DIV_OFFSET, min(divisor, LARGEST_DIVISOR) - 1)
    mark_when_empty = 1 << chip.UART_TXCTRL_COUNTER_SHIFT
    write(
        base + chip.UART_TXCTRL_OFFSET, mark_when_empty | (stop == 2) * chip.UART_TXCTRL_NSTOP | chip.UART_TXCTRL_ENABLE
    )
    write(base + chip.UART_RXCTRL_OFFSET, chip.UART_RXCTRL_ENABLE)
    write(base + chip.UART_IE_OFFSET, chip.UART_IE_RXWM)
    gpio.hand_over(tx, gpio.BUS_FUNCTION)
    gpio.hand_over(rx, gpio.BUS_FUNCTION)


def stop(id: int) -> None:
    base = chip.UART_BASES[id]
    write(base + chip.UART_IE_OFFSET, 0)
    write(base + chip.UART_TXCTRL_OFFSET, 0)
    write(base + chip.UART_RXCTRL_OFFSET, 0)
    gpio.take_back(chip.UART_TX_PINS[id], gpio.BUS_FUNCTION)
    gpio.take_back(chip.UART_RX_PINS[id], gpio.BUS_FUNCTION)


def can_send(id: int) -> bool:
    return not read(chip.UART_BASES[id] + chip.UART_TXDATA_OFFSET) & chip.UART_TXDATA_FULL


def send(id: int, byte: int) -> None:
    global sending
    sending |= 1 << id
    write(chip.UART_BASES[id] + chip.UART_TXDATA_OFFSET, byte)


def has_sent(id: int) -> bool:
    """Only the FIFO has a flag, so the byte that left it last is given its time."""
    global sending
    base = chip.UART_BASES[id]
    if sending >> id & 1:
        if not read(base + chip.UART_IP_OFFSET) & chip.UART_IP_TXWM:
            return False
        pause_us(LONGEST_FRAME_BITS * (read(base + chip.UART_DIV_OFFSET) + 1) * 1_000_000 // clock.hertz + 1)
        sending &= ~(1 << id)
    return True


def receive(id: int) -> int:
    word = read(chip.UART_BASES[id] + chip.UART_RXDATA_OFFSET)
    return -1 if word & chip.UART_RXDATA_EMPTY else word & 0xFF
