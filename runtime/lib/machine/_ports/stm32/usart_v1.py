"""The USART of the F1 and F4, whose flags are cleared by reading its data."""

from _xc.board import chip

from machine._bus import read, write
from machine._common import NO_PARITY, require
from machine._ports.stm32 import usart
from machine._ports.stm32.usart import can_send, can_use, has_sent, interrupt, send, set_flow, stop, usual_pin
from machine._rates import nearest

__all__ = ["can_send", "can_use", "has_sent", "interrupt", "send", "set_flow", "stop", "usual_pin"]

IDS = chip.UART_IDS


def start(id: int, baudrate: int, bits: int, parity: int, stop: int, tx: int, rx: int) -> None:
    length, divisor = bits + (parity != NO_PARITY), nearest(usart.frequency(id), baudrate)
    require(length >= 8, "this chip's UART takes 8 bits, or 7 with parity")
    require(divisor >= 16, usart.TOO_FAST)
    require(divisor <= 0xFFFF, usart.TOO_SLOW)
    write(usart.pause(id, tx, rx) + chip.USART_BRR, divisor)
    usart.run(id, chip.USART_CR1_M0 if length == 9 else 0, parity, stop, tx, rx)


def receive(id: int) -> int:
    base = chip.uart_address(id)
    flags = read(base + chip.USART_ISR)
    if not flags & (chip.USART_ISR_RXNE | chip.USART_ISR_ORE):
        return -1
    byte = usart.take_byte(base)
    return byte if flags & chip.USART_ISR_RXNE else -1
