# test: every processor, failed allocations
"""Applies the same limit, slew and peak routines to integer codes and to voltages."""

from typing import Callable, Generic, TypeVar

Number = TypeVar("Number", int, float)
A = TypeVar("A")
B = TypeVar("B")


def clamp(x: Number, low: Number, high: Number) -> Number:
    return low if x < low else high if x > high else x


def peak_to_peak(samples: list[Number]) -> Number:
    return max(samples) - min(samples)


def convert(samples: list[A], f: Callable[[A], B]) -> list[B]:
    return [f(s) for s in samples]


def swap(pair: tuple[A, B]) -> tuple[B, A]:
    return pair[1], pair[0]


class SlewLimiter(Generic[Number]):
    def __init__(self, start: Number, step: Number) -> None:
        self.value: Number = start
        self.step: Number = step

    def follow(self, target: Number) -> Number:
        self.value += clamp(target - self.value, -self.step, self.step)
        return self.value


class Latch:
    def __init__(self, initial):
        self.value = initial
        self.changes = 0

    def store(self, value):
        if value != self.value:
            self.changes += 1
        old, self.value = self.value, value
        return old


codes = [120, 4000, 5000, 5000, -30, 2048, 2048]
volts = convert(codes, lambda c: c * 3.3 / 4096)
labels = convert(volts, lambda v: "high" if v > 2.0 else "low")

dac = SlewLimiter(0, 1500)
piezo = SlewLimiter(0.0, 0.75)
last_code, last_label, last_flag = Latch(0), Latch("low"), Latch(False)

for code, volt, label in zip(codes, volts, labels):
    print(dac.follow(clamp(code, 0, 4095)), f"{piezo.follow(clamp(volt, 0.0, 3.3)):.4f}", end=" ")
    print(last_code.store(code), last_label.store(label), last_flag.store(code > 4095))

print(peak_to_peak(codes), f"{peak_to_peak(volts):.4f}", peak_to_peak(convert(labels, len)))
print(last_code.changes, last_label.changes, last_flag.changes)
name, number = swap((3, "piezo"))
flag, level = swap((volts[0], True))
print(name, number, flag, f"{level:.5f}")
