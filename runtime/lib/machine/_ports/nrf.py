"""Nordic's nRF51 and nRF52. A pin's number is 32 times its port's, plus its own."""

from typing import Any

from _xc.board import FAMILY, named_pin
from _xc.intrinsics import i16, volatile_get

from machine import _common as common
from machine._bus import read, write
from machine._common import require, wait

PINS = 32 if FAMILY == "nrf51" else 48
FIRST_UART = 0
LAST_UART = 0
# TIMER0 is the clock.
FIRST_TIMER = 1
LAST_TIMER = 2
FIRST_BUS = 0
LAST_BUS = 1

# Most peripherals have these.
SHORTS = 0x200
INTENSET = 0x304
ENABLE = 0x500
RXD = 0x518
TXD = 0x51C
FREQUENCY = 0x524


def take_event(address: int) -> None:
    wait(address, 1)
    write(address, 0)


def chosen(pin: int, name: str) -> int:
    """Any pin can serve any peripheral, so the usual ones are the board's."""
    pin = named_pin(name) if pin < 0 else pin
    require(pin >= 0, "the board has no usual pins for this, so name them")
    return pin


GPIO_OUT = 0x504
GPIO_OUTSET = 0x508
GPIO_OUTCLR = 0x50C
GPIO_IN = 0x510
GPIO_PIN_CNF = 0x700
DRIVES_ONLY_LOW = 6 << 8


def gpio(pin: int) -> int:
    return 0x5000_0000 + 0x300 * (pin >> 5)


def pin_prepare(pin: int) -> None:
    pass


def pin_configure(pin: int, mode: int, pull: int) -> None:
    pulls = 3 if pull == common.PULL_UP else 1 if pull == common.PULL_DOWN else 0
    drive = DRIVES_ONLY_LOW if mode == common.OPEN_DRAIN else 0
    write(gpio(pin) + GPIO_PIN_CNF + 4 * (pin & 31), drive | pulls << 2 | (mode != common.IN))


def pin_write(pin: int, level: bool) -> None:
    write(gpio(pin) + (GPIO_OUTSET if level else GPIO_OUTCLR), 1 << (pin & 31))


def pin_read(pin: int) -> int:
    return read(gpio(pin) + GPIO_IN) >> (pin & 31) & 1


def pin_driven(pin: int) -> int:
    return read(gpio(pin) + GPIO_OUT) >> (pin & 31) & 1


GPIOTE = 0x4000_6000
GPIOTE_EVENTS_IN = 0x100
GPIOTE_CONFIG = 0x510


def edge_interrupt(pin: int) -> int:
    return 6


def edge_slot(pin: int, taken: int) -> int:
    return min(taken.bit_length(), 3 if FAMILY == "nrf51" else 7)


def edge_watch(pin: int, slot: int, rising: bool, falling: bool) -> None:
    write(GPIOTE + GPIOTE_CONFIG + 4 * slot, falling << 17 | rising << 16 | pin << 8 | (rising or falling))
    write(GPIOTE + GPIOTE_EVENTS_IN + 4 * slot, 0)
    write(GPIOTE + INTENSET, 1 << slot)


def edge_take(pin: int, slot: int) -> bool:
    has_come = read(GPIOTE + GPIOTE_EVENTS_IN + 4 * slot) != 0
    if has_come:
        write(GPIOTE + GPIOTE_EVENTS_IN + 4 * slot, 0)
    return has_come


UART = 0x4000_2000
TASKS_STARTRX = 0x000
TASKS_STARTTX = 0x008
EVENTS_RECEIVED = 0x108
EVENTS_SENT = 0x11C
UART_PSELTXD = 0x50C
UART_PSELRXD = 0x514
UART_CONFIG = 0x56C


def uart_interrupt(id: int) -> int:
    return 2


