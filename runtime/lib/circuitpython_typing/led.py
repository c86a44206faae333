"""Annotations for LEDs."""

from typing import Any

ColorBasedColorUnion = Any
ColorBasedLED = Any
FillBasedColorUnion = Any
FillBasedLED = Any
