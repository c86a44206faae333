"""What a kernel sees of the host, and what it takes to compile one again."""

import gc
import linecache
import math
import os
import string
import traceback
from pathlib import Path
from typing import Final

import numpy as np
import pytest

import xc
from xc import host_only, kernel, rpc

LIMIT = 10


class Scan:
    kernel_invariants = {"channel"}
    scale: Final = 2

    def __init__(self):
        self.channel, self.gain, self.points, self.unused = 3, 1.5, [1, 2], 2**100

    @kernel
    def total(self, offset=0):
        return sum(self.points) * self.gain * self.scale + self.channel + offset + LIMIT

    @kernel
    def retune(self):
        self.channel = 4


def test_new_values_compile_nothing(device, monkeypatch):
    scan = Scan()
    assert scan.total(1) == 23
    scan.gain, scan.points = 0.5, list(range(1000))
    assert scan.total(2) == 499515
    scan.points.clear()
    assert Scan().total(0) + scan.total(0) == 35
    assert device.compilations == 1
    scan.channel = 5
    assert (scan.total(0), device.compilations) == (15, 2)
    for limit in (20, 30, 40):
        monkeypatch.setitem(globals(), "LIMIT", limit)
        assert scan.total(0) == 5 + limit
    assert device.compilations == 3


def test_the_cache_on_disk_is_shared_and_survives_damage(monkeypatch, tmp_path):
    monkeypatch.setenv("XC_CACHE_DIR", str(tmp_path))

    def compilations():
        with xc.Device("riscv32", optimisation="0") as device:
            assert Scan().total() == 22
            return device.compilations

    assert (compilations(), compilations()) == (1, 0)
    (entry,) = tmp_path.iterdir()
    entry.write_bytes(entry.read_bytes()[:-100])
    assert (compilations(), compilations()) == (1, 0)


def test_a_kernel_runs_on_its_objects_core(device):
    scan = Scan()
    with xc.Device("cortex-m3", optimisation="0") as scan.core:
        pass
    assert (scan.total(), scan.core.compilations, device.compilations) == (22, 1, 0)


def test_a_kernel_in_a_notebook_cell(device):
    text = "@kernel\ndef square(x):\n    return x * x\n"
    linecache.cache["<cell 7>"] = (len(text), None, text.splitlines(keepends=True), "<cell 7>")
    cell = {"kernel": kernel}
    exec(compile(text, "<cell 7>", "exec"), cell)
    assert cell["square"](12) == 144


@host_only
def save():
    pass


def measure():
    return os.getpid()


@kernel
def calls_save():
    save()


@kernel
def uses_a_result():
    return measure() + 1


@kernel
def misspells(scan):
    return scan.gian


@pytest.mark.parametrize(
    "run, words",
    [
        (calls_save, ["'save' is @host_only", "save()"]),
        (uses_a_result, ["needs a return annotation", "measure() + 1"]),
        (lambda: misspells(Scan()), ["no attribute 'gian'", f"{Path(__file__).name}:"]),
        (lambda: Scan().retune(), ["'channel'", "invariant"]),
    ],
)
def test_a_mistake_is_an_exception_with_the_rendered_message(device, run, words):
    with pytest.raises(xc.CompileError) as raised:
        run()
    assert all(word in str(raised.value) for word in words), raised.value


def test_a_value_that_cannot_cross_names_its_path(device):
    scan = Scan()
    scan.points = [1, 2, 3, "\ud800"]
    with pytest.raises(xc.TransferError, match=r"^self\.points\[3\] \(str\) holds a surrogate"):
        scan.total()

    scan.points = np.array(["a"])
    with pytest.raises(xc.TransferError, match=r"points \(ndarray of <U1.*cannot go to the device"):
        Scan.total(scan, 0.5)

    @kernel
    def returns_a_generator():
        return [1, (item for item in range(3))]

    with pytest.raises(xc.TransferError, match=r"result\[1\] \(generator\)"):
        returns_a_generator()


