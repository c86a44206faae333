"""Builds the models for what a device database lists."""

from collections.abc import Iterator, Mapping
from typing import Any

from xc.artiq._pins import EdgeCounter, Edges, Pin, Poisson, Ttl
from xc.artiq._rtio import Model, Rtio
from xc.artiq._spi import Ad53xx, Ad9910, Ad9912, Peripheral, SamplerAdc, ShiftRegister, SpiMaster, UrukulStatus

_URUKUL_STATUS, _URUKUL_ATTENUATORS = 1, 2
_SAMPLER_ADC, _SAMPLER_GAINS = 0, 1


class Crate:
    def __init__(self, database: Mapping[str, Any], rtio: Rtio, ref_period: float, coarse_period_mu: int) -> None:
        self._database, self._rtio, self._ref_period = database, rtio, ref_period
        self._pins: dict[str, Pin] = {}
        self._samplers: dict[str, SamplerAdc] = {}
        for name, cls, arguments in self._entries():
            if isinstance(arguments.get("channel"), int):
                rtio.add(name, arguments["channel"], self._channel_model(name, cls, arguments, coarse_period_mu))
        for name, cls, arguments in self._entries():
            self._add_chips(name, cls, arguments)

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
        if cls not in ("TTLOut", "TTLInOut", "EdgeCounter"):
            return None
        # By ARTIQ's convention, `ttl0_counter` counts at the pin of `ttl0`.
        pin = self._pins.setdefault(name.removesuffix("_counter"), Pin(self._rtio, self._ref_period))
        self._pins[name] = pin
        return (
            EdgeCounter(pin, arguments.get("gateware_width", 31)) if cls == "EdgeCounter" else Ttl(pin, cls == "TTLOut")
        )

    def _add_chips(self, name: str, cls: str, arguments: Mapping[str, Any]) -> None:
        if cls == "CPLD" and "spi_device" in arguments:
            self.connect(arguments["spi_device"], _URUKUL_STATUS, UrukulStatus(arguments.get("proto_rev", 9)))
            self.connect(arguments["spi_device"], _URUKUL_ATTENUATORS, ShiftRegister(32))
        elif cls in ("AD9910", "AD9912") and arguments.get("cpld_device") in self._database:
            bus = self.arguments(arguments["cpld_device"]).get("spi_device")
            self.connect(bus, arguments.get("chip_select", 4), Ad9910() if cls == "AD9910" else Ad9912())
        elif cls in ("Zotino", "AD53xx"):
            self.connect(arguments.get("spi_device"), arguments.get("chip_select", 1), Ad53xx())
        elif cls == "Sampler" and arguments.get("cnv_device") in self._database:
            gains = ShiftRegister(16)
            adc = self._samplers[name] = SamplerAdc(gains, 20.0 if arguments.get("hw_rev", "v2.2") < "v2.2" else 20.48)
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
        if self.resolve(name) in self._samplers:
            self._samplers[self.resolve(name)].feed(source)
        elif isinstance(source, Edges | Poisson):
            self.pin(name).signal = source
        else:
            self.pin(name).signal = Poisson(**source) if isinstance(source, Mapping) else Edges(source)
