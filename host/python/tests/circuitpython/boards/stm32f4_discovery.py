"""In QEMU nothing is on the SPI bus or the UART, and the converter gives 7, 14 and so on."""

import analogio
import board
import busio
from support import complaint

with analogio.AnalogIn(board.A1) as knob:
    assert (knob.value >> 4, knob.value >> 4) == (7, 14)

assert complaint(ValueError, lambda: busio.UART(board.PB06, board.PB11)) == "Invalid pins"
spi = board.SPI()
# SPI 1 and SPI 3 both reach these pins, and only SPI 3 the next.
other = busio.SPI(board.PB03, board.PB05, board.PB04)
assert "in use" in complaint(ValueError, lambda: busio.SPI(board.PC10, board.PC12, board.PC11))
assert spi.try_lock()
spi.configure(baudrate=5_000_000, polarity=1)
received = bytearray(b"abcd")
spi.write_readinto(b"xy", received, in_start=1, in_end=3)
assert received == b"a\0\0d" and 2_500_000 < spi.frequency <= 5_000_000
assert "equal length" in complaint(ValueError, lambda: spi.write_readinto(b"xy", received))

uart = busio.UART(board.TX, board.RX, parity=busio.UART.Parity.EVEN, timeout=0.01)
uart.baudrate = 115_200
assert uart.write("hello") == 5 and uart.read(1) is None and uart.in_waiting == 0 and uart.timeout == 0.01
print("done")
