# test: failed allocations
"""Composes sensor drivers from calibration, averaging and alarm mixins over interchangeable buses."""

from typing import ClassVar, Protocol


class Bus(Protocol):
    def read(self, register: int, count: int) -> bytes: ...


class RecordedBus:
    def __init__(self, capture: str) -> None:
        self.data = bytes.fromhex(capture)

    def read(self, register: int, count: int) -> bytes:
        chunk, self.data = self.data[:count], self.data[count:]
        if len(chunk) < count:
            raise EOFError(f"register {register:#04x}: capture exhausted")
        return chunk


class RampBus:
    def __init__(self, start: int, step: int) -> None:
        self.value, self.step = start, step

    def read(self, register: int, count: int) -> bytes:
        self.value += self.step
        return self.value.to_bytes(count, "big", signed=True)


class Sensor:
    unit: ClassVar[str] = "counts"
    lsb: ClassVar[float] = 1.0
    width: ClassVar[int] = 2
    registry: ClassVar[list["Sensor"]] = []

    def __init__(self, bus: Bus, name: str) -> None:
        self.bus = bus
        self.name = name
        Sensor.registry.append(self)

    def measure(self) -> float:
        return int.from_bytes(self.bus.read(0x05, self.width), "big", signed=True) * self.lsb

    def pipeline(self) -> list[str]:
        return ["raw"]

    def __str__(self) -> str:
        return f"{self.__class__.__name__}({self.name}: {' > '.join(self.pipeline())})"


class Calibrated(Sensor):
    gain = 1.0
    offset = 0.0

    def measure(self) -> float:
        return super().measure() * self.gain + self.offset

    def pipeline(self) -> list[str]:
        return [*super().pipeline(), "cal"]


class Averaged(Sensor):
    samples = 2

    def measure(self) -> float:
        total = 0.0
        for _ in range(self.samples):
            total += super().measure()
        return total / self.samples

    def pipeline(self) -> list[str]:
        return super().pipeline() + [f"avg{self.samples}"]


class AlarmMixin:
    limits = (0.0, 100.0)

    def verdict(self, value: float) -> str:
        low, high = self.limits
        return "ok" if low <= value <= high else "ALARM"


class Thermometer(AlarmMixin, Calibrated, Averaged):
    unit, lsb = "°C", 1 / 128
    limits = (-5.0, 30.0)


class Barometer(Averaged, Calibrated):
    unit, lsb, width, samples = "hPa", 1 / 4096, 3, 4


inside = Thermometer(RecordedBus("0c80 0c90 0f40 0fc0 fb00 fb20"), "inside")
inside.offset = -0.25
Thermometer(RampBus(-900, 170), name="outside")
Barometer(RampBus(4_150_000, -333), "roof").gain = 1.0005
Sensor(RecordedBus("7fff 8000"), "spare")

for sensor in Sensor.registry:
    print(sensor, isinstance(sensor, Calibrated))
    try:
        for _ in range(4):
            value = sensor.measure()
            print("  ", value, sensor.unit, sensor.verdict(value) if isinstance(sensor, AlarmMixin) else "n/a")
    except EOFError as e:
        print("  ", e)
print(Thermometer.offset, inside.offset, Barometer.samples, Thermometer.samples)
