"""The dialect, the timeline, the model of RTIO and the traces, with drivers of our own."""

# Kernels find `delay`, `now_mu` and their kin by name.
# ruff: noqa: F821

import copy
import io
import linecache
import math
import random
import select
import socket
import sys
from unittest import mock
from xml.etree import ElementTree

import numpy as np
import pytest
from lab import (
    Experiment,
    cache_get,
    cache_put,
    cxp_read32,
    dma_playback,
    dma_record_start,
    dma_record_stop,
    dma_retrieve,
    kernel,
    rtio_input_data,
    rtio_output,
    rtio_output_wide,
)

import xc
from xc import artiq
from xc.artiq._events import EventLog
from xc.artiq._installed import artiq_version
from xc.artiq._stand_ins import ModuleStandIn, Recorder

START = 10_000_000


def rows(core):
    return [(event.timestamp_mu - START, event.channel, event.address, event.data) for event in core.events]


def source_at(problem):
    return linecache.getline(problem.file, problem.line).strip()


class Arithmetic(Experiment):
    @kernel
    def narrow(self, word: np.int32):
        return word

    @kernel
    def run(self, word, big):
        count = 2147483647
        count += 1
        wrapped = [count, 0x80 << 24, int32(0xFFFFFFFF), self.narrow(word), (1 << 31) >> 4, 1 << 40, -1 >> 40]
        rounded = [-7 // 2, -7 % 2, round(2.5), round(-2.5), self.core.seconds_to_mu(6e-6), 2**10, np.rint(0.5)]
        at_mu(0)
        delay_mu(3_000_000 * 1000)
        delay(2.5e-9)
        exact = 7 // 2
        return wrapped, rounded, [int64(round(3e9)), now_mu(), int64(1) << 40 | (1 << 31), big + 1, exact]


def test_the_dialect_and_its_report():
    experiment = Arithmetic(report_differences=True)
    wrapped, rounded, wide = experiment.run(2**32 + 5, 2**32 + 5)
    assert wrapped == [-(2**31), -(2**31), -1, 5, -(2**27), 0, -1]
    assert rounded == [-3, 1, 3, -3, 6000, 1024, 1.0]
    assert wide == [3_000_000_000, 3_000_000_003, -(2**31), 2**32 + 6, 3]
    assert (type(wrapped[0]), type(wide[0])) == (np.int32, np.int64)
    reported = {source_at(problem).split()[0] for problem in experiment.core.problems}
    assert {"wrapped", "rounded"} <= reported and "exact" not in reported


class Widths(Experiment):
    def __init__(self):
        super().__init__()
        self.count, self.period_mu, self.times_mu = 100_000, np.int64(0), [np.int64(0)]

    @kernel
    def run(self):
        wait = 1 << 40
        delay_mu(wait)
        self.period_mu = 3_000_000 * 1000
        self.times_mu[0] = 1 << 33
        self.count *= 100_000
        return [wait // 2, self.period_mu // 2, self.times_mu[0] >> 1, int64(self.count), max(now_mu(), 1 << 50)]


def test_a_place_gives_its_width_to_what_is_stored_there():
    assert Widths().run() == [2**39, 1_500_000_000, 2**32, 1_410_065_408, 2**50]


class Timeline(Experiment):
    shots = 0

    @kernel
    def first(self):
        at_mu(START)
        with parallel:
            self.laser.pulse(100)
            with sequential:
                delay_mu(16)
                self.pmt.pulse(400)
            for _ in range(2):
                delay_mu(8)
        resume = now_mu()
        dma_record_start("burst")
        at_mu(0)
        self.laser.pulse(24)
        dma_record_stop(now_mu(), False)
        at_mu(resume)
        cache_put("words", [1, -1])
        self.shots = 1
        self.seen = self.shots_on_host()

    def shots_on_host(self) -> np.int32:
        return self.shots

    @kernel
    def second(self):
        duration, pointer, distributed = dma_retrieve("burst")
        dma_playback(now_mu(), pointer, distributed)
        delay_mu(duration)
        words = cache_get("words")
        rtio_output_wide(4 << 8 | 7, words)
        words[0] = 9
        try:
            cache_put("words", [0])
        except artiq.CacheError:
            return cache_get("new")

    @kernel
    def third(self):
        return cache_get("words")


def test_the_timeline_lasts_across_kernels_and_is_traced(tmp_path):
    traces = [tmp_path / f"a trace{ending}" for ending in (".csv", ".vcd", ".svg")]
    experiment = Timeline(trace=traces)
    experiment.first()
    assert (experiment.shots, experiment.seen) == (1, 0)
    experiment.core.comm.close()
    assert (experiment.second(), experiment.third()) == ([], [9, -1])
    experiment.core.close()
    pulses = [(0, 1, 0, 1), (100, 1, 0, 0), (16, 2, 0, 1), (416, 2, 0, 0), (416, 1, 0, 1), (440, 1, 0, 0)]
    assert rows(experiment.core) == [*pulses, (440, 4, 7, 0xFFFFFFFF_00000001)]
    table, waveform, diagram = (path.read_text() for path in traces)
    assert table.splitlines()[::7] == ["timestamp_mu,channel,address,data", f"{START + 440},4,7,{0xFFFFFFFF_00000001}"]
    assert "$var wire 1 s0 laser__1_____end $end" in waveform and f"#{START + 100}\n0s0\n" in waveform
    assert "laser <1> & $end" in [element.text for element in ElementTree.fromstring(diagram)]


class Long(Experiment):
    @kernel
    def run(self, first_channel):
        self.core.reset()
        for index in range(12_288):
            delay_mu(4000 if index % 2 else 12_000)
            rtio_output(first_channel + index // 500 << 8, index)
            if index % 1000 == 0:
                rtio_log("shot", index)
            # The next event is the earlier one.
            delay_mu(0 if index % 2 else -6000)
        rtio_output_wide(first_channel << 8, [0, 1])


def changes_in(waveform):
    header, _, body = waveform.read_text().partition("$enddefinitions $end")
    variables = {words[3]: words for words in map(str.split, header.splitlines()) if words[:1] == ["$var"]}
    changes = []
    for line in body.split("\n")[1:-1]:
        if line[0] == "#":
            time = int(line[1:])
        else:
            value, code = line[1:].split()
            assert line[0] == "s" or len(value) <= int(variables[code][2])
            changes.append((time, variables[code][4], int(value, 2 if line[0] == "b" else 10)))
    return changes


def test_a_waveform_is_written_as_the_events_happen(tmp_path):
    def check(changes):
        events = sorted(experiment.core.events, key=lambda event: event.timestamp_mu)
        expected = [
            (event.timestamp_mu, f"channel{event.channel}", event.data) for event in events if not event.dropped
        ]
        outputs = [change for change in changes if change[1] != "shot"]
        assert outputs == expected[: len(outputs)] and changes == sorted(changes, key=lambda change: change[0])
        return len(expected) - len(outputs)

    experiment = Long(trace=tmp_path / "long.vcd")
    experiment.run(100)
    assert 0 < check(changes_in(tmp_path / "long.vcd")) < EventLog.PAGE
    experiment.core.write_traces()
    assert check(changes_in(tmp_path / "long.vcd")) == 0
    # The reset drops the events that were still waiting.
    experiment.run(200)
    experiment.core.close()
    changes = changes_in(tmp_path / "long.vcd")
    assert check(changes) == 0 and any(event.dropped for event in experiment.core.events)
    assert sorted(value for _, name, value in changes if name == "shot") == sorted(2 * list(range(0, 13_000, 1000)))


def test_a_long_trace_is_finished_when_the_script_ends(script, tmp_path):
    process = script(f"""
        import types
        from xc.artiq import Core

        core = Core(types.SimpleNamespace(get_device_db=dict), trace={str(tmp_path / "events.csv")!r})
        core._connect()
        core.rtio.submit((0, 1000 * index, 0, 0) for index in range(1, 5000))
    """)
    assert process.communicate()[1] == "" and len((tmp_path / "events.csv").read_text().splitlines()) == 5000


class Ramp(Experiment):
    @kernel
    def run(self, steps, step_time):
        self.core.reset()
        for index in range(steps):
            x = index / steps
            level = np.sin(np.pi / 2 * x) ** 2 * np.exp(-0.5 * x) + 0.1 * x**1.5
            rtio_output(4 << 8, round(level * 2**30))
            delay(step_time)


def test_a_smooth_ramp_is_computed_in_time_only_with_a_floating_point_unit():
    experiment, steps = Ramp(), 4000
    experiment.run(steps, 8e-6)
    positions = [index / steps for index in range(steps)]
    levels = [math.sin(math.pi / 2 * x) ** 2 * math.exp(-0.5 * x) + 0.1 * x**1.5 for x in positions]
    assert [event.data for event in experiment.core.events] == [round(level * 2**30) for level in levels]
    with pytest.raises(artiq.RTIOUnderflow):
        Ramp(target="rv32ima").run(steps, 8e-6)


class Floats(Experiment):
    @kernel
    def run(self, numbers, integers):
        results = [float(integer) for integer in integers]
        for x in numbers:
            results += [np.floor(x), np.ceil(x), np.trunc(x), np.sin(x), np.cos(x), np.exp(x), np.log(x), np.tanh(x)]
            results += [x**3, x % 0.3, x**0.5, 1.7**x, np.arcsin(x), float(int64(x)), float(int64(round(x)))]
        return np.array(results)


def test_the_floating_point_unit_changes_no_bit():
    chance = random.Random(1)
    edges = [0.0, 0.5, 1.0, 1.5, 2.5, 2.0**31 - 1.5, 2.0**31 - 0.5, 2.0**31, 2.0**32, 2.0**52 - 0.5, 2.0**63, math.inf]
    numbers = [sign * x for x in edges + [2 ** chance.uniform(-10, 12) for _ in range(500)] for sign in (1, -1)]
    integers = [np.int64(chance.getrandbits(bits) * sign) for bits in range(64) for sign in (1, -1)]
    hard, soft = (Floats(target=target).run(numbers, integers) for target in ("rv32g", "rv32ima"))
    assert list(map(float.hex, hard.tolist())) == list(map(float.hex, soft.tolist()))


class Lasting(Experiment):
    @kernel
    def run(self, is_first):
        if is_first:
            dma_record_start("burst")
            self.laser.pulse(24)
            dma_record_stop(now_mu(), False)
            cache_put("words", [9, -1])
            at_mu(START)
            rtio_output(1 << 8, 1)
            delay_mu(START)
        else:
            dma_playback(now_mu(), dma_retrieve("burst")[1], False)
        return cache_get("words")


def test_a_crate_lasts_from_one_core_to_the_next(tmp_path):
    first, second = (Lasting(state=tmp_path / "crate") for _ in range(2))
    first.run(True)
    first.core.close()
    assert second.run(False) == [9, -1]
    assert second.core.rtio.counter > START and rows(second.core) == [(START, 1, 0, 1), (START + 24, 1, 0, 0)]
    assert second.core.rtio.models[1].pin.level_at(START)
    (tmp_path / "crate").write_text("[]")
    with pytest.raises(xc.Error, match="is not the state of a crate"):
        first.run(False)


class Timing(Experiment):
    @kernel
    def run(self):
        at_mu(START)
        rtio_output(3 << 8, 1)
        rtio_output(3 << 8, 2)  # collision
        delay_mu(8)
        rtio_output(3 << 8, 3)  # busy error
        self.laser.pulse(0)
        for channel in range(10, 19):
            rtio_output(channel << 8, 0)  # sequence error
        for _ in range(2000):
            delay_mu(10_000)
            self.laser.pulse(10_000)
        stalled_until = self.core.get_rtio_counter_mu()
        self.core.wait_until_mu(now_mu() + 1)
        try:
            self.laser.pulse(8)
        except artiq.RTIOUnderflow:
            print("stalled", stalled_until > START)
        self.laser.pulse(8)


def test_timing_errors_name_their_lines(tmp_path, capsys):
    experiment = Timing(trace=tmp_path / "events.csv", report_slack=True)
    with pytest.raises(artiq.RTIOUnderflow, match=r"channel 1 \(laser"):
        experiment.run()
    assert {problem.kind for problem in experiment.core.problems} == {"collision", "busy error", "sequence error"}
    assert all(source_at(problem).endswith(problem.kind) for problem in experiment.core.problems)
    assert len((tmp_path / "events.csv").read_text().splitlines()) == 1 + 3 + 2 + 9 + 4000
    experiment.core.close()
    printed = capsys.readouterr()
    assert printed.out == "stalled True\n" and printed.err.startswith("least slack: ")


class Lanes(Experiment):
    @kernel
    def run(self):
        self.core.reset()
        start = now_mu()
        for _ in range(200):
            self.laser.pulse(10_000)
            delay_mu(10_000)
        stalled_until = max(self.core.get_rtio_counter_mu() - start, 0)
        at_mu(start + 1_000_000)
        try:
            self.pmt.pulse(1000)
        except artiq.RTIOUnderflow:
            return stalled_until // 10_000, "underflow"
        return stalled_until // 10_000, "in time"


def test_a_full_lane_stalls_the_processor():
    # The 400th event fills the lane, and the processor waits for the one that is 128 before it.
    assert Lanes(sed_spread_enable=False).run() == (271, "underflow")
    # ARTIQ 7 always spreads, but only after a stall: the last is for the first event of the third lane.
    is_old = artiq_version() < 8
    assert Lanes(sed_spread_enable=True, instruction_time=0).run() == ((258, "underflow") if is_old else (0, "in time"))
    assert Lanes().run() == (258 if is_old else 271, "underflow")


class Erratic(Experiment):
    @kernel
    def run(self, steps, targets, words):
        self.core.reset()
        underflows = []
        for index in range(len(steps)):
            delay_mu(steps[index])
            try:
                rtio_output(targets[index], words[index])
            except artiq.RTIOUnderflow:
                underflows.append(index)
                self.core.reset()
        return underflows, self.core.get_rtio_counter_mu()


@pytest.mark.parametrize("spreads", [False, True])
def test_batches_end_as_events_that_are_sent_one_by_one(spreads):
    chance = random.Random(1)
    steps = chance.choices([0, 3, 8, 40, 400, 4000, -8, -700, -3_000_000], [6, 1, 9, 9, 60, 90, 1, 2, 0.2], k=5000)
    targets = chance.choices([1 << 8, 2 << 8, 3 << 8, 3 << 8 | 1, 4 << 8, 260 << 8], k=len(steps))
    words = [chance.randrange(4) << 8 for _ in steps]

    def outcome(**options):
        experiment = Erratic(sed_spread_enable=spreads, instruction_time=0, **options)
        experiment.core.rtio.locate = lambda: ("", int(experiment.core._syscalls._is_asked))
        result = experiment.run(steps, targets, words)
        events = experiment.core.events
        return result, events, [event.dropped for event in events], experiment.core.problems

    # To report the slack, the kernel waits for the model after every event.
    batched = outcome()
    assert batched == outcome(report_slack=True)
    (underflows, _), _, dropped, problems = batched
    assert underflows and sum(dropped) > len(problems) > 30 and len(dropped) > EventLog.PAGE


def test_a_copy_of_an_experiment_has_the_same_crate():
    experiment = Experiment()
    assert copy.deepcopy(experiment).core is experiment.core


class Inputs(Experiment):
    @kernel
    def count(self, duration):
        self.core.break_realtime()
        start = now_mu()
        with parallel:
            self.pmt.watch(duration)
            with sequential:
                delay_mu(48)
                self.laser.pulse(16)
        self.core.wait_until_mu(now_mu())
        return [stamp - start for stamp in self.pmt.stamps()]

    @kernel
    def read(self, channel):
        self.core.break_realtime()
        rtio_output(channel << 8, 0x81 << 24)
        return rtio_input_data(channel)


def test_inputs_come_from_wires_and_from_seeded_sources():
    assert Inputs(wires={"laser": "pmt"}).count(1000) == [48]
    first, second = (Inputs(inputs={"pmt": {"rate": 1e5, "seed": 3}}) for _ in range(2))
    stamps = first.count(300_000)
    assert stamps == second.count(300_000) and 15 < len(stamps) < 50
    with pytest.raises(artiq.RTIOOverflow):
        first.count(3_000_000)


def test_a_read_needs_a_model_and_an_answer():
    class Doubler(artiq.Model):
        answers = True

        def output(self, event):
            self.rtio.receive(self.channel, event.timestamp_mu, event.data >> 23)

    experiment = Inputs()
    with pytest.raises(artiq.NoAnswer, match=r"\(mystery\), which has no model"):
        experiment.read(4)
    with pytest.raises(artiq.NoAnswer, match=r"\(pmt\), and nothing will ever"):
        experiment.read(2)
    experiment.core.add_model("mystery", Doubler())
    assert (experiment.read(4), experiment.core.compilations) in [(0x102, 0), (0x102, 1)]


class Fault(Exception):
    codes: list[np.int32]


class Repeating(Experiment):
    def __init__(self):
        super().__init__()
        self.fault, self.readings = Fault(), []
        self.fault.codes = []

    def read(self) -> list[np.int32]:
        self.readings.append(len(self.readings))
        return self.readings

    def fail(self):
        self.fault.codes.append(len(self.readings))
        raise self.fault

    @kernel
    def run(self):
        seen = []
        for _ in range(3):
            seen.append(len(self.read()))
            try:
                self.fail()
            except Fault as fault:
                seen.append(sum(fault.codes))
        return seen


def test_what_an_rpc_gives_or_raises_again_is_as_it_is_now():
    assert Repeating().run() == [1, 1, 2, 3, 3, 6]


class Refused(Experiment):
    level = 1

    @kernel
    def interleaves(self):
        with interleave:
            pass

    @kernel
    def reads_a_camera(self):
        cxp_read32(0)

    @kernel
    def doubles(self, offset):
        self.level *= 2
        return self.level + offset


def test_what_is_not_supported_is_named():
    with pytest.raises(xc.CompileError, match="'interleave' is not supported"):
        Refused().interleaves()
    with pytest.raises(xc.CompileError, match="the syscall 'cxp_read32'"):
        Refused().reads_a_camera()


def test_a_precompiled_kernel_has_frozen_attributes():
    experiment = Refused()
    experiment.level = 5
    doubles = experiment.core.precompile(experiment.doubles, 1)
    experiment.level = 100
    assert (doubles(), doubles(), experiment.level) == (11, 11, 100)


def test_a_stand_in_gives_an_import_of_everything_the_names_that_are_missing():
    calls, names = io.StringIO(), {"known": 1}
    source = "from vendor import *\ndef run(): return Camera(len([known])), lambda: delay(int32(1))"
    with mock.patch.dict(sys.modules, vendor=ModuleStandIn("vendor", Recorder(calls, {}))):
        exec(source, names)
    names["run"]()
    assert calls.getvalue() == "vendor.Camera(1)\n" and names.keys() == {"__builtins__", "known", "Camera", "run"}


def test_a_rehearsal_reaches_no_equipment(script):
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket(type=socket.SOCK_DGRAM) as receiver:
        receiver.bind(("127.0.0.1", 0))
        process = script(f"""
            import socket
            from xc.artiq._stand_ins import refuse_network

            refuse_network()
            for attempt in (
                lambda: socket.create_connection({listener.getsockname()}),
                lambda: socket.socket().connect_ex({listener.getsockname()}),
                lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"on", {receiver.getsockname()}),
            ):
                try:
                    attempt()
                except ConnectionRefusedError as error:
                    print(error)
        """)
        assert process.communicate()[0].count("a rehearsal does not connect to") == 3
        assert select.select([listener, receiver], [], [], 0)[0] == []
