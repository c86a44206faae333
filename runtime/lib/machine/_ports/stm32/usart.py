"""What every version of the USART shares."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine._bus import read, write
from machine._common import CTS, IN, NO_PARITY, NO_PULL, OUT, PULL_DOWN, PULL_UP, RTS, RX, TX, modify, require
from machine._ports import stm32
from machine._ports.stm32 import clock, routes
from machine._ports.stm32.pins import PA, PB
from machine._ports.stm32.registers import clear_bits, placed, set_bits, start_clock

TOO_FAST = "the baud rate is too high for the chip's clock"
TOO_SLOW = "the baud rate is too low for the chip's clock; lower `frequency` in the target's [settings]"
TWO_STOP_BITS = 2


def can_use(id: Const, signal: Const, pin: Const) -> bool:
    return routes.can_use(chip.UART_PINS, id, signal, pin)


def usual_pin(id: Const, signal: Const) -> int:
    tx = PA + 9 if id == 1 else PA + 2 if id == 2 else PB + 10
    common = -1 if id > 3 else tx if signal == TX else tx + 1 if signal == RX else -1
    return routes.usual_pin(chip.UART_PINS, "UART", id, signal, common)


def interrupt(id: int) -> int:
    _, _, number, _ = chip.uart_wiring(id)
    return number


def frequency(id: int) -> int:
    _, bus, _, _ = chip.uart_wiring(id)
    return clock.bus_frequency(bus)


def pause(id: int, tx: int, rx: int) -> int:
    """Leaves it disabled, which is when its settings can be changed, and gives its address."""
    gate, _, _, remaps = chip.uart_wiring(id)
    routes.remap(chip.UART_PINS, id, remaps, (TX, tx), (RX, rx))
    start_clock(gate)
    stop(id)
    return chip.uart_address(id)


def run(id: int, word_length: int, parity: int, stop_bits: int, tx: int, rx: int) -> None:
    base = chip.uart_address(id)
    write(base + chip.USART_CR2, placed(chip.USART_CR2_STOP, TWO_STOP_BITS) if stop_bits == 2 else 0)
    write(base + chip.USART_CR3, 0)
    control = word_length | chip.USART_CR1_TE | (chip.USART_CR1_RE | chip.USART_CR1_RXNEIE if rx >= 0 else 0)
    if parity != NO_PARITY:
        control |= chip.USART_CR1_PCE | (chip.USART_CR1_PS if parity else 0)
    routes.connect(chip.UART_PINS, id, RX, rx, IN, PULL_UP)
    write(base + chip.USART_CR1, control)
    write(base + chip.USART_CR1, control | chip.USART_CR1_UE)
    routes.connect(chip.UART_PINS, id, TX, tx, OUT, PULL_UP)


def stop(id: int) -> None:
    write(chip.uart_address(id) + chip.USART_CR1, 0)


def can_send(id: int) -> bool:
    return read(chip.uart_address(id) + chip.USART_ISR) & chip.USART_ISR_TXE != 0


def send(id: int, byte: int) -> None:
    write(chip.uart_address(id) + chip.USART_TDR, byte)


def has_sent(id: int) -> bool:
    return read(chip.uart_address(id) + chip.USART_ISR) & chip.USART_ISR_TC != 0


def take_byte(base: int) -> int:
    """A parity bit arrives as the word's highest."""
    control = read(base + chip.USART_CR1)
    length = 9 if control & chip.USART_CR1_M0 else 7 if control & chip.USART_CR1_M1 else 8
    return read(base + chip.USART_RDR) & (1 << (length - 1 if control & chip.USART_CR1_PCE else length)) - 1


def set_flow(id: int, rts: int, cts: int) -> None:
    if stm32.gpio.HAS_REMAPS:
        _, _, _, remaps = chip.uart_wiring(id)
        allowed = routes.remaps_for(chip.UART_PINS, id, (RTS, rts)) & routes.remaps_for(chip.UART_PINS, id, (CTS, cts))
        require(allowed & stm32.gpio.current_remap(remaps) != 0, "this chip cannot give a UART those pins together")
    routes.connect(chip.UART_PINS, id, CTS, cts, IN, PULL_DOWN)
    change(id, chip.USART_CR3, (chip.USART_CR3_RTSE if rts >= 0 else 0) | (chip.USART_CR3_CTSE if cts >= 0 else 0))
    routes.connect(chip.UART_PINS, id, RTS, rts, OUT, NO_PULL)


def change(id: int, register: int, bits: int) -> None:
    base = chip.uart_address(id)
    clear_bits(base + chip.USART_CR1, chip.USART_CR1_UE)
    modify(base + register, 0, bits)
    set_bits(base + chip.USART_CR1, chip.USART_CR1_UE)
