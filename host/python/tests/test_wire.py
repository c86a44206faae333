"""Values of every type, to the device and back."""

import array
import collections
import dataclasses
import enum
import typing

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import xc
from xc._roles import Rules
from xc._wire.decode import Decoder, distrusting
from xc._wire.records import Records


class Mode(enum.Flag):
    READ = 1
    WRITE = 2


class Point(typing.NamedTuple):
    x: int
    y: float


@dataclasses.dataclass
class Reading:
    name: str
    values: list


@xc.kernel
def describe(values):
    """Rebuilds each value, so that it is the device's own copy that comes back."""
    return [rebuilt(value) for value in values], repr(values)


@xc.portable
def rebuilt(value):
    if isinstance(value, list):
        return [rebuilt(item) for item in value]
    if isinstance(value, dict):
        return {key: rebuilt(item) for key, item in value.items()}
    return bytearray(value) if isinstance(value, bytearray) else value


integers = st.integers(-(2**63), 2**63 - 1) | st.integers(-(2**200), 2**200)
scalars = st.none() | st.booleans() | integers | st.floats() | st.text() | st.binary()
leaves = scalars | st.binary().map(bytearray) | st.tuples(integers, st.text()) | st.lists(st.floats(), max_size=80)
values = st.recursive(leaves, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=20)


@settings(max_examples=300, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck))
@given(st.lists(values))
def test_any_value_comes_back_the_same(device, sent):
    # A list that holds itself gives every level one shape, so that all examples share a kernel.
    every_kind = [None, True, 2**64, 0.0, "", b"", bytearray(), (2**64, "")]
    every_kind += [every_kind, {}]
    every_kind[-1].update({str(index): item for index, item in enumerate(every_kind)})
    back, text = describe_last([*every_kind, sent])
    assert (repr(back), text) == (repr(sent), repr(sent))
    assert device.compilations == 1


@xc.kernel
def describe_last(items):
    last = items[-1]
    assert isinstance(last, list)
    return describe(last)


def test_the_rarer_types(device):
    sent = [
        *(
            1 + 2j,
            range(1, 9, 2),
            slice(1, None),
            frozenset({1}),
            {2},
            tuple(range(20)),
            Point(1, 2.5),
            Mode.READ | Mode.WRITE,
        ),
        *(Reading("a", [1]), collections.deque([1], 3), collections.OrderedDict(a=1), array.array("h", [1, -2])),
        *(np.float32(1.5), np.uint64(2**64 - 1), np.arange(6).reshape(2, 3)[:, 1:], int, Point),
    ]

    @xc.kernel
    def copies(values):
        made = (
            collections.deque([2], 4),
            collections.Counter("aab"),
            array.array("f", [0.5]),
            Reading("b", []),
            np.ones(2) * 3,
        )
        return values, [repr(value) for value in values[:-3]], made

    back, texts, made = copies(sent)
    assert back is sent
    assert texts == [repr(value) for value in sent[:-3]]
    assert repr(made) == repr(copies.__wrapped__(sent)[2])


def test_a_million_elements_both_ways(device):
    @xc.kernel
    def mark(samples):
        samples[-1] = samples[0]
        return samples[::2].copy()

    samples = np.arange(1.0, 1_000_001.0)
    assert np.array_equal(mark(samples), samples[::2]) and samples[-1] == 1.0


class Bytes:
    def __init__(self, data):
        self.data = data

    def take(self, count):
        if count > len(self.data):
            raise EOFError
        taken, self.data = self.data[:count], self.data[count:]
        return taken

    def take_frames(self):
        return []


@settings(max_examples=3000, deadline=None, derandomize=True, database=None)
@given(
    st.lists(
        st.integers(0, 21).map(lambda tag: bytes([tag]))
        | st.integers(0, 3).map(lambda size: bytes([size, 0, 0, 0]))
        | st.binary(max_size=8)
    )
)
def test_any_bytes_give_a_value_or_an_error(pieces):
    decoder = Decoder(Bytes(b"".join(pieces)), Records(), [Point, Mode], frozenset(), Rules())
    with pytest.raises((xc.DeviceError, xc.TransferError, EOFError)):
        while True:
            with distrusting:
                decoder.value()


@pytest.mark.parametrize("module, name", [("os", "system"), ("builtins", "eval"), ("subprocess", "Popen")])
def test_the_device_cannot_name_what_it_was_not_given(module, name):
    message = b"\x0a" + b"".join(len(text).to_bytes(4, "little") + text.encode() for text in (module, name))
    with pytest.raises(xc.TransferError, match="cannot go to the host"):
        Decoder(Bytes(message), Records(), [], frozenset(), Rules()).value()
