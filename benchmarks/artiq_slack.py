"""Counts the instructions for each event in loops of ARTIQ's drivers, from its compiler and from xc, on the stand-in.

It needs ARTIQ 8 or 9 with its compiler's tools, unicorn and pyelftools. Each loop runs at two lengths, so that starting
and ending cancel. The firmware's instructions are not counted. ARTIQ's code has it do some arithmetic, which xc's does
itself, and the last column counts those calls.
"""

import argparse
import runpy
import sys
import types
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1] / "host" / "python"
sys.path.insert(0, str(PACKAGE))

import artiq  # noqa: E402
from artiq.experiment import MHz, delay, kernel, us  # noqa: E402
from artiq.master.worker_db import DeviceManager  # noqa: E402

from xc.artiq.kasli.stand_in import StandIn  # noqa: E402

SHORT, LONG = 20, 120


class Loops:
    def __init__(self, devices):
        self.core, self.ttl, self.dds = map(devices.get, ("core", "ttl2", "urukul0_ch0"))
        self.zotino, self.sampler = map(devices.get, ("zotino0", "sampler"))

    @kernel
    def ttl_pulse(self, counts):
        self.core.reset()
        for _ in range(counts[0]):
            self.ttl.pulse(2 * us)
            delay(2 * us)

    @kernel
    def ad9910_set(self, counts):
        self.core.reset()
        for step in range(counts[0]):
            self.dds.set(80 * MHz + step * 1e3, phase=step / 128, amplitude=0.5)
            delay(200 * us)

    @kernel
    def zotino_set_dac(self, counts):
        self.core.reset()
        volts, channels = [0.0, 1.0, 2.0, 3.0], [0, 5, 9, 31]
        for step in range(counts[0]):
            volts[0] = step / 64
            delay(300 * us)
            self.zotino.set_dac(volts, channels)

    @kernel
    def sampler_sample(self, counts):
        self.core.reset()
        self.sampler.init()
        volts = [0.0] * 8
        for _ in range(counts[0]):
            delay(300 * us)
            self.sampler.sample(volts)
        return volts[0]


def database(module, target):
    names = runpy.run_path(str(PACKAGE / "tests" / "experiments" / "device_db.py"))
    entries, local = names["device_db"], names["local"]
    entries["core"] |= {"module": module, "arguments": {"host": StandIn.host, "ref_period": 1e-9, "target": target}}
    entries["adc"], entries["gains"] = (local("spi2", "SPIMaster", channel=channel) for channel in (30, 31))
    entries["convert"] = local("ttl", "TTLOut", channel=32)
    entries["sampler"] = local(
        "sampler", "Sampler", spi_adc_device="adc", spi_pgia_device="gains", cnv_device="convert"
    )
    return entries


def measure(module, target, loop):
    """The instructions and the calls of the firmware's arithmetic, for each output event."""
    entries = database(module, target)
    devices = DeviceManager(types.SimpleNamespace(get=lambda name, **_: entries[name], get_device_db=lambda: entries))
    totals = []
    for count in (SHORT, LONG):
        with StandIn(entries, artiq.__version__, target) as stand_in:
            devices.get("core").comm.port = stand_in.port
            # In a list, so that ARTIQ's compiler cannot unroll the loop by its length.
            getattr(Loops(devices), loop)([count])
            devices.close_devices()
        arithmetic = sum(
            calls for name, calls in stand_in.lasting.calls.items() if not name.startswith(("rtio", "rpc"))
        )
        totals.append((stand_in.lasting.instructions, arithmetic, len(stand_in.rtio.events)))
    instructions, arithmetic, events = (long - short for short, long in zip(*totals))
    return instructions / events, arithmetic / events


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", choices=("rv32g", "rv32ima"), default="rv32g")
    target = parser.parse_args().target
    print("| Loop | xc | ARTIQ | ARTIQ's calls of arithmetic |\n|---|--:|--:|--:|")
    for loop in ("ttl_pulse", "ad9910_set", "zotino_set_dac", "sampler_sample"):
        (ours, _), (theirs, calls) = (
            measure(module, target, loop) for module in ("xc.artiq.kasli", "artiq.coredevice.core")
        )
        print(f"| `{loop.replace('_', '.', 1)}` | {ours:.1f} | {theirs:.1f} | {calls:.1f} |")


if __name__ == "__main__":
    main()
