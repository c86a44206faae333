"""xc's images and its session, on the stand-in. These need no ARTIQ."""

# ruff: noqa: F403, F405

import contextlib
import inspect
import logging
import socket
import struct
import threading
import time
import traceback

import numpy as np
import pytest
from lab import *

import xc
import xc.artiq
from xc.artiq._installed import exception_class
from xc.artiq.kasli import _firmware, _session
from xc.artiq.kasli._device import Kasli
from xc.artiq.kasli.stand_in import StandIn, _hardware

CRATE = DATABASE | {"switch": local("I2CSwitch", address=0xE0)}
RTIOUnderflow, RTIOOverflow, DMAError, CacheError = map(
    exception_class, ("RTIOUnderflow", "RTIOOverflow", "DMAError", "CacheError")
)


@pytest.fixture(autouse=True)
def without_artiq(monkeypatch):
    monkeypatch.setattr(_firmware, "_installed_version", lambda: None)


class Bench:
    def __init__(self, address, target="rv32g"):
        self.core = Kasli(lambda: address, target, 1e-9, CRATE)
        self.laser, self.pmt = Line(1), Line(2)
        self.counts, self.total, self.seen = [0, 0], 0.0, []

    @kernel
    def begin(self):
        rtio_init()
        at_mu(rtio_get_counter() + 125_000)

    def double(self, numbers) -> list[float]:
        self.seen.append(numbers)
        return [2.0 * number for number in numbers]

    @kernel
    def train(self, width):
        at_mu(5 << 32)
        for _ in range(2):
            self.laser.pulse(width)
            delay(1e-6)
        rtio_output_wide(4 << 8 | 7, [1, -1])
        rtio_log("100%s", "é", 7)
        return now_mu()

    @kernel
    def cursor(self):
        return now_mu()

    @kernel
    def exchange(self, numbers):
        doubled = self.double(numbers)
        self.counts[1], self.total = len(doubled), sum(doubled) / 4
        print("got", doubled[-1])
        return doubled

    @kernel
    def too_late(self):
        self.laser.pulse(8)


@contextlib.contextmanager
def on_stand_in(cls=Bench, version="9.9565+3740b92.beta", target="rv32g"):
    with StandIn(CRATE, version, target) as stand_in:
        bench = cls((stand_in.host, stand_in.port), target)
        yield bench, stand_in
        bench.core.close()


every_kasli = pytest.mark.parametrize(
    "kind", [{"target": "rv32g"}, {"target": "rv32ima", "version": "8.9031+a1bf0e1"}], ids=["2 with 9", "1 with 8"]
)


def rows(stand_in):
    return [(event.timestamp_mu, event.channel, event.address, event.data) for event in stand_in.rtio.events]


def line_of(function, text):
    lines, first = inspect.getsourcelines(function)
    return first + next(index for index, line in enumerate(lines) if text in line)


@every_kasli
def test_events_and_the_cursor_that_outlives_a_kernel(kind):
    with on_stand_in(**kind) as (bench, stand_in):
        messages, start = [], 5 << 32
        stand_in.rtio.log.add_message = lambda message, _: messages.append(tuple(message))
        assert bench.train(80) == bench.cursor() == start + 2160
        pulses = [(start + time, 1, 0, level) for time, level in [(0, 1), (80, 0), (1080, 1), (1160, 0)]]
        assert rows(stand_in) == [*pulses, (start + 2160, 4, 7, 0xFFFF_FFFF_0000_0001)]
        assert messages == [(start + 2160, "100%s", "é 7")]


@every_kasli
def test_rpcs_write_back_and_print_and_new_values_compile_nothing(kind, capsys):
    with on_stand_in(**kind) as (bench, stand_in):
        assert bench.exchange([1.5, 2.0]) == [3.0, 4.0]
        assert (bench.counts, bench.total, bench.seen) == ([0, 2], 1.75, [[1.5, 2.0]])
        compilations = bench.core.compilations
        # More than either buffer holds.
        assert bench.exchange([0.5] * 9000) == [1.0] * 9000
        assert (bench.core.compilations, stand_in.loads) == (compilations, 2)
        assert capsys.readouterr().out == "got 4.0\ngot 1.0\n"


