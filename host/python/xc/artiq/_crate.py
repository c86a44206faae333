"""Builds the models for what a device database lists."""

import collections
import pkgutil
from collections.abc import Iterator, Mapping
from typing import Any

from xc.artiq._grabber import Grabber
from xc.artiq._i2c import EEPROM_ADDRESS, Eeprom, Expander, I2cBus
from xc.artiq._installed import artiq_version
from xc.artiq._phaser import Phaser
from xc.artiq._pins import EdgeCounter, Edges, Pin, Poisson, Setting, Ttl
from xc.artiq._rtio import Model, Rtio
from xc.artiq._spi import Ad53xx, Ad9910, Ad9912, Mirny, Peripheral, SamplerAdc, ShiftRegister, SpiMaster, UrukulStatus
from xc.artiq._suservo import SuServo

_URUKUL_STATUS, _URUKUL_ATTENUATORS, _URUKUL_ALL_CHANNELS, _URUKUL_FIRST_CHANNEL = 1, 2, 3, 4
_MIRNY = 1
_SAMPLER_ADC, _SAMPLER_GAINS = 0, 1


class Crate:
    def __init__(self, database: Mapping[str, Any], rtio: Rtio, ref_period: float, coarse_period_mu: int) -> None:
        self._database, self._rtio, self._ref_period = database, rtio, ref_period
        self._pins: dict[str, Pin] = {}
        self._fed: dict[str, SamplerAdc | Grabber] = {}
        self._urukuls: dict[str, UrukulStatus] = {}
        self.i2c_buses: dict[int, I2cBus] = collections.defaultdict(I2cBus)
        for name, cls, arguments in self._entries():
            if has_channel(arguments):
                rtio.add(name, arguments["channel"], self._channel_model(name, cls, arguments, coarse_period_mu))
            elif isinstance(arguments.get("channel_base"), int):
                self._add_channels(name, cls, arguments)
        for name, cls, arguments in self._entries():
            self._add_chips(name, cls, arguments)
            self._add_i2c_chip(cls, arguments)

    def lasting_parts(self) -> Iterator[tuple[str, Any]]:
        """Everything that has `lasting` attributes, under a name that is the same from run to run."""
        for channel, model in self._rtio.models.items():
            yield f"channel {channel}", model
            if isinstance(model, SpiMaster):
                yield from ((f"channel {channel}, chip {select}", chip) for select, chip in model.peripherals.items())
        yield from ((f"pin {name}", pin) for name, pin in self._pins.items())
        for number, bus in self.i2c_buses.items():
            yield from ((f"I2C bus {number}, chip {place}", chip) for place, chip in bus.chips.items())

    def _entries(self) -> Iterator[tuple[str, str, Mapping[str, Any]]]:
        for name, entry in self._database.items():
            if isinstance(entry, Mapping) and entry.get("type") == "local":
                yield name, entry.get("class", ""), entry.get("arguments", {})

    def resolve(self, name: str) -> str:
        for _ in self._database:
            name = self._database[name] if isinstance(self._database.get(name), str) else name
        if not isinstance(self._database.get(name), Mapping):
            raise KeyError(f"the device database has no device '{name}'")
        return name

    def arguments(self, name: str) -> Mapping[str, Any]:
        arguments: Mapping[str, Any] = self._database[self.resolve(name)].get("arguments", {})
        return arguments

    def _channel_model(self, name: str, cls: str, arguments: Mapping[str, Any], coarse_period_mu: int) -> Model | None:
        if cls == "SPIMaster":
            return SpiMaster(coarse_period_mu)
        if cls == "SUServo":
            return SuServo(len(arguments.get("cpld_devices", "01")), coarse_period_mu)
        if cls == "TTLClockGen" or "servo_device" in arguments:
            return Setting()
        if cls not in ("TTLOut", "TTLInOut", "EdgeCounter"):
            return None
        # By ARTIQ's convention, `ttl0_counter` counts at the pin of `ttl0`.
        pin = self._pins.setdefault(name.removesuffix("_counter"), Pin(self._rtio, self._ref_period))
        self._pins[name] = pin
        return (
            EdgeCounter(pin, arguments.get("gateware_width", 31)) if cls == "EdgeCounter" else Ttl(pin, cls == "TTLOut")
        )

    def _add_channels(self, name: str, cls: str, arguments: Mapping[str, Any]) -> None:
        base = arguments["channel_base"]
        if cls == "Grabber":
            grabber = self._fed[name] = Grabber(arguments.get("res_width", 12), arguments.get("count_shift", 0))
            self._rtio.add(f"{name}_regions", base, Setting())
            self._rtio.add(name, base + 1, grabber)
        elif cls == "Phaser":
            phaser = Phaser(arguments)
            self._rtio.add(name, base, phaser)
            for offset, (suffix, model) in enumerate(phaser.further_channels(), 1):
                self._rtio.add(f"{name}_{suffix}", base + offset, model)

    def _add_i2c_chip(self, cls: str, arguments: Mapping[str, Any]) -> None:
        number = arguments.get("busno", 0)
        if cls in ("I2CSwitch", "PCA9548"):
            self.i2c_buses[number].switches[arguments.get("address", 0xE8) >> 1] = Expander(0)
        elif cls == "KasliEEPROM":
            self.i2c_buses[number].chips[arguments.get("port"), arguments.get("address", EEPROM_ADDRESS)] = Eeprom()
        elif cls in ("PCF8574A", "TCA6424A"):
            address = arguments.get("address", 0x7C if cls == "PCF8574A" else 0x44)
            self.i2c_buses[number].chips[None, address] = Expander()

    def _urukul(self, name: str) -> UrukulStatus:
        # Before ARTIQ 9 the driver takes no revision, and demands 8.
        revision = self.arguments(name).get("proto_rev", 9 if artiq_version() >= 9 else 8)
        return self._urukuls.setdefault(self.resolve(name), UrukulStatus(revision))

    def _add_synthesiser(self, cpld: str, select: int, chip: Ad9910 | Ad9912) -> None:
        self.connect(self.arguments(cpld).get("spi_device"), select, chip)
        if isinstance(chip, Ad9910):
            channels = range(4) if select == _URUKUL_ALL_CHANNELS else [(select - _URUKUL_FIRST_CHANNEL) % 4]
            self._urukul(cpld).synthesisers.update(dict.fromkeys(channels, chip))
            update = self.arguments(cpld).get("io_update_device", "")
            if update in self._database and self.resolve(update) in self._pins:
                self.pin(update).listen(Model(), 0, lambda time, level: chip.update(time) if level else None)

    def _add_chips(self, name: str, cls: str, arguments: Mapping[str, Any]) -> None:
        if cls == "CPLD" and "spi_device" in arguments:
            self.connect(arguments["spi_device"], _URUKUL_STATUS, self._urukul(name))
            self.connect(arguments["spi_device"], _URUKUL_ATTENUATORS, ShiftRegister(32))
        elif cls in ("AD9910", "AD9912", "SharedDDS") and arguments.get("cpld_device") in self._database:
            select = arguments.get("chip_select", _URUKUL_ALL_CHANNELS)
            self._add_synthesiser(arguments["cpld_device"], select, Ad9912() if cls == "AD9912" else Ad9910())
        elif cls == "Mirny":
            self.connect(arguments.get("spi_device"), _MIRNY, Mirny())
        elif cls in ("Zotino", "AD53xx"):
            self.connect(arguments.get("spi_device"), arguments.get("chip_select", 1), Ad53xx())
        elif cls == "Sampler" and arguments.get("cnv_device") in self._database:
            gains = ShiftRegister(16)
            revision = arguments.get("hw_rev", "v2.2" if artiq_version() >= 8 else "v2.1")
            adc = self._fed[name] = SamplerAdc(gains, 20.0 if revision < "v2.2" else 20.48)
            self.connect(arguments.get("spi_pgia_device"), _SAMPLER_GAINS, gains)
            self.connect(arguments.get("spi_adc_device"), _SAMPLER_ADC, adc)
            self.pin(arguments["cnv_device"]).listen(
                Model(), 0, lambda time, level: adc.convert(time) if level else None
            )

    def connect(self, bus: str | None, select: int, peripheral: Peripheral) -> bool:
        """Gives whether there is such a bus."""
        master = (
            self._rtio.models.get(self.arguments(bus).get("channel", -1)) if bus and bus in self._database else None
        )
        if isinstance(master, SpiMaster):
            master.peripherals[select] = peripheral
        return isinstance(master, SpiMaster)

    def pin(self, name: str) -> Pin:
        if self.resolve(name) not in self._pins:
            raise ValueError(f"'{name}' is not a TTL or an edge counter")
        return self._pins[self.resolve(name)]

    def feed(self, name: str, source: Any) -> None:
        if self.resolve(name) in self._fed:
            self._fed[self.resolve(name)].feed(source)
        elif isinstance(source, Edges | Poisson):
            self.pin(name).signal = source
        else:
            self.pin(name).signal = Poisson(**source) if isinstance(source, Mapping) else Edges(source)

    def wire(self, output: str, input: str) -> None:
        self.pin(output).wired_to.append(self.pin(input))

    def add_model(self, device: str, model: Model | Peripheral, chip_select: int = 1) -> None:
        channel = self.arguments(device).get("channel")
        if isinstance(model, Model) and channel is not None:
            self._rtio.add(self.resolve(device), channel, model)
        elif not (isinstance(model, Peripheral) and self.connect(device, chip_select, model)):
            raise ValueError(f"'{device}' cannot take this: a Model needs a channel, and a Peripheral an SPIMaster")

    def equip(self, inputs: Mapping[str, Any], wires: Mapping[str, str], models: Mapping[str, Any]) -> None:
        """As a core's arguments of these names say."""
        for name, source in inputs.items():
            self.feed(name, source)
        for output, input in wires.items():
            self.wire(output, input)
        for name, model in models.items():
            self.add_model(name, pkgutil.resolve_name(model)() if isinstance(model, str) else model)


def has_channel(arguments: Mapping[str, Any]) -> bool:
    """Of RTIO. That of a Mirny's or an Almazny's output is only its number on the board."""
    return isinstance(arguments.get("channel"), int) and not arguments.keys() & {"cpld_device", "host_mirny"}
