"""What I2C and SPI devices have in common."""


class Device:
    def close(self) -> None:
        """Called when the board is closed, which under `xc run` is at the end of the run, however it ends."""


def checked_byte(value: object, device: Device, method: str) -> int:
    if not isinstance(value, int) or not 0 <= value < 256:
        raise ValueError(f"{type(device).__name__}.{method} gave {value!r}, where a byte from 0 to 255 is needed")
    return int(value)
