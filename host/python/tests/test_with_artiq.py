"""Unchanged experiments and drivers. These run only where ARTIQ can be imported."""

import inspect
import runpy
import subprocess
import sys
import types
from pathlib import Path

import numpy as np
import pytest
from conftest import examples_in

import xc.artiq

pytest.importorskip("artiq.experiment", reason="ARTIQ is not installed, so its own drivers are not tested")

from artiq.coredevice.spi2 import SPI_END, SPI_INPUT  # noqa: E402
from artiq.language.core import kernel, kernel_from_string  # noqa: E402
from artiq.master.worker_db import DeviceManager  # noqa: E402

FOLDER = Path(__file__).with_name("experiments")


@pytest.mark.parametrize("expected", sorted(FOLDER.glob("*.csv")), ids=lambda path: path.stem)
def test_an_experiment_gives_its_events(expected, tmp_path):
    command = [
        sys.executable,
        "-m",
        "artiq.frontend.artiq_run",
        "--device-db",
        FOLDER / "device_db.py",
        expected.with_suffix(".py"),
    ]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert (tmp_path / "events.csv").read_text() == expected.read_text()


@pytest.fixture
def devices():
    names = runpy.run_path(str(FOLDER / "device_db.py"))
    database, local = names["device_db"], names["local"]
    del database["core"]["arguments"]["trace"]
    database["adc"], database["gains"] = (local("spi2", "SPIMaster", channel=channel) for channel in (30, 31))
    database["convert"] = local("ttl", "TTLOut", channel=32)
    database["sampler"] = local(
        "sampler", "Sampler", spi_adc_device="adc", spi_pgia_device="gains", cnv_device="convert"
    )
    database["slow_spi"] = local("spi2", "NRTSPIMaster")

    def get(name, resolve_alias=False):
        return get(database[name]) if isinstance(database[name], str) else database[name]

    manager = DeviceManager(types.SimpleNamespace(get_device_db=lambda: database, get=get))
    yield manager
    manager.close_devices()


class Holder:
    def __init__(self, devices, *names):
        self.core, self.devices = devices.get("core"), [devices.get(name) for name in names]
        self.adc, self.dds, self.old_dds, self.counter = map(
            devices.get, ("sampler", "urukul0_ch1", "urukul1_ch0", "pmt_counter")
        )

    @kernel
    def run(self):
        for device in self.devices:
            self.core.break_realtime()
            device.init()
        self.core.break_realtime()
        self.dds.set_mu(0x12345678, pow_=5, asf=7)
        self.old_dds.set_mu(np.int64(0x123456789ABC), 3)
        self.dds.set_att(6.5)
        self.adc.set_gain_mu(1, 1)
        volts = [0.0] * 8
        self.adc.sample(volts)
        read = [volts[:2]]
        self.core.break_realtime()
        self.counter.gate_rising(1e-3)
        count = self.counter.fetch_count()
        self.core.break_realtime()
        tuning = self.dds.get_mu()
        self.core.break_realtime()
        return read[0], count, tuning, self.dds.get_att()


def test_plain_init_succeeds_and_models_read_back(devices):
    holder = Holder(devices, "urukul0_cpld", "urukul1_cpld", "urukul0_ch1", "urukul1_ch0", "zotino0", "sampler")
    holder.core.feed("sampler", [[2.5, -0.25]])
    holder.core.feed("pmt_counter", {"rate": 1e5, "seed": 1})
    volts, count, tuning, attenuation = holder.run()
    assert (volts, tuning, attenuation) == (pytest.approx([2.5, -0.25]), (0x12345678, 5, 7), 6.5)
    assert 70 < count < 130 and not holder.core.problems


class Reader:
    def __init__(self, devices):
        self.core, self.spi = devices.get("core"), devices.get("spi0")

    @kernel
    def run(self):
        self.core.reset()
        self.spi.set_config_mu(SPI_INPUT | SPI_END, 16, 4, 1)
        self.spi.write(0)
        return self.spi.read()


def test_the_manuals_examples(devices):
    _, *examples = examples_in("artiq.md")
    exec("\n".join(examples), {"core": devices.get("core"), "xc": xc})
    assert Reader(devices).run() == 0x0190


EXAMPLES = {"int": "1", "bool": "True", "float": "0.5"}
# For the parameters that have no annotation.
FLOATS = {"frequency", "amplitude", "phase", "turns", "att", "duration", "voltage", "freq", "f", "ftw_per_hz", "gain_v"}
SPECIAL = {
    "name": "'a'",
    "key": "'a'",
    "handle": "(1, int64(2), 3, False)",
    "voltages": "[0.5]",
    "channels": "[1]",
    "values": "[1]",
}


def example(method, parameter):
    kind, name = getattr(parameter.annotation, "name", None), parameter.name
    if kind == "list":
        return f"[{EXAMPLES[parameter.annotation['elt'].name]}]"
    if kind in EXAMPLES:
        return EXAMPLES[kind]
    is_list = (
        (name in ("data", "value") and method.startswith(("sample", "put", "set_group", "write_group")))
        or method.endswith("group_to_mu")
        or (method == "set_group" and name == "voltage")
    )
    is_float = (
        (name in FLOATS and not method.endswith("_mu"))
        or name in ("voltage", "turns")
        or method == "sample"
        or (name == "att" and method == "att_to_mu")
    )
    return SPECIAL.get(name) or ("[{}]" if is_list else "{}").format("0.5" if is_float else "1")


DRIVERS = """
    ttl0 ttl2 clkgen0 spi0 slow_spi urukul0_cpld urukul1_cpld urukul0_ch0 urukul1_ch0 zotino0 fastino0 sampler
    ttl0_counter core_dma core_cache
"""


@pytest.mark.parametrize("name", DRIVERS.split())
def test_every_method_of_a_driver_compiles(devices, name):
    device, lines = devices.get(name), []
    for method, function in inspect.getmembers(type(device), inspect.isfunction):
        info = getattr(function, "artiq_embedded", None)
        if info and (info.core_name or info.portable):
            needed = [it for it in list(inspect.signature(function).parameters.values())[1:] if it.default is it.empty]
            lines.append(
                f"if choice == {len(lines)}: device.{method}({', '.join(example(method, it) for it in needed)})"
            )
    assert lines
    devices.get("core").run(kernel_from_string(["device", "choice"], "\n".join(lines)), (device, -1), {})