def uart_start(id: int, baudrate: int, parity: int, stop: int, tx: int, rx: int) -> None:
    require(parity != 1 and stop == 1, "this UART has one stop bit, and no odd parity")
    tx, rx = chosen(tx, "TX"), chosen(rx, "RX")
    write(UART + ENABLE, 0)
    pin_write(tx, True)
    pin_configure(tx, common.OUT, common.NO_PULL)
    pin_configure(rx, common.IN, common.PULL_UP)
    write(UART + UART_PSELTXD, tx)
    write(UART + UART_PSELRXD, rx)
    write(UART + ENABLE, 4)
    write(UART + FREQUENCY, (baudrate << 32) // 16_000_000 + 0x800 & 0xFFFF_F000)
    write(UART + UART_CONFIG, 0x0E if parity == 0 else 0)
    write(UART + INTENSET, 1 << 2)
    write(UART + TASKS_STARTTX, 1)
    write(UART + TASKS_STARTRX, 1)


def uart_send(id: int, byte: int) -> None:
    write(UART + TXD, byte)
    take_event(UART + EVENTS_SENT)


def uart_receive(id: int) -> int:
    if not read(UART + EVENTS_RECEIVED):
        return -1
    write(UART + EVENTS_RECEIVED, 0)
    return read(UART + RXD) & 0xFF


TIMER_TASKS_START = 0x000
TIMER_TASKS_STOP = 0x004
TIMER_TASKS_CLEAR = 0x00C
TIMER_EVENTS_COMPARE = 0x140
TIMER_PRESCALER = 0x510
TIMER_CC = 0x540


def timer(unit: int) -> int:
    return 0x4000_8000 + 0x1000 * unit


def timer_interrupt(unit: int) -> int:
    return 8 + unit


def timer_start(unit: int, microseconds: int) -> int:
    base = timer(unit)
    write(base + TIMER_PRESCALER, 4)
    write(base + TIMER_TASKS_CLEAR, 1)
    write(base + TIMER_CC, microseconds)
    write(base + SHORTS, 1)
    write(base + INTENSET, 1 << 16)
    write(base + TIMER_TASKS_START, 1)
    return 0


def timer_is_due(unit: int) -> bool:
    return read(timer(unit) + TIMER_EVENTS_COMPARE) != 0


def timer_continue(unit: int, deadline: int) -> int:
    write(timer(unit) + TIMER_EVENTS_COMPARE, 0)
    return 0


def timer_stop(unit: int) -> None:
    write(timer(unit) + TIMER_TASKS_STOP, 1)
    write(timer(unit) + TIMER_EVENTS_COMPARE, 0)


PSEL_CLOCK = 0x508
PSEL_DATA = 0x50C
SPI_PSEL_MISO = 0x510
SPI_CONFIG = 0x554


def bus(id: int) -> int:
    """The SPI and the I2C of one number are one peripheral."""
    return 0x4000_3000 + 0x1000 * id


def spi_start(id: int, baudrate: int, polarity: int, phase: int, firstbit: int, sck: int, mosi: int, miso: int) -> None:
    base, sck, mosi, miso = bus(id), chosen(sck, "SCK"), chosen(mosi, "MOSI"), chosen(miso, "MISO")
    doublings = min(max(baudrate // 125_000, 1).bit_length() - 1, 6)
    write(base + ENABLE, 0)
    pin_write(sck, polarity == 1)
    pin_configure(sck, common.OUT, common.NO_PULL)
    pin_configure(mosi, common.OUT, common.NO_PULL)
    pin_configure(miso, common.IN, common.NO_PULL)
    write(base + PSEL_CLOCK, sck)
    write(base + PSEL_DATA, mosi)
    write(base + SPI_PSEL_MISO, miso)
    write(base + FREQUENCY, 0x0200_0000 << doublings)
    write(base + SPI_CONFIG, polarity << 2 | phase << 1 | firstbit)
    write(base + ENABLE, 1)


def spi_exchange(id: int, byte: int) -> int:
    write(bus(id) + TXD, byte)
    take_event(bus(id) + EVENTS_RECEIVED)
    return read(bus(id) + RXD) & 0xFF


TWI_TASKS_STOP = 0x014
TWI_TASKS_RESUME = 0x020
TWI_EVENTS_STOPPED = 0x104
TWI_EVENTS_ERROR = 0x124
TWI_ERRORSRC = 0x4C4
TWI_ADDRESS = 0x588
ADDRESS_REFUSED = 1 << 1
SUSPEND_AFTER_BYTE = 1
STOP_AFTER_BYTE = 2


def i2c_start(id: int, frequency: int, scl: int, sda: int) -> None:
    base, scl, sda = bus(id), chosen(scl, "SCL"), chosen(sda, "SDA")
    write(base + ENABLE, 0)
    for pin in (scl, sda):
        write(gpio(pin) + GPIO_PIN_CNF + 4 * (pin & 31), DRIVES_ONLY_LOW | 3 << 2)
    write(base + PSEL_CLOCK, scl)
    write(base + PSEL_DATA, sda)
    write(base + FREQUENCY, 0x0668_0000 if frequency >= 400_000 else 0x0198_0000)
    write(base + ENABLE, 5)


def i2c_write(id: int, address: int, data: Any, stop: bool) -> int:
    base = bus(id)
    i2c_begin(base, address, 0, TASKS_STARTTX)
    for index in range(len(data)):
        write(base + TXD, data[index])
        if status := i2c_event(base, EVENTS_SENT):
            return status
    if not stop:
        return 0
    write(base + TWI_TASKS_STOP, 1)
    return i2c_event(base, TWI_EVENTS_STOPPED)


def i2c_read(id: int, address: int, buffer: Any) -> int:
    base, last = bus(id), len(buffer) - 1
    i2c_begin(base, address, SUSPEND_AFTER_BYTE if last else STOP_AFTER_BYTE, TASKS_STARTRX)
    for index in range(last + 1):
        if status := i2c_event(base, EVENTS_RECEIVED):
            return status
        if index == last - 1:
            write(base + SHORTS, STOP_AFTER_BYTE)
        buffer[index] = read(base + RXD) & 0xFF
        if index < last:
            write(base + TWI_TASKS_RESUME, 1)
    return i2c_event(base, TWI_EVENTS_STOPPED)


def i2c_begin(base: int, address: int, shorts: int, task: int) -> None:
    write(base + TWI_EVENTS_STOPPED, 0)
    write(base + TWI_ADDRESS, address)
    write(base + SHORTS, shorts)
    write(base + TWI_TASKS_RESUME, 1)
    write(base + task, 1)


def i2c_event(base: int, event: int) -> int:
    """Waits for it, and gives 0, or else stops the transfer and gives why."""
    for _ in range(common.PATIENCE):
        has_happened = read(base + event)
        if read(base + TWI_EVENTS_ERROR):
            break
        if has_happened:
            write(base + event, 0)
            return 0
    causes = read(base + TWI_ERRORSRC)
    write(base + TWI_TASKS_RESUME, 1)
    write(base + TWI_TASKS_STOP, 1)
    for _ in range(common.PATIENCE):
        if read(base + TWI_EVENTS_STOPPED):
            break
    write(base + TWI_ERRORSRC, causes)
    write(base + TWI_EVENTS_ERROR, 0)
    return common.NO_DEVICE if causes & ADDRESS_REFUSED else common.DATA_REFUSED if causes else common.TIMED_OUT


SAADC_TASKS_START = 0x4000_7000
SAADC_TASKS_SAMPLE = 0x4000_7004
SAADC_TASKS_STOP = 0x4000_7008
SAADC_EVENTS_STARTED = 0x4000_7100
SAADC_EVENTS_END = 0x4000_7104
SAADC_EVENTS_STOPPED = 0x4000_7114
SAADC_ENABLE = 0x4000_7500
SAADC_PSELP = 0x4000_7510
SAADC_CONFIG = 0x4000_7518
SAADC_RESOLUTION = 0x4000_75F0
SAADC_RESULT_PTR = 0x4000_762C
SAADC_RESULT_MAXCNT = 0x4000_7630


def adc_start(pin: int) -> int:
    require(2 <= pin <= 5 or 28 <= pin <= 31, "the pin has no analogue input")
    write(SAADC_RESOLUTION, 2)
    # A gain of a quarter against a quarter of the supply, for 10 microseconds.
    write(SAADC_CONFIG, 2 << 16 | 1 << 12 | 2 << 8)
    write(SAADC_ENABLE, 1)
    return pin - 2 if pin <= 5 else pin - 24


def adc_read(channel: int, sample: int) -> int:
    write(SAADC_PSELP, channel + 1)
    write(SAADC_RESULT_PTR, sample)
    write(SAADC_RESULT_MAXCNT, 1)
    write(SAADC_TASKS_START, 1)
    take_event(SAADC_EVENTS_STARTED)
    write(SAADC_TASKS_SAMPLE, 1)
    take_event(SAADC_EVENTS_END)
    write(SAADC_TASKS_STOP, 1)
    take_event(SAADC_EVENTS_STOPPED)
    # Noise can take a grounded input below zero.
    return max(volatile_get(i16, sample), 0)
