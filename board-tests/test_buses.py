"""The UART, I2C, SPI and the ADC."""

import pytest
from pytest import approx

from xc.emulation import I2CMemory, SPIDevice

needs = pytest.mark.needs


@needs("UART_ID")
def test_uart(board, wiring):
    uart = board.uart(wiring.UART_ID)
    board.wait_for(lambda: uart.output == b"ready\n")
    uart.send("hello, board\n")
    board.finish()
    assert uart.output == b"ready\nHELLO, BOARD\n"
    assert uart.baud_rate == approx(115_200, rel=0.02)


@needs("UART_ID")
def test_slow_uart(board, wiring):
    """A line that arrives without a gap is read as one."""
    sentence = b"$GPGGA,123519,4807.038,N,01131.000,E,1*47\n"
    board.wait_for("ready\n")
    board.uart(wiring.UART_ID).send(sentence)
    assert board.finish() == f"ready\n{sentence}\n"


@needs("OTHER_UART")
def test_reinit(board):
    """`init` with only a new baud rate takes no other pins."""
    assert board.finish() == "kept\n"


@needs("I2C_ID")
def test_i2c(board, wiring):
    board.i2c(wiring.I2C_ID).attach(0x77, I2CMemory()).data[0xD0] = 0x55
    assert board.finish() == "id 55\nabsent True\nid 55\n"


@needs("I2C_ID")
def test_i2c_burst(board, wiring):
    """The drivers end reads of 1, 2 and more bytes in different ways."""
    memory = board.i2c(wiring.I2C_ID).attach(0x50, I2CMemory())
    assert board.finish() == "a\nab\nabc\nabcde\n"
    assert (memory.data[3:10], memory.pointer) == (b"\0abcde\0", 9)


@needs("I2C_ID")
def test_i2c_scan(board, wiring):
    for address in (0x50, 0x77):
        board.i2c(wiring.I2C_ID).attach(address, I2CMemory())
    assert board.finish() == "[80, 119]\n"


class SerialFlash(SPIDevice):
    def select(self):
        self.received = bytearray()

    def read(self):
        return b"\0\xef\x40\x18\0\0"[len(self.received)] if self.received[:1] == b"\x9f" else 0

    def write(self, byte):
        self.received.append(byte)


@needs("SPI_ID")
def test_spi(board, wiring):
    flash = board.spi(wiring.SPI_ID).attach(SerialFlash(), select=wiring.SELECT)
    assert board.finish() == "ef4018\nef4018\n"
    assert flash.received == b"\x9f\0\0\0"


@pytest.mark.only("stm32f4-discovery", "stm32f072")
def test_spi_halfwords(board, wiring):
    flash = board.spi(wiring.SPI_ID).attach(SerialFlash(), select=wiring.SELECT)
    assert board.finish() == "ef001840\nframes of 16 bits need an even number of bytes\n"
    assert flash.received == b"\x9f\1\2\3\4\5"


@needs("ANALOGUE")
def test_adc(board, wiring):
    board.pin(wiring.ANALOGUE).set_voltage(2.4)
    assert int(board.finish()) == approx(2.4 / 3.3 * 65535, abs=32)