class Raising(Bench):
    @kernel
    def persevere(self):
        caught = []
        for attempt in range(25):
            at_mu(attempt)
            try:
                self.too_late()
            except RTIOUnderflow as error:
                caught.append(str(error))
            finally:
                self.total += 0.5
        return caught

    def refuse(self) -> float:
        raise KeyError("no such ion")

    @kernel
    def ask_and_fail(self):
        try:
            self.refuse()
        except KeyError:
            self.counts[0] = 7
        self.too_late()

    @kernel
    def descend(self, depth):
        return [depth, *self.descend(depth + 1)]


@every_kasli
def test_the_firmwares_exceptions_are_caught_more_often_than_it_has_buffers(kind):
    with on_stand_in(Raising, **kind) as (bench, stand_in):
        caught = bench.persevere()
        assert [text.partition(", slack -")[0] for text in caught] == [
            f"RTIO underflow at channel 0x0001:laser <1> & $end, {time} mu" for time in range(25)
        ]
        assert bench.total == 12.5


def test_an_uncaught_exception_has_python_lines_and_attributes_go_back():
    with on_stand_in(Raising) as (bench, _):
        with pytest.raises(RTIOUnderflow) as raised:
            bench.ask_and_fail()
        frames = [(frame.name, frame.lineno) for frame in traceback.extract_tb(raised.tb)][-3:]
        assert frames == [
            ("ask_and_fail", line_of(Raising.ask_and_fail, "too_late")),
            ("too_late", line_of(Bench.too_late, "pulse")),
            ("pulse", line_of(Line.pulse, ", 1)")),
        ]
        assert bench.counts == [7, 0]


def test_the_stack_is_checked():
    with on_stand_in(Raising) as (bench, stand_in):
        with pytest.raises(RecursionError):
            bench.descend(0)
        assert not stand_in.failures


class Services(Bench):
    @kernel
    def record_and_play(self):
        dma_record_start("é")
        at_mu(0)
        self.laser.pulse(16)
        rtio_output_wide(4 << 8, [3])
        dma_record_stop(now_mu(), False)
        duration, address, _ = dma_retrieve("é")
        dma_playback(1_000_000_000, address, False)
        at_mu(2_000_000_000)
        self.laser.pulse(duration)
        dma_erase("é")
        try:
            dma_retrieve("é")
        except DMAError as error:
            return str(error)

    @kernel
    def store(self, words):
        cache_put("row", words)

    @kernel
    def increase(self):
        row = cache_get("row")
        row[1] += 1
        try:
            cache_put("row", [0])
        except CacheError:
            return row, cache_get("other")

    @kernel
    def lengthen(self):
        cache_get("row").append(1)

    @kernel
    def listen(self, nanoseconds):
        self.begin()
        at_mu(1_000_000)
        self.pmt.watch(nanoseconds)
        while rtio_get_counter() < now_mu():
            pass
        return rtio_input_timestamped_data(now_mu(), 2), self.pmt.stamps()

    @kernel
    def buses(self):
        i2c_switch_select(0, 0x70, 0x24)
        i2c_start(0)
        answers = i2c_write(0, 0xE1), i2c_read(0, False)
        spi_set_config(3, 1, 2, 4, 5)
        return answers


@every_kasli
def test_dma_rebinds_the_outputs(kind):
    with on_stand_in(Services, **kind) as (bench, stand_in):
        assert bench.record_and_play() == "DMA trace not found"
        second = 1_000_000_000
        played = [(second, 1, 0, 1), (second + 16, 1, 0, 0), (second + 16, 4, 0, 3)]
        assert rows(stand_in) == [*played, (2 * second, 1, 0, 1), (2 * second + 16, 1, 0, 0)]


@every_kasli
def test_the_cache_lends_its_rows(kind):
    with on_stand_in(Services, **kind) as (bench, _):
        bench.store([-5, 6])
        assert [bench.increase(), bench.increase()] == [([-5, 7], []), ([-5, 8], [])]
        with pytest.raises(xc.DeviceError, match="cannot change the length of the cache's row 'row'"):
            bench.lengthen()
        assert bench.increase() == ([-5, 9], [])


