"""UART 0 runs without DMA. The larger chips' UART 1 cannot, and moves one byte at a time through memory."""

from typing import Any

from _xc.board import chip
from _xc.intrinsics import address_of, inline, memory_new, u8, volatile_get, volatile_set

from machine import _common as common
from machine._bus import read, write
from machine._common import modify, require
from machine._ports.nrf import events, gpio, routing

IDS = 0b11 if chip.UARTE_COUNT > 1 else 0b1

can_use = routing.can_use
usual_pin = routing.usual_pin

# A bit for each that has been given a byte, since the event that ends one never comes before the first.
begun = 0
# The byte that is coming in by DMA, and then the one that is going out.
octets: Any = None


def interrupt(id: int) -> int:
    return chip.IRQ_UARTE1 if uses_dma(id) else chip.UART_IRQS[0]


def start(id: int, baudrate: int, bits: int, parity: int, stop: int, tx: int, rx: int) -> None:
    global octets
    require(1200 <= baudrate <= 1_000_000, "this UART's baud rate is from 1200 to 1000000")
    require(bits == 8, "this UART's characters have 8 bits")
    require(parity != 1 or chip.UART_CONFIG_PARITYTYPE_ODD != 0, "this UART has no odd parity")
    require(stop == 1 or chip.UART_CONFIG_STOP_TWO != 0, "this UART has one stop bit")
    if uses_dma(id) and octets is None:
        octets = memory_new(2)
    gpio.rest_as_output(tx, True)
    gpio.rest_as_input(rx, common.PULL_UP)
    disable(id)
    gpio.select(base(id) + chip.UART_PSEL_TXD_OFFSET, tx)
    gpio.select(base(id) + chip.UART_PSEL_RXD_OFFSET, rx)
    enable(id, -1, -1)
    # A fraction of 16 MHz, of which the top 20 bits count.
    write(base(id) + chip.UART_BAUDRATE_OFFSET, (baudrate * 1024 + 7812) // 15_625 << 12)
    frame = (parity == 1) * chip.UART_CONFIG_PARITYTYPE_ODD | (stop == 2) * chip.UART_CONFIG_STOP_TWO
    write(base(id) + chip.UART_CONFIG_OFFSET, frame | (parity != common.NO_PARITY) * chip.UART_CONFIG_PARITY_INCLUDED)
    run(id)


def set_flow(id: int, rts: int, cts: int) -> None:
    gpio.rest_as_output(rts, True)
    gpio.rest_as_input(cts, common.NO_PULL)
    disable(id)
    enable(id, rts, cts)
    modify(base(id) + chip.UART_CONFIG_OFFSET, chip.UART_CONFIG_HWFC, (rts >= 0 or cts >= 0) * chip.UART_CONFIG_HWFC)
    run(id)


def stop(id: int) -> None:
    disable(id)


def can_send(id: int) -> bool:
    return not begun >> id & 1 or read(chip.UARTE1_EVENTS_ENDTX if uses_dma(id) else chip.UART0_EVENTS_TXDRDY) != 0


has_sent = can_send


def send(id: int, byte: int) -> None:
    global begun
    begun |= 1 << id
    if uses_dma(id):
        volatile_set(u8, incoming() + 1, byte)
        write(chip.UARTE1_EVENTS_ENDTX, 0)
        write(chip.UARTE1_TXD_PTR, incoming() + 1)
        write(chip.UARTE1_TXD_MAXCNT, 1)
        write(chip.UARTE1_TASKS_STARTTX, 1)
    else:
        write(chip.UART0_EVENTS_TXDRDY, 0)
        write(chip.UART0_TXD, byte)


def receive(id: int) -> int:
    event = chip.UARTE1_EVENTS_ENDRX if uses_dma(id) else chip.UART0_EVENTS_RXDRDY
    if not read(event):
        return -1
    # First, since taking the byte lets the FIFO's next one set it again.
    events.clear(event)
    if not uses_dma(id):
        return read(chip.UART0_RXD) & 0xFF
    byte = volatile_get(u8, incoming()) if read(chip.UARTE1_RXD_AMOUNT) else -1
    await_byte()
    return byte


def enable(id: int, rts: int, cts: int) -> None:
    gpio.select(base(id) + chip.UART_PSEL_RTS_OFFSET, rts)
    gpio.select(base(id) + chip.UART_PSEL_CTS_OFFSET, cts)
    mode = chip.UARTE_ENABLE_ENABLE_ENABLED if uses_dma(id) else chip.UART_ENABLE_ENABLE_ENABLED
    write(base(id) + chip.UART_ENABLE_OFFSET, mode)


def run(id: int) -> None:
    if uses_dma(id):
        events.clear(chip.UARTE1_EVENTS_ENDRX)
        write(chip.UARTE1_INTENSET, chip.UARTE_INTENSET_ENDRX)
        await_byte()
    else:
        write(chip.UART0_INTENSET, chip.UART_INTENSET_RXDRDY)
        write(chip.UART0_TASKS_STARTTX, 1)
        write(chip.UART0_TASKS_STARTRX, 1)


def await_byte() -> None:
    write(chip.UARTE1_RXD_PTR, incoming())
    write(chip.UARTE1_RXD_MAXCNT, 1)
    write(chip.UARTE1_TASKS_STARTRX, 1)


def disable(id: int) -> None:
    global begun
    begun &= ~(1 << id)
    write(base(id) + chip.UART_INTENCLR_OFFSET, 0xFFFF_FFFF)
    write(base(id) + chip.UART_EVENTS_RXTO_OFFSET, 0)
    write(base(id) + chip.UART_TASKS_STOPTX_OFFSET, 1)
    write(base(id) + chip.UART_TASKS_STOPRX_OFFSET, 1)
    if uses_dma(id) and read(chip.UARTE1_ENABLE):
        # It may take the time of five bytes to stop, and must not be disabled before.
        events.take(chip.UARTE1_EVENTS_RXTO, 50_000)
    write(base(id) + chip.UART_ENABLE_OFFSET, 0)


@inline
def uses_dma(id: int) -> bool:
    return chip.UARTE_COUNT > 1 and id == 1


@inline
def base(id: int) -> int:
    return chip.UARTE1 if uses_dma(id) else chip.UART0


def incoming() -> int:
    memory = octets
    return 0 if memory is None else address_of(memory)
