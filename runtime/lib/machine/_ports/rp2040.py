"""Raspberry Pi's RP2040."""

from _xc.board import FREQUENCY

from machine import _common as common
from machine._bus import read, write
from machine._common import require, wait

PINS = 30
FIRST_UART = 0
LAST_UART = 1
FIRST_TIMER = 0
LAST_TIMER = 3

# Added to a register's address, these make a write set or clear bits.
SET = 0x2000
CLEAR = 0x3000
RESET = 0x4000_C000
RESET_DONE = 0x4000_C008

GPIO_IN = 0xD000_0004
GPIO_OUT = 0xD000_0010
GPIO_OUT_SET = 0xD000_0014
GPIO_OUT_CLR = 0xD000_0018
GPIO_OE_SET = 0xD000_0024
GPIO_OE_CLR = 0xD000_0028
GPIO_CTRL = 0x4001_4004
PADS = 0x4001_C004
FUNCTION_UART = 2
FUNCTION_SIO = 5


def connect(pin: int, function: int, pull: int) -> None:
    # Its input is on, with hysteresis, and it drives 4 mA.
    pulls = 1 << 3 if pull == common.PULL_UP else 1 << 2 if pull == common.PULL_DOWN else 0
    write(PADS + 4 * pin, 1 << 6 | 1 << 4 | 1 << 1 | pulls)
    write(GPIO_CTRL + 8 * pin, function)


def pin_prepare(pin: int) -> None:
    pass


def pin_configure(pin: int, mode: int, pull: int) -> None:
    require(mode != common.OPEN_DRAIN, "this chip has no open-drain outputs")
    write(GPIO_OE_SET if mode == common.OUT else GPIO_OE_CLR, 1 << pin)
    connect(pin, FUNCTION_SIO, pull)


def pin_write(pin: int, level: bool) -> None:
    write(GPIO_OUT_SET if level else GPIO_OUT_CLR, 1 << pin)


def pin_read(pin: int) -> int:
    return read(GPIO_IN) >> pin & 1


def pin_driven(pin: int) -> int:
    return read(GPIO_OUT) >> pin & 1


# Each has four bits for a pin, of which the upper two are for its edges.
EDGES_SEEN = 0x4001_40F0
EDGES_ENABLED = 0x4001_4100
EDGES_PENDING = 0x4001_4120


def edge_interrupt(pin: int) -> int:
    return 13


def edge_slot(pin: int, taken: int) -> int:
    return pin


def edge_watch(pin: int, slot: int, rising: bool, falling: bool) -> None:
    word, shift = 4 * (pin >> 3), 4 * (pin & 7) + 2
    write(EDGES_ENABLED + word + CLEAR, 3 << shift)
    write(EDGES_SEEN + word, 3 << shift)
    write(EDGES_ENABLED + word + SET, (rising << 1 | falling) << shift)


def edge_take(pin: int, slot: int) -> bool:
    word = 4 * (pin >> 3)
    pending = read(EDGES_PENDING + word) & 3 << 4 * (pin & 7) + 2
    write(EDGES_SEEN + word, pending)
    return pending != 0


UARTDR = 0x00
UARTFR = 0x18
UARTIBRD = 0x24
UARTFBRD = 0x28
UARTLCR_H = 0x2C
UARTCR = 0x30
UARTIMSC = 0x38
RXFE = 1 << 4
TXFF = 1 << 5


def uart(id: int) -> int:
    return 0x4003_4000 + 0x4000 * id


def uart_interrupt(id: int) -> int:
    return 20 + id


def uart_start(id: int, baudrate: int, parity: int, stop: int, tx: int, rx: int) -> None:
    tx, rx = 4 * id if tx < 0 else tx, 4 * id + 1 if rx < 0 else rx
    # Each four pins have one UART's four signals: first UART0's, then by pairs of fours the other's.
    is_wired = tx & 3 == 0 and rx & 3 == 1 and (tx + 4) >> 3 & 1 == id and (rx + 4) >> 3 & 1 == id
    require(is_wired, "this UART cannot use those pins")
    write(RESET + SET, 1 << 22 + id)
    write(RESET + CLEAR, 1 << 22 + id)
    wait(RESET_DONE, 1 << 22 + id)
    sixty_fourths = (4 * FREQUENCY + baudrate // 2) // baudrate
    write(uart(id) + UARTIBRD, sixty_fourths >> 6)
    write(uart(id) + UARTFBRD, sixty_fourths & 63)
    # Eight bits, with the FIFOs on.
    framing = (0 if parity < 0 else 1 << 1 | (1 - parity) << 2) | (stop - 1) << 3
    write(uart(id) + UARTLCR_H, 3 << 5 | 1 << 4 | framing)
    # It interrupts when its FIFO is filling, and when the line goes quiet.
    write(uart(id) + UARTIMSC, 1 << 6 | 1 << 4)
    write(uart(id) + UARTCR, 1 << 9 | 1 << 8 | 1)
    connect(tx, FUNCTION_UART, common.NO_PULL)
    connect(rx, FUNCTION_UART, common.PULL_UP)


def uart_send(id: int, byte: int) -> None:
    while read(uart(id) + UARTFR) & TXFF:
        pass
    write(uart(id) + UARTDR, byte)


def uart_receive(id: int) -> int:
    return -1 if read(uart(id) + UARTFR) & RXFE else read(uart(id) + UARTDR) & 0xFF


ALARM = 0x4005_4010
ARMED = 0x4005_4020
TIMERAWL = 0x4005_4028
INTR = 0x4005_4034
INTE = 0x4005_4038


def timer_interrupt(unit: int) -> int:
    return unit


def timer_start(unit: int, microseconds: int) -> int:
    write(INTE + SET, 1 << unit)
    return timer_continue(unit, read(TIMERAWL) + microseconds)


def timer_is_due(unit: int) -> bool:
    return read(INTR) >> unit & 1 != 0


def timer_continue(unit: int, deadline: int) -> int:
    write(INTR, 1 << unit)
    # An alarm rings only when the count equals it, so one in the past would wait for the count to wrap.
    soonest = read(TIMERAWL) + 10
    if (deadline - soonest) & 0x8000_0000:
        deadline = soonest
    write(ALARM + 4 * unit, deadline)
    return deadline & 0xFFFF_FFFF


def timer_stop(unit: int) -> None:
    write(INTE + CLEAR, 1 << unit)
    write(ARMED, 1 << unit)
    write(INTR, 1 << unit)