def test_an_rpc_result_is_checked(device):
    def count() -> int:
        return "many"

    @kernel
    def run():
        return count()

    with pytest.raises(xc.TransferError, match=r"result of .*count\(\) \(str\)"):
        run()


def test_an_rpc_must_not_change_what_the_kernel_made(device):
    @kernel
    def run():
        made = [2, 1]
        sort(made)
        return made

    @rpc
    def sort(items):
        items.sort()

    with pytest.raises(xc.TransferError, match="changed a list that the kernel made"):
        run()


def test_an_rpc_must_not_change_the_kernels_exception(device):
    def annotate(error):
        error.args = ("seen",)

    @kernel
    def run():
        error = ValueError("new")
        annotate(error)
        return error.args

    with pytest.raises(xc.TransferError, match="changed a ValueError that the kernel made"):
        run()


def test_an_exception_that_an_rpc_raises_again_is_not_mistaken_for_another(device):
    def raise_again(error):
        raise error

    @kernel
    def run():
        first = ValueError("new")
        try:
            raise_again(first)
        except ValueError as second:
            return first is second

    with pytest.raises(xc.TransferError, match="could tell the two apart"):
        run()


def test_a_traceback_has_kernel_frames_among_the_hosts(device):
    def fails():
        raise KeyError("gone")

    @kernel
    def inner():
        fails()

    @kernel
    def outer():
        inner()

    with pytest.raises(KeyError) as raised:
        outer()
    frames = [(frame.name, frame.line) for frame in traceback.extract_tb(raised.tb)]
    assert frames[-3:] == [("outer", "inner()"), ("inner", "fails()"), ("fails", 'raise KeyError("gone")')]


def test_results_that_the_kernel_drops_do_not_fill_the_heap():
    def block() -> list[int]:
        return list(range(500))

    @kernel
    def run():
        return sum(block()[1] for _ in range(400))

    with xc.Device("riscv32", optimisation="0", heap="256K"):
        assert run() == 400
        with pytest.raises(MemoryError):
            kernel(lambda data: len(data))(bytes(300_000))


def test_a_constant_that_changes_unseen_is_an_error_and_then_a_variable(device, monkeypatch):
    def raise_limit():
        monkeypatch.setitem(globals(), "LIMIT", LIMIT + 1)

    @kernel
    def run():
        raise_limit()
        return LIMIT

    with pytest.raises(xc.TransferError, match="^LIMIT was taken for a constant"):
        run()
    assert run() == 12


class Detector:
    threshold = 1

    def read(self) -> int:
        return 1

    @kernel
    def run(self, change):
        change(self)
        return self.read() + self.threshold + getattr(self, "offset", 0)


class SlowDetector(Detector):
    pass


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda patch, it: patch.setitem(vars(it), "read", int), "read is compiled into"),
        (lambda patch, it: patch.setattr(Detector, "read", int), "Detector.read is compiled into"),
        (lambda patch, it: patch.setattr(SlowDetector, "threshold", 2, False), "SlowDetector is compiled into"),
        (lambda patch, it: patch.setitem(vars(it), "threshold", "high"), r"threshold \(str\) cannot go"),
        (lambda patch, it: patch.setitem(vars(it), "offset", 2), r"offset \(int\) cannot go"),
    ],
)
def test_a_change_that_the_kernel_cannot_follow_is_an_error(device, monkeypatch, change, words):
    def apply(detector):
        change(monkeypatch, detector)

    with pytest.raises(xc.TransferError, match=words):
        SlowDetector().run(apply)


class Proxy:
    def __getattribute__(self, name):
        return 42 if name == "level" else object.__getattribute__(self, name)


@kernel
def read_level(proxy):
    return proxy.level


@kernel
def tag_function(proxy):
    read_level.tag = 1


@kernel
def tag_class(proxy):
    owner = Detector
    owner.tag = 1


@pytest.mark.parametrize(
    ("run", "words"),
    [(read_level, "__getattribute__"), (tag_function, "script's functions"), (tag_class, "new attribute 'tag'")],
)
def test_what_the_host_would_not_see_is_refused(device, run, words):
    with pytest.raises(xc.CompileError, match=words):
        run(Proxy())


