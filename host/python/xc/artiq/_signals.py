"""What a waveform and a diagram call each address of a channel."""

from typing import NamedTuple

from xc.artiq._pins import Ttl
from xc.artiq._rtio import Rtio

_TTL_ADDRESSES = ("", "_oe", "_sensitivity", "_sample")


class Signal(NamedTuple):
    name: str
    is_level: bool


def signal_at(rtio: Rtio, channel: int, address: int) -> Signal:
    name, is_ttl = rtio.names.get(channel, f"channel{channel}"), isinstance(rtio.models.get(channel), Ttl)
    suffix = _TTL_ADDRESSES[address] if is_ttl and address < 4 else f"_{address}" if address else ""
    return Signal(name + suffix, is_ttl and address < 2)