def test_inputs_and_their_overflow():
    with on_stand_in(Services) as (bench, stand_in):
        stand_in.crate.feed("pmt", xc.artiq.Edges([1_000_100 + 50 * edge for edge in range(200)]))
        assert bench.listen(350) == ((1_000_100, 1), [1_000_200, 1_000_300])
    with on_stand_in(Services) as (bench, stand_in):
        stand_in.crate.feed("pmt", xc.artiq.Edges([1_000_100 + 50 * edge for edge in range(200)]))
        with pytest.raises(RTIOOverflow, match="on channel 0x0002:pmt"):
            bench.listen(20_000)


def test_buses_that_are_not_real_time():
    with on_stand_in(Services) as (bench, stand_in):
        with pytest.raises(exception_class("SPIError"), match="SPI bus could not be accessed"):
            bench.buses()
        calls = []
        stand_in.lasting.buses["spi", 3] = lambda *arguments: calls.append(arguments)
        assert (bench.buses(), calls) == ((True, 0x24), [("set_config", 1, 2, 4, 5)])


class Careless(Bench):
    @kernel
    def collide(self):
        self.begin()
        self.laser.pulse(1)

    @kernel
    def gather(self, count):
        self.begin()
        before = [0.0] * count
        self.laser.pulse(800)
        between = [1.0] * count
        self.laser.pulse(800)
        ahead_of_a_break = [2.0] * count
        self.begin()
        dma_record_start("trace")
        self.laser.pulse(800)
        recorded = [3.0] * count
        self.laser.pulse(800)
        dma_record_stop(0, False)
        for _ in range(count):
            delay_mu(80_000)
            self.laser.pulse(800)
            self.note(count)
        after = [4.0] * count
        return before, between, ahead_of_a_break, recorded, after

    @kernel
    def note(self, count):
        self.counts.append(count)

    def call_back(self):
        self.cursor()

    @kernel
    def nest(self):
        self.call_back()

    def too_wide(self) -> np.int32:
        return np.int64(1 << 40)

    @kernel
    def fetch(self):
        return self.too_wide()


def test_rtio_errors_and_allocations_on_the_timeline_are_logged(caplog):
    with on_stand_in(Careless) as (bench, _), caplog.at_level(logging.WARNING):
        bench.collide()
        assert caplog.messages[-1] == "collision(s) reported during kernel execution"
        caplog.clear()
        bench.gather(2)
        bench.gather(3)
        lines = line_of(Careless.gather, "between ="), line_of(Careless.note, "append")
        warning = "this line can allocate or collect between two timed events"
        assert [text for text in caplog.messages if warning in text] == [f"{__file__}:{it}: {warning}" for it in lines]


def test_an_rpc_cannot_call_a_kernel_or_return_too_many_bits():
    with on_stand_in(Careless) as (bench, _):
        with pytest.raises(xc.DeviceError, match="an RPC cannot call a kernel"):
            bench.nest()
        with pytest.raises(xc.TransferError, match=r"too_wide\(\) \(1099511627776\) does not fit in the 32 bits"):
            bench.fetch()
        assert bench.cursor() == 0


@pytest.mark.parametrize("reported", ["7.8208.38c72fd", "10.0+abc.beta", "9.9100+abc.beta", "unknown", ""])
def test_unknown_firmware_is_refused_before_anything_is_loaded(reported):
    with on_stand_in() as (bench, stand_in):
        stand_in.version = reported
        with pytest.raises(xc.DeviceError, match="xc knows only ARTIQ 8, and 9"):
            bench.cursor()
        assert stand_in.loads == 0


@pytest.mark.parametrize(
    "reported, installed, suits",
    [("8.1+a", "8.2+b", True), ("8.1+a", "9.9565+b", False), ("9.9565+a.beta", "9.9566+b.beta", False)],
)
def test_so_is_firmware_that_does_not_match_artiq(reported, installed, suits, monkeypatch):
    monkeypatch.setattr(_firmware, "_installed_version", lambda: installed)
    with on_stand_in(version=reported) as (bench, stand_in):
        with contextlib.nullcontext() if suits else pytest.raises(xc.DeviceError, match="is installed"):
            bench.cursor()
        assert stand_in.loads == suits


def test_the_wrong_board_is_refused_by_name():
    with StandIn(CRATE, "8.1", "rv32ima") as stand_in:
        with pytest.raises(xc.DeviceError, match="wrong floating point ABI.*`target`"):
            Bench((stand_in.host, stand_in.port), "rv32g").cursor()
    with pytest.raises(ValueError, match="Kasli-SoC"):
        Bench(None, "cortexa9")


