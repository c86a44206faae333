"""Annotations for Pillow's images."""

from typing import Any

Image = Any
PixelAccess = Any
