"""Arm's PL011."""

from _xc.board import chip
from _xc.intrinsics import Const, inline

from machine._bus import read, write
from machine._common import CTS, NO_PARITY, PULL_DOWN, PULL_UP, RTS, RX, TX, require
from machine._ports.rp import blocks, clocks, gpio
from machine._rates import nearest

IDS = 0b11


def can_use(id: Const, signal: Const, pin: Const) -> bool:
    if signal == TX or signal == RX:
        return gpio.is_wired(id, pin, chip.UART_TX_PINS if signal == TX else chip.UART_RX_PINS, chip.UART1_PINS)
    return gpio.is_wired(id, pin, chip.UART_RTS_PINS if signal == RTS else chip.UART_CTS_PINS, chip.UART1_PINS)


def usual_pin(id: Const, signal: Const) -> int:
    return 4 * id + (0 if signal == TX else 1 if signal == RX else 2 if signal == CTS else 3)


def interrupt(id: int) -> int:
    return chip.IRQ_UART1_IRQ if id else chip.IRQ_UART0_IRQ


def start(id: int, baudrate: int, bits: int, parity: int, stop: int, tx: int, rx: int) -> None:
    # A bit takes 16 cycles of the divided clock, and the divisor has 6 bits of fraction.
    divisor = nearest(4 * clocks.start_serial_clock(), baudrate)
    require(64 <= divisor <= 0xFFFF << 6, "this chip's UART cannot make that baud rate")
    blocks.reset(block(id))
    write(base(id) + chip.UART_UARTIBRD_OFFSET, divisor >> 6)
    write(base(id) + chip.UART_UARTFBRD_OFFSET, divisor & 63)
    framing = bits - 5 << chip.UART_UARTLCR_H_WLEN_SHIFT | chip.UART_UARTLCR_H_STP2 * (stop == 2)
    if parity != NO_PARITY:
        framing |= chip.UART_UARTLCR_H_PEN | chip.UART_UARTLCR_H_EPS * (parity == 0)
    # This store also makes the divisor take effect.
    write(base(id) + chip.UART_UARTLCR_H_OFFSET, framing | chip.UART_UARTLCR_H_FEN)
    # It interrupts when four bytes wait, and when the line goes quiet.
    write(base(id) + chip.UART_UARTIFLS_OFFSET, 0)
    write(base(id) + chip.UART_UARTIMSC_OFFSET, chip.UART_UARTIMSC_RXIM | chip.UART_UARTIMSC_RTIM)
    if rx >= 0:
        gpio.set_pull(rx, PULL_UP)
        connect_data(rx)
    write(base(id) + chip.UART_UARTCR_OFFSET, chip.UART_UARTCR_UARTEN | chip.UART_UARTCR_TXE | chip.UART_UARTCR_RXE)
    write(base(id) + chip.UART_UARTDMACR_OFFSET, chip.UART_UARTDMACR_TXDMAE | chip.UART_UARTDMACR_RXDMAE)
    if tx >= 0:
        connect_data(tx)


def connect_data(pin: int) -> None:
    gpio.connect(pin, chip.FUNCTION_SPARE_UART if chip.UART_SPARE_PINS & gpio.bit(pin) else chip.FUNCTION_UART)


def set_flow(id: int, rts: int, cts: int) -> None:
    if rts >= 0:
        gpio.connect(rts, chip.FUNCTION_UART)
        blocks.set_bits(base(id) + chip.UART_UARTCR_OFFSET, chip.UART_UARTCR_RTSEN)
    if cts >= 0:
        gpio.connect(cts, chip.FUNCTION_UART)
        blocks.set_bits(base(id) + chip.UART_UARTCR_OFFSET, chip.UART_UARTCR_CTSEN)


def set_inversion(id: int, tx: int, rx: int) -> None:
    if tx >= 0:
        blocks.set_bits(gpio.control(tx), chip.IO_BANK0_GPIO0_CTRL_OUTOVER_INVERT)
    if rx >= 0:
        gpio.set_pull(rx, PULL_DOWN)
        blocks.set_bits(gpio.control(rx), chip.IO_BANK0_GPIO0_CTRL_INOVER_INVERT)


def stop(id: int) -> None:
    write(base(id) + chip.UART_UARTIMSC_OFFSET, 0)
    write(base(id) + chip.UART_UARTCR_OFFSET, 0)


def can_send(id: int) -> bool:
    return not flags(id) & chip.UART_UARTFR_TXFF


def send(id: int, byte: int) -> None:
    write(base(id) + chip.UART_UARTDR_OFFSET, byte)


def has_sent(id: int) -> bool:
    return flags(id) & (chip.UART_UARTFR_TXFE | chip.UART_UARTFR_BUSY) == chip.UART_UARTFR_TXFE


def receive(id: int) -> int:
    while not flags(id) & chip.UART_UARTFR_RXFE:
        entry = read(base(id) + chip.UART_UARTDR_OFFSET)
        # A break comes as a zero that nobody sent.
        if not entry & chip.UART_UARTDR_BE:
            return entry & chip.UART_UARTDR_DATA
    return -1


def flags(id: int) -> int:
    return read(base(id) + chip.UART_UARTFR_OFFSET)


@inline
def base(id: int) -> int:
    return chip.UART1 if id else chip.UART0


def block(id: int) -> int:
    return chip.RESETS_RESET_UART1 if id else chip.RESETS_RESET_UART0
