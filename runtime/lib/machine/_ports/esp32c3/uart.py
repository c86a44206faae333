"""The UARTs, on the crystal's clock. The ROM prints on UART 0, so that is never gated."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine import _common as common
from machine._bus import read, write
from machine._common import modify, require
from machine._ports.esp32c3 import clock, gpio
from machine._rates import at_least

IDS = (1 << chip.UART_COUNT) - 1

FIFO_DEPTH = 128
FROM_CRYSTAL = 3 << chip.UART_CLK_CONF_SCLK_SEL_SHIFT
CLOCKS_ON = chip.UART_CLK_CONF_SCLK_EN | chip.UART_CLK_CONF_TX_SCLK_EN | chip.UART_CLK_CONF_RX_SCLK_EN


def can_use(id: Const, signal: Const, pin: Const) -> bool:
    return True


def usual_pin(id: Const, signal: Const) -> int:
    return (10 if id else 21) if signal == common.TX else (9 if id else 20) if signal == common.RX else -1


def interrupt(id: int) -> int:
    return chip.IRQ_UART0 + id


def start(id: int, baudrate: int, bits: int, parity: int, stop: int, tx: int, rx: int) -> None:
    require(40 <= baudrate <= 5_000_000, "this UART's baud rate is from 40 to 5000000")
    base = chip.UART_BASES[id]
    gate = chip.SYSTEM_PERIP_CLK_EN0_UART1_CLK_EN if id else chip.SYSTEM_PERIP_CLK_EN0_UART_CLK_EN
    clock.open_gate(gate | chip.SYSTEM_PERIP_CLK_EN0_UART_MEM_CLK_EN)
    prescaler = at_least(clock.CRYSTAL, chip.UART_CLKDIV_CLKDIV * baudrate)
    sixteenths = 16 * clock.CRYSTAL // (baudrate * prescaler)
    write(
        base + chip.UART_CLK_CONF_OFFSET,
        CLOCKS_ON | FROM_CRYSTAL | prescaler - 1 << chip.UART_CLK_CONF_SCLK_DIV_NUM_SHIFT,
    )
    write(base + chip.UART_CLKDIV_OFFSET, (sixteenths & 15) << chip.UART_CLKDIV_FRAG_SHIFT | sixteenths >> 4)
    frame = bits - 5 << chip.UART_CONF0_BIT_NUM_SHIFT | 2 * stop - 1 << chip.UART_CONF0_STOP_BIT_NUM_SHIFT
    if parity != common.NO_PARITY:
        frame |= chip.UART_CONF0_PARITY_EN | parity * chip.UART_CONF0_PARITY
    write(base + chip.UART_CONF0_OFFSET, chip.UART_CONF0_MEM_CLK_EN | frame)
    # An interrupt for each byte, and no pause between one write and the next.
    modify(base + chip.UART_CONF1_OFFSET, chip.UART_CONF1_RXFIFO_FULL_THRHD | chip.UART_CONF1_RX_FLOW_EN, 1)
    modify(base + chip.UART_IDLE_CONF_OFFSET, chip.UART_IDLE_CONF_TX_IDLE_NUM, 0)
    gpio.move_output(tx, chip.SIGNALS_TX[id])
    gpio.disconnect_output(chip.SIGNALS_RTS[id])
    if rx >= 0:
        gpio.set_pull(rx, common.PULL_UP)
    gpio.connect_input(rx, chip.SIGNALS_RX[id])
    modify(base + chip.UART_CONF0_OFFSET, 0, chip.UART_CONF0_RXFIFO_RST)
    modify(base + chip.UART_CONF0_OFFSET, chip.UART_CONF0_RXFIFO_RST, 0)
    write(base + chip.UART_INT_CLR_OFFSET, chip.UART_INT_CLR_RXFIFO_FULL)
    write(base + chip.UART_INT_ENA_OFFSET, chip.UART_INT_ENA_RXFIFO_FULL)


def set_flow(id: int, rts: int, cts: int) -> None:
    base = chip.UART_BASES[id]
    if rts >= 0:
        nearly_full = FIFO_DEPTH - 16 << chip.UART_MEM_CONF_RX_FLOW_THRHD_SHIFT
        modify(base + chip.UART_MEM_CONF_OFFSET, chip.UART_MEM_CONF_RX_FLOW_THRHD, nearly_full)
        modify(base + chip.UART_CONF1_OFFSET, 0, chip.UART_CONF1_RX_FLOW_EN)
        gpio.connect_output(rts, chip.SIGNALS_RTS[id])
    if cts >= 0:
        gpio.connect_input(cts, chip.SIGNALS_CTS[id])
        modify(base + chip.UART_CONF0_OFFSET, 0, chip.UART_CONF0_TX_FLOW_EN)


def set_inversion(id: int, tx: int, rx: int) -> None:
    inverted = (tx >= 0) * chip.UART_CONF0_TXD_INV | (rx >= 0) * chip.UART_CONF0_RXD_INV
    modify(chip.UART_BASES[id] + chip.UART_CONF0_OFFSET, 0, inverted)


def stop(id: int) -> None:
    write(chip.UART_BASES[id] + chip.UART_INT_ENA_OFFSET, 0)
    gpio.disconnect_output(chip.SIGNALS_TX[id])
    gpio.disconnect_output(chip.SIGNALS_RTS[id])
    gpio.listen(-1, chip.SIGNALS_RX[id])


def can_send(id: int) -> bool:
    return waiting_to_leave(id) < FIFO_DEPTH


def send(id: int, byte: int) -> None:
    write(chip.UART_BASES[id] + chip.UART_FIFO_OFFSET, byte)


def has_sent(id: int) -> bool:
    if waiting_to_leave(id):
        return False
    return not read(chip.UART_BASES[id] + chip.UART_FSM_STATUS_OFFSET) & chip.UART_FSM_STATUS_ST_UTX_OUT


def receive(id: int) -> int:
    base = chip.UART_BASES[id]
    # The flag is set again for as long as the FIFO has a byte, so it stays clear only after the last.
    write(base + chip.UART_INT_CLR_OFFSET, chip.UART_INT_CLR_RXFIFO_FULL)
    if not read(base + chip.UART_STATUS_OFFSET) & chip.UART_STATUS_RXFIFO_CNT:
        return -1
    return read(base + chip.UART_FIFO_OFFSET) & 0xFF


def waiting_to_leave(id: int) -> int:
    status = read(chip.UART_BASES[id] + chip.UART_STATUS_OFFSET)
    return (status & chip.UART_STATUS_TXFIFO_CNT) >> chip.UART_STATUS_TXFIFO_CNT_SHIFT