def test_a_cause_that_the_kernel_would_not_find_is_an_error(device):
    def connect():
        raise ValueError from TimeoutError()

    @kernel
    def run():
        try:
            connect()
        except ValueError as error:
            return error.__cause__ is None

    with pytest.raises(xc.TransferError, match="ValueError.__cause__ cannot go"):
        run()


class Probe:
    kernel_invariants = {"channel"}

    def __init__(self):
        self.channel, self.grid, self.key, self.hidden = 1, np.zeros(4), 1, [1]

    def __hash__(self):
        return self.key

    def retune(self):
        self.channel = 2

    def reshape(self):
        self.grid.shape = (2, 2)

    def name(self) -> str:
        return "hid" + "den"

    def count(self) -> int:
        return np.dtype("u2").type(1)


@pytest.mark.parametrize(
    ("function", "error", "words"),
    [
        (lambda it: (it.retune(), it.channel), xc.TransferError, "channel is declared invariant"),
        (lambda it: (it.reshape(), it.grid.shape), xc.TransferError, "grid .* reshaped in place"),
        (lambda it: (setattr(it, "key", 2), hash(it)), xc.TransferError, "has a new hash"),
        (lambda it: getattr(it, it.name(), None), xc.DeviceError, "not given the attribute 'hidden'"),
        (lambda it: len(vars(it)), xc.CompileError, "__dict__"),
        (lambda it: len(globals()), xc.CompileError, "script's globals"),
        (lambda it: it.count(), xc.TransferError, r"\(numpy.uint16\).* annotate count with '-> int \| numpy.uint16'"),
    ],
)
def test_what_would_differ_silently_is_an_error(device, function, error, words):
    with pytest.raises(error, match=words):
        kernel(function)(Probe())


def test_a_patched_library_function_is_an_error(device, monkeypatch):
    run = kernel(lambda: math.sin(0))
    assert run() == 0
    monkeypatch.setattr(math, "sin", lambda x: 1)
    with pytest.raises(xc.TransferError, match="math.sin is patched"):
        run()


@pytest.mark.parametrize(
    ("module", "name", "function"),
    [(math, "pi", lambda: math.pi), (np, "e", lambda: np.e), (string, "digits", lambda: string.digits)],
)
def test_a_patched_library_constant_is_an_error(device, monkeypatch, module, name, function):
    run = kernel(function)
    assert run() == function()
    monkeypatch.setattr(module, name, 3)
    with pytest.raises(xc.TransferError, match=f"{name} is patched"):
        run()


class Lease:
    def __del__(self):
        pass


class Holder:
    def __init__(self):
        self.values, self.samples, self.lease = {"gain": 1}, np.zeros(8), [Lease()]
        self.first, self.kept, self.rows = self.samples[:4], None, [[1]]

    def __getattr__(self, name):
        if name in self.values:
            return self.values[name]
        raise AttributeError(name)

    def hidden_row(self) -> list[int]:
        return eval("self.rows[0]")

    def middle(self) -> np.ndarray:
        return self.samples[2:6]

    def keep(self, items):
        self.kept = items

    def spoil(self):
        self.kept.append(0)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda it: (it.hidden_row().append(2), it.rows[0][-1]), r"\(list\) reached the kernel a second time"),
        (lambda it: [(it.keep(0), row is it.rows[0]) for row in [it.hidden_row()]], "could tell the two apart"),
        (lambda it: (it.middle().fill(1), it.first[3]), r"\(ndarray\) reached the kernel a second time"),
        (lambda it: [(it.keep(row), it.spoil(), len(row)) for row in [[1]]], r"spoil\(\) changed a list"),
        (lambda it: (it.values.update(gain=2), it.gain), "gain comes from a __getattr__"),
        (lambda it: setattr(it, "lease", None), "<Lease> would have its __del__ run at the wrong moment"),
        (lambda it: (bool(Lease()), print("later")), "<Lease> would have its __del__ run at the wrong moment"),
    ],
)
def test_what_falls_out_of_step_is_an_error(device, function, words):
    with pytest.raises(xc.TransferError, match=words):
        kernel(function)(Holder())


