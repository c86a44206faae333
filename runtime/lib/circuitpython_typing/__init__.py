"""Names that CircuitPython's drivers use in their annotations."""

from typing import Any, Optional, Protocol, TypeAlias, Union

Alarm = Any
AudioSample = Any
BlockDevice = Any
ByteStream = Any
FrameBuffer = Any
ReadableBuffer = Any
WriteableBuffer = Any
