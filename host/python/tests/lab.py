"""Just enough of ARTIQ's decorators and drivers to test its core without it."""

# Kernels find `delay`, `now_mu` and their kin by name.
# ruff: noqa: F821

import functools
import types

from xc.artiq import Core


def marked(function, /, **info):
    defaults = dict(
        core_name=None, portable=False, function=function, syscall=None, forbidden=False, destination=None, flags=set()
    )
    function.artiq_embedded = types.SimpleNamespace(**defaults | info)
    return function


def kernel(function):
    @functools.wraps(function)
    def on_core(self, *arguments, **keywords):
        return self.core.run(on_core, (self, *arguments), keywords)

    return marked(on_core, core_name="core", function=function)


def syscall(function):
    return marked(function, function=None, syscall=function.__name__)


@syscall
def rtio_init(): ...
@syscall
def rtio_get_counter(): ...
@syscall
def rtio_input_timestamped_data(timeout, channel): ...
@syscall
def dma_erase(name): ...
@syscall
def i2c_start(bus): ...
@syscall
def i2c_write(bus, byte): ...
@syscall
def i2c_read(bus, acknowledges): ...
@syscall
def i2c_switch_select(bus, address, mask): ...
@syscall
def spi_set_config(bus, flags, length, divider, select): ...
@syscall
def rtio_output(target, data): ...
@syscall
def rtio_output_wide(target, data): ...
@syscall
def rtio_input_timestamp(timeout, channel): ...
@syscall
def rtio_input_data(channel): ...
@syscall
def dma_record_start(name): ...
@syscall
def dma_record_stop(duration, distributed): ...
@syscall
def dma_retrieve(name): ...
@syscall
def dma_playback(start, pointer, distributed): ...
@syscall
def cache_get(key): ...
@syscall
def cache_put(key, words): ...
@syscall
def cxp_read32(address): ...


class Line:
    kernel_invariants = {"channel"}

    def __init__(self, channel):
        self.channel = channel

    @kernel
    def pulse(self, duration):
        rtio_output(self.channel << 8, 1)
        delay_mu(duration)
        rtio_output(self.channel << 8, 0)

    @kernel
    def watch(self, duration):
        rtio_output(self.channel << 8 | 2, 1)
        delay_mu(duration)
        rtio_output(self.channel << 8 | 2, 0)

    @kernel
    def stamps(self):
        found = []
        while (stamp := rtio_input_timestamp(now_mu(), self.channel)) >= 0:
            found.append(stamp)
        return found


def local(cls, **arguments):
    return {"type": "local", "class": cls, "arguments": arguments}


DATABASE = {
    "laser <1> & $end": local("TTLOut", channel=1),
    "pmt": local("TTLInOut", channel=2),
    "spi": local("SPIMaster", channel=3),
    "mystery": local("Unknown", channel=4),
    "laser": "laser <1> & $end",
}


class Experiment:
    def __init__(self, **options):
        self.core = Core(types.SimpleNamespace(get_device_db=lambda: DATABASE), **options)
        self.laser, self.pmt = Line(1), Line(2)
