"""Sends back, in capitals, each line that arrives on the board's serial port, until one says "quit".

xc run examples/uart_echo.py --target hifive1b --serial
"""

from machine import UART

uart = UART(baudrate=115_200, timeout=1000, timeout_char=60_000)
uart.write("Type a line:\r\n")
lines = 0
while (line := uart.readline()) is None or line.strip() != b"quit":
    if line is not None:
        uart.write(line.upper())
        lines += 1
print("echoed", lines, "lines")
