"""`python -m xc.artiq`, on a lab whose equipment is a listener on this machine. These need ARTIQ."""

import socket
import subprocess
import sys
import textwrap

import pytest

pytest.importorskip("artiq.experiment", reason="ARTIQ is not installed, so rehearsals are not tested")

DATABASE = """
def local(module, cls, **arguments):
    return dict(type="local", module=module, arguments=arguments, **{"class": cls})

device_db = {
    "core": local("artiq.coredevice.core", "Core", host="127.0.0.1", ref_period=1e-9, analyzer_proxy="supply"),
    "core_cache": local("artiq.coredevice.cache", "CoreCache"),
    "led": local("artiq.coredevice.ttl", "TTLOut", channel=3),
    "supply": dict(type="controller", host="127.0.0.1", port=PORT, command="false"),
    "meter": dict(type="controller_aux_target", controller="supply", target_name="meter"),
    "coil": "supply",
    "stage": local("stage", "Stage"),
}
"""
STAGE = """
import socket

class Stage:
    def __init__(self, devices):
        self.connection = socket.socket()
        self.connection.connect(("127.0.0.1", PORT))
"""


@pytest.fixture
def rehearse(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as equipment:
        for name, text in (("device_db.py", DATABASE), ("stage.py", STAGE), ("dataset_db.pyon", '{"volts": 2.5}')):
            (tmp_path / name).write_text(text.replace("PORT", str(equipment.getsockname()[1])))

        def run(text, *arguments):
            (tmp_path / "experiment.py").write_text("from artiq.experiment import *\n" + textwrap.dedent(text))
            command = [sys.executable, "-m", "xc.artiq", "experiment.py", *arguments]
            return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

        yield run
        equipment.setblocking(False)
        with pytest.raises(BlockingIOError):
            equipment.accept()


def test_controllers_record_their_calls_and_nothing_is_kept(rehearse, tmp_path):
    experiment = """
        class Ramp(EnvExperiment):
            def build(self):
                for name in ("core", "led", "coil", "meter", "scheduler"):
                    self.setattr_device(name)
                self.setattr_argument("steps", NumberValue(1))

            def run(self):
                self.volts = self.get_dataset("volts")
                self.set_dataset("volts", [self.meter.read()], persist=True)
                self.append_to_dataset("volts", 1.0)
                self.ramp()

            @kernel
            def ramp(self):
                for step in range(int(self.steps)):
                    self.coil.set(step * self.volts, channel=1)
                while not self.scheduler.check_termination():
                    self.core.break_realtime()
                    self.led.pulse(1 * ms)
                    self.core.wait_until_mu(now_mu())
    """
    options = "steps=2 --answer meter.read=0.5 --calls calls.txt --core trace=events.csv --duration 0.003".split()
    finished = rehearse(experiment, *options)
    assert (finished.returncode, finished.stdout) == (0, "volts: [0.5, 1.0]\n"), finished.stderr
    calls = ["meter.read()", "supply.set(0.0, channel=1)", "supply.set(2.5, channel=1)"]
    assert (tmp_path / "calls.txt").read_text().splitlines() == calls
    assert len((tmp_path / "events.csv").read_text().splitlines()) == 1 + 3 * 2
    assert (tmp_path / "dataset_db.pyon").read_text() == '{"volts": 2.5}'


def test_a_driver_that_connects_is_refused_until_it_has_a_stand_in(rehearse):
    experiment = """
        class Move(EnvExperiment):
            def run(self):
                self.get_device("stage").move(3)
                from vendor.cameras import Camera
                Camera(0).expose(seconds=1)
    """
    refused = rehearse(experiment)
    assert refused.returncode == 1 and "a rehearsal does not connect to ('127.0.0.1'" in refused.stderr
    finished = rehearse(experiment, "--stand-in", "stage", "--stand-in", "vendor")
    calls = ["stage.move(3)", "vendor.cameras.Camera(0)", "vendor.cameras.Camera().expose(seconds=1)"]
    assert (finished.returncode, finished.stderr.splitlines()[-3:]) == (0, calls)


def test_the_startup_kernel_runs_once_for_a_crate_that_lasts(rehearse, tmp_path):
    experiment = """
        class Count(EnvExperiment):
            def build(self):
                self.setattr_device("core")
                self.setattr_device("core_cache")

            @kernel
            def run(self):
                BODY
    """
    startup = textwrap.dedent(experiment).replace("BODY", "self.core_cache.put('runs', [10])")
    (tmp_path / "startup.py").write_text("from artiq.experiment import *\n" + startup)
    counting = experiment.replace("BODY", "runs = self.core_cache.get('runs'); runs[0] += 1; print(runs[0])")
    options = ["--core", "startup_kernel=startup.py", "--core", "state=crate"]
    assert [rehearse(counting, *options).stdout for _ in range(2)] == ["11\n", "12\n"]
