"""The core and the comparison, with ARTIQ's own compiler as the oracle. These need ARTIQ 8 or 9, and its tools."""

import runpy
import shutil
import subprocess
import sys
import textwrap
import types
from pathlib import Path

import pytest

from xc.artiq._installed import artiq_version
from xc.artiq.kasli.stand_in import StandIn

artiq = pytest.importorskip("artiq", reason="ARTIQ is not installed, so its compiler is not compared")
if artiq_version() < 8 or not shutil.which("ld.lld"):
    pytest.skip("it needs ARTIQ 8 or 9, and ld.lld", allow_module_level=True)

from artiq.coredevice.comm_kernel import LoadError  # noqa: E402
from artiq.language.core import kernel, subkernel  # noqa: E402
from artiq.master.worker_db import DeviceManager  # noqa: E402

FOLDER = Path(__file__).with_name("experiments")


def compare(experiment, *options, folder):
    command = [sys.executable, "-m", "xc.artiq.kasli", experiment, "--device-db", FOLDER / "device_db.py", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("target", ["rv32g", "rv32ima"])
@pytest.mark.parametrize("expected", sorted(FOLDER.glob("*.csv")), ids=lambda path: path.stem)
def test_both_compilers_give_an_experiments_events(expected, target, tmp_path):
    if expected.stem == "ad9910_ramsey" and artiq_version() < 9:
        pytest.skip("the trace is of Urukul's protocol 9, which came with ARTIQ 9")
    finished = compare(expected.with_suffix(".py"), "--core", f"target={target}", folder=tmp_path)
    assert finished.stdout.startswith(f"events: the same ({len(expected.read_text().splitlines()) - 1})\n")
    assert finished.returncode == 0 and "least slack: ARTIQ" in finished.stdout


def test_a_difference_is_shown(tmp_path):
    # ARTIQ's own `range` leaves out the last number here.
    experiment = """
        from artiq.experiment import *

        class Steps(EnvExperiment):
            def build(self):
                self.setattr_device("core")
                self.setattr_device("probe")

            @kernel
            def run(self):
                self.core.reset()
                for step in range(0, 5, 2):
                    self.probe.pulse(1 * us)
                    delay(1 * us)
                    self.set_dataset("last", step)
                    print(step)
    """
    (tmp_path / "steps.py").write_text(textwrap.dedent(experiment))
    finished = compare("steps.py", folder=tmp_path)
    assert finished.returncode == 1
    for line in ("event 5: ARTIQ nothing; xc 0x1 to ttl4", "last: ARTIQ 2; xc 4", "line 3: ARTIQ nothing; xc 4"):
        assert line in finished.stdout


class Satellite:
    def __init__(self, core):
        self.core, self.level = core, 1

    @subkernel(destination=1)
    def far(self):
        pass

    @kernel
    def call_far(self):
        self.far()

    @kernel
    def near(self, step):
        self.level += step

    @kernel
    def grow(self):
        return [self.level for _ in range(2)] + [len({1: 2})]


@pytest.fixture
def crate():
    database = runpy.run_path(str(FOLDER / "device_db.py"))["device_db"]
    arguments = {"host": StandIn.host, "ref_period": 1e-9, "satellite_cpu_targets": {1: "rv32g"}}
    database["core"] |= {"module": "xc.artiq.kasli", "arguments": arguments}
    devices = DeviceManager(types.SimpleNamespace(get=lambda name, **_: database[name], get_device_db=lambda: database))
    with StandIn(database, artiq.__version__) as stand_in:
        devices.get("core").comm.port = stand_in.port
        yield Satellite(devices.get("core"))
        devices.close_devices()


def test_subkernels_go_to_artiqs_compiler_and_the_rest_to_xc(crate):
    assert crate.grow() == [1, 1, 1]
    # It has got as far as uploading one, which the stand-in has no satellite for.
    with pytest.raises(LoadError, match="No DRTIO"):
        crate.call_far()
    crate.near(2)
    crate.core.comm.close()
    assert crate.core.precompile(crate.grow)() == [3, 3, 1]


def test_what_is_compiled_for_the_flash_is_artiqs_own(crate):
    """As `artiq_compile` and then `artiq_run` do for a startup or an idle kernel."""
    objects, library, symbolize, demangle, _ = crate.core.compile(Satellite.near, [crate, 5], {})
    assert b"xc_" not in library
    crate.core.comm.load(library)
    crate.core.comm.run()
    crate.core.comm.serve(objects, symbolize, demangle)
    assert crate.grow() == [6, 6, 1]
