"""The stand-in is as strict as a Kasli. The instructions here are encoded by hand from the RISC-V specification."""

import struct

import pytest

from xc.artiq.kasli.stand_in._abi import BASE, Abi, Panic
from xc.artiq.kasli.stand_in._loader import Library, Refusal
from xc.artiq.kasli.stand_in._processor import A0, NOW, Processor

RETURN, T0, T1 = 0x8067, 5, 6


def set_upper(register, number):
    return number & 0xFFFF_F000 | register << 7 | 0x37


def add(register, source, number):
    return (number & 0xFFF) << 20 | source << 15 | register << 7 | 0x13


def load(register, base, offset):
    return offset << 20 | base << 15 | 2 << 12 | register << 7 | 0x03


def store(register, base, offset):
    return register << 20 | base << 15 | 2 << 12 | offset << 7 | 0x23


def run(*code, has_floats=True):
    processor = Processor(Abi(9, has_floats), 7 << 32 | 8, lambda: None)
    processor.guard = BASE + 0x2000
    processor.put_words(BASE, *code, RETURN)
    processor.call(BASE)
    return processor


def test_memory_starts_as_rubbish_and_instructions_are_counted():
    processor = run(set_upper(T0, BASE + 0x1000), load(A0, T0, 0))
    assert processor[A0] != 0 and processor.instructions == 3


@pytest.mark.parametrize(
    "code, complaint",
    [
        ([0x0001_0001], "exception 2 at PC 0x45060000"),
        ([set_upper(T0, BASE), load(A0, T0, 2)], "exception 4 at PC 0x45060004, trap value 0x45060002"),
        ([set_upper(T0, BASE + 0x1000), store(A0, T0, 1)], "exception 6 at PC 0x45060004"),
        ([set_upper(T0, BASE + 0x2000), store(A0, T0, 0)], "exception 7 at PC 0x45060004"),
        ([load(A0, 0, 16)], "exception 5"),
        ([set_upper(T0, 0x4500_0000), store(A0, T0, 0)], "overwrote the firmware"),
        ([add(8, 0, 1)], "without the firmware's registers"),
    ],
)
def test_it_refuses_what_the_processor_would(code, complaint):
    with pytest.raises(Panic, match=complaint):
        run(*code)


def test_only_kasli_2_has_floats():
    convert = 0xD200_0053 | T0 << 15
    assert run(add(T0, 0, 2), convert)[32] == struct.unpack("<Q", struct.pack("<d", 2.0))[0]
    with pytest.raises(Panic, match="exception 2"):
        run(convert, has_floats=False)


@pytest.mark.parametrize("has_floats, low", [(True, 8), (False, 4)])
def test_the_low_word_of_the_cursor_commits_both(has_floats, low):
    high_word = [set_upper(T0, NOW), add(T1, 0, 3), store(T1, T0, 0)]
    assert run(*high_word, has_floats=has_floats).cursor == 7 << 32 | 8
    assert run(*high_word, store(T1, T0, low), has_floats=has_floats).cursor == 3 << 32 | 3
    with pytest.raises(Panic, match="the register now"):
        run(*high_word, store(T1, T0, 12 - low), has_floats=has_floats)


def library(flags=4, relocation=5, imported=b"rtio_init"):
    """It defines `_ending` at 0x300, and has a slot at 0x200 with an addend of 4."""
    strings = b"\0_ending\0" + imported + b"\0"
    symbols = bytes(16) + struct.pack("<IIIBBH", 1, 0x300, 0, 0x10, 0, 1) + struct.pack("<IIIBBH", 9, 0, 0, 0x10, 0, 0)
    tags = [4, 180, 6, 204, 11, 16, 23, 252, 2, 12, 5, 264, 10, len(strings), 0, 0]
    tables = struct.pack("<22I", *tags, 1, 3, 1, 0, 0, 0) + symbols + struct.pack("<3I", 0x200, 2 << 8 | relocation, 4)
    header = struct.pack("<16sHH5I6H", b"\x7fELF\1\1\1", 3, 243, 1, 0, 52, 0, flags, 52, 32, 2, 0, 0, 0)
    segments = struct.pack("<16I", 1, 0, 0, 0, 264 + len(strings), 0, 7, 4, 2, 116, 116, 116, 64, 64, 6, 4)
    processor = Processor(Abi(9, True), 0, lambda: None)
    return Library(header + segments + tables + strings, processor, {"rtio_init": 0x4500_0040}.get), processor


def test_the_loader_matches_prefixes_drops_addends_and_rebinds():
    loaded, processor = library()
    assert (loaded.lookup("_end"), loaded.lookup("rtio_init")) == (BASE + 0x300, None)
    assert processor.word(BASE + 0x200) == 0x4500_0040
    loaded.rebind("rtio_init", 0x4500_0080)
    assert processor.word(BASE + 0x200) == 0x4500_0080


@pytest.mark.parametrize(
    "fault, complaint",
    [
        ({"flags": 5}, "unexpected flags"),
        ({"relocation": 26}, "unsupported"),
        ({"imported": b"malloc"}, "error: malloc"),
    ],
)
def test_the_loader_refuses(fault, complaint):
    with pytest.raises(Refusal, match=complaint):
        library(**fault)
