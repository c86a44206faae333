"""Adapts the ports that are not yet packages to `interface.pyi`. It goes with the last of them."""

from typing import Any

from _xc.board import FAMILY
from _xc.intrinsics import Const, address_of, inline, memory_new

from machine import _common as common
from machine._interrupts import enable_in_core
from machine._ports import fe310, nrf, stm32

IS_NRF = FAMILY == "nrf51" or FAMILY == "nrf52"
IS_STM32 = FAMILY == "stm32f1" or FAMILY == "stm32f4"


@inline
def is_chosen() -> bool:
    return IS_NRF or IS_STM32 or FAMILY == "fe310"


@inline
def old() -> Any:
    return nrf if IS_NRF else stm32 if IS_STM32 else fe310


def ids(first: Const, last: Const) -> int:
    return (2 << last) - (1 << first)


last_mode = 0


class gpio:
    HAS_OPEN_DRAIN = IS_NRF or IS_STM32
    HAS_LETTERED_PORTS = IS_STM32

    def exists(pin: Const) -> bool:
        return pin < old().PINS

    def prepare(pin: int) -> None:
        old().pin_prepare(pin)

    def set_mode(pin: int, mode: int) -> None:
        global last_mode
        last_mode = mode
        old().pin_configure(pin, mode, common.NO_PULL)

    def set_pull(pin: int, pull: int) -> None:
        if pull != common.NO_PULL:
            old().pin_configure(pin, last_mode, pull)

    def set_direction(pin: int, is_output: bool) -> None:
        old().pin_configure(pin, int(is_output), common.PULL_UP)

    def write(pin: int, level: bool) -> None:
        old().pin_write(pin, level)

    def read(pin: int) -> int:
        return old().pin_read(pin)

    def driven(pin: int) -> int:
        return old().pin_driven(pin)


class edges:
    def interrupt(pin: int) -> int:
        return old().edge_interrupt(pin)

    def slot(pin: int, taken: int) -> int:
        return old().edge_slot(pin, taken)

    def watch(pin: int, slot: int, rising: bool, falling: bool) -> None:
        old().edge_watch(pin, slot, rising, falling)

    def take(pin: int, slot: int) -> int:
        return 3 * old().edge_take(pin, slot)


class Wired:
    def can_use(id: Const, signal: Const, pin: Const) -> bool:
        if not IS_STM32:
            return True
        if signal <= common.RX:
            return (1 << 9 | 1 << 22 if id == 1 else 1 << 2 | 1 << 53 if id == 2 else 1 << 26) << signal >> pin & 1 != 0
        return (pin < 26) == (id == 1)

    def stop(id: int) -> None:
        pass


class uart(Wired):
    IDS = ids(old().FIRST_UART, old().LAST_UART)

    def usual_pin(id: Const, signal: Const) -> int:
        if IS_STM32:
            return (9 if id == 1 else 2 if id == 2 else 26) + signal
        return -1 if IS_NRF else 18 + 5 * signal if id else 17 - signal

    def interrupt(id: int) -> int:
        return old().uart_interrupt(id)

    def start(id: int, baudrate: int, bits: int, parity: int, stop: int, tx: int, rx: int) -> None:
        common.require(bits == 8, "a character has 8 bits")
        old().uart_start(id, baudrate, parity, stop, tx, rx)

    def can_send(id: int) -> bool:
        return True

    has_sent = can_send

    def send(id: int, byte: int) -> None:
        old().uart_send(id, byte)

    def receive(id: int) -> int:
        return old().uart_receive(id)


class Spi(Wired):
    IDS = ids(old().FIRST_BUS, old().LAST_BUS)
    HAS_LSB_FIRST = True
    IS_ALSO_I2C = IS_NRF

    def usual_pin(id: Const, signal: Const) -> int:
        return -1 if IS_NRF else (5 if id == 1 else 29) + (0 if signal == common.SCK else 7 - signal)

    def start(id: int, baudrate: int, polarity: int, phase: int, firstbit: int, sck: int, mosi: int, miso: int) -> int:
        old().spi_start(id, baudrate, polarity, phase, firstbit, sck, mosi, miso)
        return baudrate

    def exchange(id: int, byte: int) -> int:
        return old().spi_exchange(id, byte)


class I2c(Wired):
    IDS = ids(old().FIRST_BUS, old().LAST_BUS)
    CAN_WRITE_NOTHING = True
    CAN_READ_WITHOUT_STOP = False

    def usual_pin(id: Const, signal: Const) -> int:
        return -1 if IS_NRF else (22 if id == 1 else 26) + signal - common.SCL

    def start(id: int, frequency: int, scl: int, sda: int) -> int:
        old().i2c_start(id, frequency, scl, sda)
        return frequency

    def write(id: int, address: int, data: Any, stop: bool, timeout_us: int) -> int:
        return old().i2c_write(id, address, data, stop)

    def read(id: int, address: int, buffer: Any, stop: bool, timeout_us: int) -> int:
        return old().i2c_read(id, address, buffer)


sample = b""._data


class Adc:
    BITS = 12

    def channel_of(pin: Const) -> int:
        return old().adc_start(pin)

    def numbered_channel(number: Const) -> int:
        return -1

    def start(channel: int, pin: int) -> None:
        global sample
        sample = memory_new(4)

    def read(channel: int) -> int:
        return old().adc_read(channel, address_of(sample))


class alarm:
    LONGEST_US = 50_000

    def start() -> int:
        return old().timer_interrupt(old().FIRST_TIMER)

    def set(microseconds: int) -> None:
        old().timer_stop(old().FIRST_TIMER)
        old().timer_start(old().FIRST_TIMER, max(microseconds, 20))

    def cancel() -> None:
        old().timer_stop(old().FIRST_TIMER)


class Plic:
    COUNT = fe310.INTERRUPTS

    def enable(number: int) -> None:
        if number >= fe310.FIRST_SOURCE:
            fe310.enable_source(number)
        enable_in_core(number if number < fe310.FIRST_SOURCE else fe310.EXTERNAL_INTERRUPT)

    def dispatch(cause: int, serve: Any) -> None:
        if cause == fe310.EXTERNAL_INTERRUPT:
            fe310.serve_sources(serve)
        else:
            serve(cause)


spi = Spi if IS_NRF or IS_STM32 else None
i2c = I2c if IS_NRF or IS_STM32 else None
adc = Adc if FAMILY == "nrf52" or FAMILY == "stm32f4" else None
controller = Plic if FAMILY == "fe310" else None