@pytest.mark.parametrize("function", [lambda it: np.fft.fft(it).shape, lambda it: (it * (1 + 0j) * it).shape])
def test_a_floating_point_error_that_is_in_doubt_stops_the_kernel(device, function):
    run = kernel(function)
    with np.errstate(all="raise"):
        assert run(np.arange(4.0)) == (4,)
        with pytest.raises(xc.DeviceError, match="cannot tell whether np.seterr"):
            run(np.full(4, 1e308))


def test_a_change_to_one_of_many_kept_lists_is_an_error(device):
    kept = []

    def keep(row):
        kept.append(row)
        if len(kept) == 500:
            kept[7].append(0)

    @kernel
    def run():
        rows = [[turn] for turn in range(500)]
        for row in rows:
            keep(row)
        return len(rows[7])

    with pytest.raises(xc.TransferError, match="changed a list that the kernel made"):
        run()


def test_what_neither_side_keeps_does_not_fill_the_heap():
    def look(item):
        pass

    @rpc(flags={"async"})
    def look_later(item):
        pass

    @kernel
    def run():
        for turn in range(300):
            ring = [np.zeros(200)]
            ring.append(ring)
            look(ring)
        for turn in range(300):
            look_later(([turn] * 200, np.zeros(200)[1:]))
        return turn

    with xc.Device("riscv32", optimisation="0", heap="256K"):
        assert run() == 299


def test_an_object_with_a_finalizer_is_made_on_the_host(device):
    closed = []

    class Handle:
        @xc.portable
        def __init__(self):
            self.number = 3

        def __del__(self):
            closed.append(self.number)

    assert kernel(lambda: Handle().number)() == 3
    gc.collect()
    assert closed == [3]


def test_views_of_an_array_that_the_kernel_made_stay_views(device):
    @kernel
    def run():
        grid = np.arange(6).reshape(2, 3)
        return grid[:, 1], grid, grid[::-1]

    column, grid, flipped = run()
    column[:] = -1
    assert (grid.tolist(), flipped.tolist()) == ([[0, -1, 2], [3, -1, 5]], [[3, -1, 5], [0, -1, 2]])


def test_a_kernel_of_500_functions(script):
    """They have the names of the glue's intrinsics, and of what it might number."""
    names = [f"{letter}{number}" for letter in "firkv" for number in range(100)]
    methods = "".join(
        f"    @xc.kernel\n    def {name}(self): self.total += self.volts[{index % 2}] * {index}\n"
        for index, name in enumerate(names)
    )
    calls = "".join(f"        self.{name}()\n" for name in names)
    process = script(
        f"import xc\nclass Rig:\n{methods}    @xc.kernel\n    def run(self):\n{calls}"
        "rig = Rig()\nrig.total, rig.volts = 0.0, [0.5, 1.5]\n"
        "with xc.Device('riscv32', optimisation='0'):\n    rig.run()\nprint(rig.total)"
    )
    assert process.communicate(timeout=300) == (f"{sum((0.5, 1.5)[it % 2] * it for it in range(500))}\n", "")


def test_a_returned_array_owns_its_memory_and_is_the_base_of_its_views(device):
    @xc.kernel
    def make():
        whole = np.arange(6.0)
        return whole, whole[1::2]

    whole, odd = make()
    assert whole.base is None and odd.base is whole
    whole[3] = 9.0
    assert odd.tolist() == [1.0, 9.0, 5.0]


def test_exact_ints_lets_any_int_of_a_kernel_grow(device):
    @kernel
    def area(length, width):
        return length * width

    with pytest.raises(OverflowError):
        area(3 << 40, 5 << 40)
    with xc.Device("riscv32", optimisation="0", exact_ints=True):
        assert area(3 << 40, 5 << 40) == 15 << 80
