"""`PWM`."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.intrinsics import ABSENT, Const, i32, inline

from machine._common import OUT, mask_interrupts, require, restore_interrupts
from machine._drivers import driver, gpio, optional
from machine._levels import set_mode
from machine._pin import pin_number

FULL = 65535
BILLION = 1_000_000_000
UNSET = -1


@inline
def pwm() -> Any:
    return driver("pwm", "PWM")


class PWM:
    def __init__(
        self,
        dest: Const,
        freq: Any = None,
        duty: Any = None,
        *,
        duty_u16: Any = None,
        duty_ns: Any = None,
        invert: Any = None,
    ) -> None:
        pin = pin_number(dest)
        require(pwm().output(pin, 0) >= 0, "the pin has no PWM output")
        if optional(pwm(), "start") is not None:
            pwm().start()
        self._wave = wave_on(pin)
        self._wave.begin()
        PWM.init(self, freq, duty, duty_u16=duty_u16, duty_ns=duty_ns, invert=invert)

    def init(
        self, freq: Any = None, duty: Any = None, *, duty_u16: Any = None, duty_ns: Any = None, invert: Any = None
    ) -> None:
        """What is left out stays as it was."""
        wave = self._wave
        if invert is not None:
            wave._is_inverted = bool(invert)
        if duty is not None:
            wave.ask(from_ten_bits(duty), False)
        if duty_u16 is not None:
            wave.ask(to_index(duty_u16), False)
        if duty_ns is not None:
            wave.ask(to_index(duty_ns), True)
        if freq is not None:
            wave.tune(to_index(freq))
        wave.apply()

    def deinit(self) -> None:
        """A later setting starts it again."""
        self._wave.end()

    def freq(self, hertz: Any = ABSENT, /) -> Any:
        wave = self._wave
        if hertz is ABSENT:
            return (wave._rate + wave._steps // 2) // wave._steps if wave._steps else 0
        PWM.init(self, hertz)
        return None

    def duty_u16(self, share: Any = ABSENT, /) -> Any:
        wave = self._wave
        if share is ABSENT:
            return (wave.high_steps() * FULL + wave._steps // 2) // wave._steps if wave._steps else 0
        PWM.init(self, duty_u16=share)
        return None

    def duty_ns(self, nanoseconds: Any = ABSENT, /) -> Any:
        wave = self._wave
        if nanoseconds is ABSENT:
            return (wave.high_steps() * BILLION + wave._rate // 2) // wave._rate if wave._steps else 0
        PWM.init(self, duty_ns=nanoseconds)
        return None

    def duty(self, share: Any = ABSENT, /) -> Any:
        """Out of 1023, as on MicroPython's ESP ports."""
        if share is ABSENT:
            return (PWM.duty_u16(self) * 1023 + FULL // 2) // FULL
        PWM.init(self, duty=share)
        return None

    def __repr__(self) -> str:
        return f"PWM(Pin({self._wave._pin}), freq={PWM.freq(self)}, duty_u16={PWM.duty_u16(self)})"


def from_ten_bits(share: Any) -> int:
    return (min(to_index(share), 1023) * FULL + 511) // 1023


class Wave:
    """What one pin puts out. It runs once it has both a frequency and a duty."""

    _pin: i32
    # 8 * unit + channel, or UNSET.
    _output: i32
    # Its unit's, or the last that it had. The steps are in a period, and the rate is of steps.
    _frequency: i32
    _steps: i32

    def __init__(self, pin: int, following: Any) -> None:
        self._pin = pin
        self._output = self._duty = UNSET
        self._frequency = self._steps = self._rate = 0
        self._is_timed = self._is_inverted = self._is_connected = False
        self._following = following

    def begin(self) -> None:
        """For a new `PWM`, by when the pin may have had another use."""
        self._duty, self._is_inverted, self._is_connected = UNSET, False, False
        if optional(pwm(), "USUAL_FREQUENCY", 0):
            self.ask(32768, False)

    def _join_unit(self) -> None:
        """Where the pin leaves no choice, it has whatever frequency its unit has or is given."""
        if pwm().output(self._pin, 1) < 0:
            self._output = pwm().output(self._pin, 0)
            other = neighbour(self, self._output >> 3)
            if other is not None:
                self._frequency, self._steps, self._rate = other._frequency, other._steps, other._rate

    def ask(self, duty: int, is_timed: bool) -> None:
        require(duty >= 0, "a duty cannot be negative")
        self._duty, self._is_timed = min(duty, BILLION if is_timed else FULL), is_timed

    def tune(self, frequency: int) -> None:
        require(0 < frequency < BILLION, "the chip's PWM cannot make that frequency")
        output = self._best_output(frequency)
        steps, rate = pwm().set_frequency(output >> 3, frequency)
        require(steps > 0, "the chip's PWM cannot make that frequency")
        if output != self._output:
            self.end()
        self._output = output
        wave = waves
        while wave is not None:
            if wave._output >> 3 == output >> 3:
                wave._frequency, wave._steps, wave._rate = frequency, steps, rate
                wave.drive()
            wave = wave._following

    def _best_output(self, frequency: int) -> int:
        """One that changes no other pin's frequency, if there is any."""
        if pwm().output(self._pin, 1) < 0:
            return pwm().output(self._pin, 0)
        if self._output != UNSET and (neighbour(self, self._output >> 3) is None or frequency == self._frequency):
            return self._output
        best, choice = self._output, 0
        while (output := pwm().output(self._pin, choice)) >= 0:
            other = neighbour(self, output >> 3)
            if other is not None and other._frequency == frequency and not is_taken(output):
                return output
            if other is None and best == self._output:
                best = output
            choice += 1
        require(best != UNSET, "each PWM unit that reaches this pin is full, or has another frequency")
        return best

    def disturbs_another(self, frequency: int) -> bool:
        other = neighbour(self, self._best_output(frequency) >> 3)
        return other is not None and other._frequency != frequency

    def apply(self) -> None:
        if not self._is_connected:
            self._join_unit()
        frequency = self._frequency or optional(pwm(), "USUAL_FREQUENCY", 0)
        if frequency and self._duty != UNSET:
            if self._is_connected:
                self.drive()
            else:
                self.tune(frequency)

    def drive(self) -> None:
        if self._duty == UNSET:
            return
        unit, channel, steps = self._output >> 3, self._output & 7, self.high_steps()
        # A register may hold the duties of several channels.
        state = mask_interrupts()
        pwm().set_duty(unit, channel, steps, self._is_inverted)
        restore_interrupts(state)
        if not self._is_connected:
            pwm().connect(unit, channel, self._pin)
            self._is_connected = True

    def high_steps(self) -> int:
        if self._duty == UNSET:
            return 0
        if self._is_timed:
            return min((self._duty * self._rate + BILLION // 2) // BILLION, self._steps)
        return (self._duty * self._steps + FULL // 2) // FULL

    def end(self) -> None:
        unit = self._output >> 3
        if self._is_connected:
            pwm().disconnect(unit, self._output & 7, self._pin)
            gpio().prepare(self._pin)
            set_mode(self._pin, OUT, self._is_inverted)
        if self._output != UNSET and self._steps and neighbour(self, unit) is None:
            pwm().stop(unit)
        self._output, self._is_connected = UNSET, False


# One for each pin that has had a `PWM`.
waves: Any = None


def wave_on(pin: int) -> Wave:
    global waves
    wave = waves
    while wave is not None and wave._pin != pin:
        wave = wave._following
    if wave is None:
        waves = wave = Wave(pin, waves)
    return wave


def neighbour(one: Wave, unit: int) -> Any:
    """Another wave that has given that unit a frequency."""
    wave = waves
    while wave is not None and (wave is one or wave._output >> 3 != unit or wave._steps == 0):
        wave = wave._following
    return wave


def is_taken(output: int) -> bool:
    wave = waves
    while wave is not None and wave._output != output:
        wave = wave._following
    return wave is not None
