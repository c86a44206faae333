"""The pins of `device/target.toml`."""

import functools

import busio

D0, D1, D2, D3, D4, D5, D6, D7, D8, D9, D10, D11, D12, D13, D14, D15 = range(16)
SCL, SDA, SCK, MOSI, MISO, TX, RX = range(20, 27)

I2C = functools.cache(lambda: busio.I2C(SCL, SDA))
SPI = functools.cache(lambda: busio.SPI(SCK, MOSI, MISO))
UART = functools.cache(lambda: busio.UART(TX, RX))
