"""Annotations for the owners of registers."""

from typing import Any

I2CDeviceDriver = Any
SPIDeviceDriver = Any
