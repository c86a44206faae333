"""The later USART, which has a register to clear its flags and perhaps a prescaler, and its low-power kind."""

from _xc.board import chip

from machine._bus import read, write
from machine._common import NO_PARITY, PULL_DOWN, modify, require
from machine._ports import stm32
from machine._ports.stm32 import clock, usart
from machine._ports.stm32.usart import can_send, can_use, has_sent, interrupt, send, set_flow, stop, usual_pin
from machine._rates import nearest

__all__ = ["can_send", "can_use", "has_sent", "interrupt", "send", "set_flow", "stop", "usual_pin"]

IDS = chip.UART_IDS
SHARES_INTERRUPTS = chip.RCC_VERSION in "f0 g0"
SHORTEST_WORD = 7 if chip.USART_CR1_M1 else 8
# The values of PRESC that divide by 1, 2, 4 and so on up to 256.
PRESCALERS = b"\x00\x01\x02\x04\x07\x08\x09\x0a\x0b"
# Most L4s have no prescaler, and their bus is too fast even for 9600 baud on the low-power UART.
CAN_CHOOSE_CLOCK = chip.RCC_VERSION == "l4" and clock.IS_SET_UP_HERE
FROM_INTERNAL = 2
ERRORS = chip.USART_ISR_ORE | chip.USART_ISR_NE | chip.USART_ISR_FE | chip.USART_ISR_PE


def start(id: int, baudrate: int, bits: int, parity: int, stop: int, tx: int, rx: int) -> None:
    length = bits + (parity != NO_PARITY)
    require(length >= SHORTEST_WORD, "this chip's UART cannot take so few bits")
    # A low-power UART's divisor has eight bits of fraction.
    scale, least, most = (256, 0x300, 0xF_FFFF) if chip.LPUART_IDS >> id & 1 else (1, 16, 0xFFFF)
    rate, halvings = scale * usart.frequency(id), 0
    while has_prescaler(id) and halvings < 8 and nearest(rate >> halvings, baudrate) > most:
        halvings += 1
    needs_internal = CAN_CHOOSE_CLOCK and nearest(rate >> halvings, baudrate) > most
    divisor = nearest((scale * clock.tree.INTERNAL if needs_internal else rate) >> halvings, baudrate)
    require(divisor >= least, usart.TOO_FAST)
    require(divisor <= most, usart.TOO_SLOW)
    base = usart.pause(id, tx, rx)
    if CAN_CHOOSE_CLOCK:
        position = 2 * (id - 1 & 7)
        modify(chip.RCC_CCIPR, 3 << position, (FROM_INTERNAL if needs_internal else 0) << position)
    if has_prescaler(id):
        write(base + chip.USART_PRESC, PRESCALERS[halvings])
    write(base + chip.USART_BRR, divisor)
    usart.run(id, chip.USART_CR1_M0 if length == 9 else chip.USART_CR1_M1 if length == 7 else 0, parity, stop, tx, rx)


def has_prescaler(id: int) -> bool:
    """On the G0, only the first two USARTs of the larger chips have every feature."""
    if chip.RCC_VERSION == "g0":
        return id == 1 or chip.LPUART_IDS >> id & 1 != 0 or (id == 2 and chip.LINE[1] in "78BC")
    return chip.USART_PRESC != 0


def receive(id: int) -> int:
    base = chip.uart_address(id)
    flags = read(base + chip.USART_ISR)
    if flags & ERRORS:
        write(base + chip.USART_ICR, flags & ERRORS)
    return usart.take_byte(base) if flags & chip.USART_ISR_RXNE else -1


def set_inversion(id: int, tx: int, rx: int) -> None:
    usart.change(
        id, chip.USART_CR2, (chip.USART_CR2_TXINV if tx >= 0 else 0) | (chip.USART_CR2_RXINV if rx >= 0 else 0)
    )
    if rx >= 0:
        stm32.gpio.set_pull(rx, PULL_DOWN)