def test_a_lost_connection_is_an_error_and_the_next_call_starts_afresh():
    with on_stand_in() as (bench, stand_in):
        submit, stand_in.rtio.submit = stand_in.rtio.submit, lambda _: stand_in.cut_connection()
        with pytest.raises(xc.DeviceError, match="closed the connection|connection to the Kasli at 127.0.0.1 failed"):
            bench.train(80)
        stand_in.rtio.submit = submit
        assert bench.train(80) == (5 << 32) + 2160
        # Between kernels, as when another host has had its turn.
        stand_in.cut_connection()
        assert bench.cursor() == (5 << 32) + 2160


def test_a_fault_is_reported_with_its_line(monkeypatch):
    with on_stand_in(Services) as (bench, stand_in):
        with monkeypatch.context() as patch, pytest.raises(xc.DeviceError) as raised:
            patch.setattr(_hardware.Hardware, "_cache_get", lambda *_: 0x4000_0002)
            bench.increase()
        assert f"line {line_of(Services.increase, 'row = ')}, in increase" in str(raised.value)
        assert str(raised.value).endswith("CPU fault: address 0x40000002 is not aligned")
        assert bench.cursor() == 0 and not stand_in.failures


def message(kind, body=b""):
    return b"ZZZZ" + bytes([kind]) + body


def write(data):
    return message(10, b"\1\1\0\0\0B" + struct.pack("<I", len(data)) + data + b"\0\1\0\0\0n")


def frame(stream, data):
    return write(struct.pack("<II", stream, len(data)) + data)


KNOWN = b"e" + message(2, b"AROR\3\0\0\x008.1\1")
RUNNING = KNOWN + message(5) + frame(3, bytes(9))
READ = message(10, b"\0\2\0\0\0i\0\0\1\0\0\1\0\0\0B")


@pytest.mark.parametrize(
    "answer, complaint",
    [
        (b"", "timed out"),
        (b"HTTP/1.1 400", "makes no sense"),
        (b"e" + message(2, b"ARZQ"), "is a Kasli-SoC"),
        (b"e" + message(2, b"AROR\xff\xff\xff\xff"), "makes no sense"),
        (KNOWN + message(5) + message(8), "could not start"),
        (RUNNING + message(99), "makes no sense"),
        (RUNNING + message(9), "could not take"),
        (RUNNING + message(7, b"\0"), "the device stopped"),
        (RUNNING + message(10, b"\1\1\0\0\0B\xff\xff\xff\xff"), "makes no sense"),
        (RUNNING + READ + READ, "has not asked for"),
        (RUNNING + frame(77, b"?"), "unknown kind"),
        (RUNNING + frame(3, b"\x63\x63\x63\x63\x63\x63\x63\x63"), "device sent"),
        (RUNNING + frame(3, b"\5\0" + bytes([99]) * 32), "which xc does not know"),
        (RUNNING + frame(4, b"[1"), "unknown kind"),
        (RUNNING + frame(5, b"short"), "channel"),
    ],
)
def test_nonsense_from_the_device_is_a_clear_error(answer, complaint, monkeypatch):
    def serve():
        with listener.accept()[0] as host, contextlib.suppress(ConnectionError):
            host.sendall(answer)
            while host.recv(1 << 16):
                pass

    monkeypatch.setattr(_session, "SECONDS_TO_ANSWER", 30 if answer else 0.1)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        device = threading.Thread(target=serve, daemon=True)
        device.start()
        with pytest.raises(xc.DeviceError, match=complaint):
            Bench(listener.getsockname()).cursor()
        device.join()


def test_the_emulated_core_never_reaches_for_its_host(monkeypatch):
    monkeypatch.setattr(socket, "socket", lambda *_: pytest.fail("it opened a socket"))
    bench = Bench(None)
    bench.core = Experiment(host="127.0.0.1").core
    assert bench.train(80) == (5 << 32) + 2160


class Sleeper(Bench):
    @kernel
    def nap(self):
        time.sleep(0.25)


def test_sleeping_is_an_rpc():
    with on_stand_in(Sleeper) as (bench, _):
        start = time.monotonic()
        bench.nap()
        assert time.monotonic() - start >= 0.25
