"""The UART without DMA."""

from _xc.board import chip

from machine import _common as common
from machine._bus import read, write
from machine._common import modify, require
from machine._ports.nrf import events, gpio, routing

IDS = 0b1

can_use = routing.can_use
usual_pin = routing.usual_pin

# The event that ends a byte never comes before the first.
has_begun = False


def interrupt(id: int) -> int:
    return chip.UART_IRQS[0]


def start(id: int, baudrate: int, bits: int, parity: int, stop: int, tx: int, rx: int) -> None:
    require(1200 <= baudrate <= 1_000_000, "this UART's baud rate is from 1200 to 1000000")
    require(bits == 8, "this UART's characters have 8 bits")
    require(parity != 1 or chip.UART_CONFIG_PARITYTYPE_ODD != 0, "this UART has no odd parity")
    require(stop == 1 or chip.UART_CONFIG_STOP_TWO != 0, "this UART has one stop bit")
    gpio.rest_as_output(tx, True)
    gpio.rest_as_input(rx, common.PULL_UP)
    disable()
    gpio.select(chip.UART0_PSEL_TXD, tx)
    gpio.select(chip.UART0_PSEL_RXD, rx)
    select_flow(-1, -1)
    write(chip.UART0_ENABLE, chip.UART_ENABLE_ENABLE_ENABLED)
    # A fraction of 16 MHz, of which the top 20 bits count.
    write(chip.UART0_BAUDRATE, (baudrate * 1024 + 7812) // 15_625 << 12)
    frame = (parity == 1) * chip.UART_CONFIG_PARITYTYPE_ODD | (stop == 2) * chip.UART_CONFIG_STOP_TWO
    write(chip.UART0_CONFIG, frame | (parity != common.NO_PARITY) * chip.UART_CONFIG_PARITY_INCLUDED)
    run()


def set_flow(id: int, rts: int, cts: int) -> None:
    gpio.rest_as_output(rts, True)
    gpio.rest_as_input(cts, common.NO_PULL)
    disable()
    select_flow(rts, cts)
    write(chip.UART0_ENABLE, chip.UART_ENABLE_ENABLE_ENABLED)
    modify(chip.UART0_CONFIG, chip.UART_CONFIG_HWFC, (rts >= 0 or cts >= 0) * chip.UART_CONFIG_HWFC)
    run()


def stop(id: int) -> None:
    disable()


def can_send(id: int) -> bool:
    return not has_begun or read(chip.UART0_EVENTS_TXDRDY) != 0


has_sent = can_send


def send(id: int, byte: int) -> None:
    global has_begun
    has_begun = True
    write(chip.UART0_EVENTS_TXDRDY, 0)
    write(chip.UART0_TXD, byte)


def receive(id: int) -> int:
    if not read(chip.UART0_EVENTS_RXDRDY):
        return -1
    # First, since reading the byte lets the FIFO's next one set it again.
    events.clear(chip.UART0_EVENTS_RXDRDY)
    return read(chip.UART0_RXD) & 0xFF


def select_flow(rts: int, cts: int) -> None:
    gpio.select(chip.UART0_PSEL_RTS, rts)
    gpio.select(chip.UART0_PSEL_CTS, cts)


def run() -> None:
    write(chip.UART0_INTENSET, chip.UART_INTENSET_RXDRDY)
    write(chip.UART0_TASKS_STARTTX, 1)
    write(chip.UART0_TASKS_STARTRX, 1)


def disable() -> None:
    global has_begun
    has_begun = False
    write(chip.UART0_INTENCLR, chip.UART_INTENSET_RXDRDY)
    write(chip.UART0_TASKS_STOPTX, 1)
    write(chip.UART0_TASKS_STOPRX, 1)
    write(chip.UART0_ENABLE, 0)
