"""Unchanged experiments and drivers. These run only where ARTIQ can be imported."""

import inspect
import itertools
import runpy
import subprocess
import sys
import types
from pathlib import Path

import numpy as np
import pytest
from conftest import examples_in

import xc.artiq
from xc.artiq._installed import artiq_version

pytest.importorskip("artiq.experiment", reason="ARTIQ is not installed, so its own drivers are not tested")

from artiq.coredevice.spi2 import SPI_END, SPI_INPUT  # noqa: E402
from artiq.language.core import TerminationRequested, kernel, kernel_from_string  # noqa: E402
from artiq.language.scan import ExplicitScan, NoScan, RangeScan  # noqa: E402
from artiq.master.worker_db import DeviceManager  # noqa: E402

FOLDER = Path(__file__).with_name("experiments")


@pytest.mark.parametrize("expected", sorted(FOLDER.glob("*.csv")), ids=lambda path: path.stem)
def test_an_experiment_gives_its_events(expected, tmp_path):
    if expected.stem == "ad9910_ramsey" and artiq_version() < 9:
        pytest.skip("the trace is of Urukul's protocol 9, which came with ARTIQ 9")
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


def further_boards(local):
    channels = itertools.count(40)
    entries = {f"spi_{name}": local("spi2", "SPIMaster", channel=next(channels)) for name in ("sync", "mirny", "servo")}
    entries |= {f"{name}_ttl": local("ttl", "TTLOut", channel=next(channels)) for name in ("sync", "mirny")}
    synchronised = dict(sync_delay_seed="eeprom:64", io_update_delay="eeprom:64")
    servo_dds = (
        local("suservo", "SharedDDS", cpld_device="servo_cpld")
        if artiq_version() >= 9
        else local("ad9910", "AD9910", chip_select=3, cpld_device="servo_cpld")
    )
    return entries | {
        "i2c_switch0": local("i2c", "I2CSwitch", address=0xE0),
        "i2c_switch1": local("i2c", "I2CSwitch", address=0xE2),
        "eeprom": local("kasli_i2c", "KasliEEPROM", port="EEM3"),
        "other_eeprom": local("kasli_i2c", "KasliEEPROM", port="EEM10"),
        "sync_cpld": local(
            "urukul", "CPLD", spi_device="spi_sync", io_update_device="sync_ttl", sync_device="clkgen0", refclk=125e6
        ),
        "sync_dds": local("ad9910", "AD9910", chip_select=5, cpld_device="sync_cpld", pll_n=32, **synchronised),
        "mirny": local("mirny", "Mirny", spi_device="spi_mirny"),
        "mirny_ch2": local("adf5356", "ADF5356", cpld_device="mirny", sw_device="mirny_ttl", channel=2),
        "almazny": local(
            *(("almazny", "AlmaznyLegacy") if artiq_version() >= 8 else ("mirny", "Almazny")), host_mirny="mirny"
        ),
        "servo_cpld": local("urukul", "CPLD", spi_device="spi_servo", refclk=100e6),
        "servo_dds": servo_dds,
        "servo_ch0": local("suservo", "Channel", channel=56, servo_device="servo"),
        "servo": local(
            "suservo",
            "SUServo",
            channel=60,
            pgia_device="gains",
            cpld_devices=["servo_cpld"],
            dds_devices=["servo_dds"],
        ),
        "baseband": local("phaser", "Phaser", channel_base=70),
        "upconverter": local("phaser", "Phaser", channel_base=80, trf0={}, miso_delay=2),
        "grabber": local("grabber", "Grabber", channel_base=90),
    }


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
    database |= further_boards(local)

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


class Boards:
    def __init__(self, devices):
        names = "core eeprom other_eeprom sync_cpld sync_dds mirny mirny_ch2 almazny servo servo_ch0 grabber"
        vars(self).update({name: devices.get(name) for name in names.split()})
        self.phasers = np.array([devices.get("baseband"), devices.get("upconverter")])

    @kernel
    def run(self):
        self.eeprom.write_i32(64, 0x0C02 << 16)
        for device in (self.sync_cpld, self.sync_dds, self.mirny, self.mirny_ch2, self.almazny, self.servo):
            self.core.break_realtime()
            device.init()
        for phaser in self.phasers:
            self.core.break_realtime()
            phaser.init()
        self.core.break_realtime()
        self.servo_ch0.set_y_mu(3, -5)
        self.servo.set_config(1)
        level = self.servo_ch0.get_y_mu(3)
        self.core.break_realtime()
        status = self.servo.get_status()
        self.core.break_realtime()
        self.grabber.gate_roi_pulse(0b101, 1e-3)
        counts = [0, 0]
        self.grabber.input_mu(counts)
        self.core.break_realtime()
        return self.sync_dds.tune_io_update_delay(), self.other_eeprom.read_i32(64), level, status, counts


def test_the_other_boards_start_and_read_back(devices):
    boards = Boards(devices)
    boards.core.feed("grabber", [[7, 8, 9]])
    assert boards.run() == (1, -1, -5, 1, [7, 9])
    assert (boards.sync_dds.sync_data.sync_delay_seed, boards.sync_dds.sync_data.io_update_delay) == (12, 2)
    assert not boards.core.problems


class Scans:
    def __init__(self, core):
        self.core, self.scans = core, (RangeScan(1.0, 4.0, 4), ExplicitScan([0.5]), NoScan(0.25, 2))
        self.guarded = kernel_from_string(["self"], "try: self.stop()\nexcept TerminationRequested: return 1\nreturn 0")

    def stop(self):
        raise TerminationRequested

    @kernel
    def run(self):
        total = 0.0
        for scan in self.scans:
            for point in scan:
                total += point
        return total, len(self.scans[0]), self.guarded(self)


def test_scans_and_the_globals_of_a_kernel_from_a_string(devices):
    assert Scans(devices.get("core")).run() == (11.0, 4, 1)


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
