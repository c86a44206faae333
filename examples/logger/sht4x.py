"""Sensirion's SHT40, SHT41 and SHT45."""

import asyncio
import errno

MEASURE_PRECISELY = b"\xfd"


class SHT4x:
    def __init__(self, i2c, address=0x44):
        self.i2c, self.address = i2c, address

    async def measure(self):
        """Degrees Celsius, and per cent of relative humidity."""
        self.i2c.writeto(self.address, MEASURE_PRECISELY)
        await asyncio.sleep_ms(10)
        reply = self.i2c.readfrom(self.address, 6)
        temperature, humidity = fraction(reply[:3]), fraction(reply[3:])
        return 175 * temperature - 45, min(max(125 * humidity - 6, 0.0), 100.0)


def fraction(field):
    """From two bytes and their CRC, with which the remainder is zero."""
    remainder = 0xFF
    for byte in field:
        remainder ^= byte
        for _ in range(8):
            remainder = remainder << 1 ^ (0x131 if remainder & 0x80 else 0)
    if remainder:
        raise OSError(errno.EIO, "the sensor's reply is corrupt")
    return int.from_bytes(field[:2], "big") / 65535
