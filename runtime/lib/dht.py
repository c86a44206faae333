"""MicroPython's driver of the DHT11 and DHT22 sensors of temperature and humidity."""

from typing import Any

from machine import dht_readinto

__all__ = ["DHT11", "DHT22", "DHTBase"]


class DHTBase:
    def __init__(self, pin: Any) -> None:
        self.pin = pin
        self.buf = bytearray(5)

    def measure(self) -> None:
        dht_readinto(self.pin, self.buf)
        if (sum(self.buf) - 2 * self.buf[4]) % 256:
            raise Exception("checksum error")


class DHT11(DHTBase):
    def humidity(self) -> int:
        return self.buf[0]

    def temperature(self) -> int:
        return self.buf[2]


class DHT22(DHTBase):
    """It gives tenths, with a sign bit. Dividing keeps 23.4 from showing as 23.400000000000002."""

    def humidity(self) -> float:
        return (256 * self.buf[0] + self.buf[1]) / 10

    def temperature(self) -> float:
        tenths = 256 * self.buf[2] + self.buf[3]
        return (0x8000 - tenths if tenths >= 0x8000 else tenths) / 10
