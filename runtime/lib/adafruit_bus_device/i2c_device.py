"""`I2CDevice`, on anything that has the methods of `busio.I2C`, such as a multiplexer's channel."""

from typing import Any

__all__ = ["I2CDevice"]


class I2CDevice:
    def __init__(self, i2c: Any, device_address: int, probe: Any = True) -> None:
        self.i2c = i2c
        self.device_address = device_address
        if probe:
            with self:
                if not self._answers():
                    raise ValueError("No I2C device at address: " + hex(device_address))

    def _answers(self) -> bool:
        try:
            self.i2c.writeto(self.device_address, b"")
        except OSError:
            # Some devices acknowledge only a read.
            try:
                self.i2c.readfrom_into(self.device_address, bytearray(1))
            except OSError:
                return False
        return True

    def __enter__(self) -> Any:
        while not self.i2c.try_lock():
            pass
        return self

    def __exit__(self, *details: Any) -> None:
        self.i2c.unlock()

    def readinto(self, buffer: Any, *, start: int = 0, end: Any = None) -> None:
        self.i2c.readfrom_into(self.device_address, buffer, start=start, end=len(buffer) if end is None else end)

    def write(self, buffer: Any, *, start: int = 0, end: Any = None) -> None:
        self.i2c.writeto(self.device_address, buffer, start=start, end=len(buffer) if end is None else end)

    def write_then_readinto(
        self,
        out_buffer: Any,
        in_buffer: Any,
        *,
        out_start: int = 0,
        out_end: Any = None,
        in_start: int = 0,
        in_end: Any = None,
    ) -> None:
        self.i2c.writeto_then_readfrom(
            self.device_address,
            out_buffer,
            in_buffer,
            out_start=out_start,
            out_end=len(out_buffer) if out_end is None else out_end,
            in_start=in_start,
            in_end=len(in_buffer) if in_end is None else in_end,
        )
