"""What no emulator models of the FE310, against SiFive's manual and freedom-metal."""

import pytest
from bench import Bench, Reset, Wire, check_i2c, reset

RING, CRYSTAL, PLL = 0x1000_8000, 0x1000_8004, 0x1000_8008
SELECTED, FROM_CRYSTAL, BYPASSED = 1 << 16, 1 << 17, 1 << 18
WATCHDOG_KEY, PMU_KEY, KEY = 0x1000_001C, 0x1000_014C, 0x51F15E


def started(working=(RING, CRYSTAL, PLL), **target):
    # The boot loader may leave the core on the PLL.
    bench = Bench("fe310", {PLL: SELECTED | FROM_CRYSTAL | 0x5F1}, **target)
    bench.readers = {at: lambda at=at: bench.registers.get(at, 0) | 1 << 31 for at in working}
    bench.port.start_up()
    return bench


@pytest.mark.parametrize("megahertz", [0, *range(48, 321, 8)])
def test_the_pll_keeps_within_its_limits(megahertz):
    bench = started(frequency=megahertz * 10**6)
    word = bench.registers[PLL]
    reference = 16 / ((word & 7) + 1)
    oscillator = reference * 2 * ((word >> 4 & 63) + 1)
    output = oscillator / (1 << (word >> 10 & 3))
    assert 6 <= reference <= 12 and 384 <= oscillator <= 768 and word >> 10 & 3
    assert output == (megahertz or 320) == bench.port.system.frequency() / 10**6
    assert word & (SELECTED | FROM_CRYSTAL | BYPASSED) == SELECTED | FROM_CRYSTAL and bench.read(0x1000_800C) == 0x100
    assert output / (2 * bench.read(0x1001_4000) + 2) <= 50
    assert [word & SELECTED for word in bench.written(PLL)] == [0, 0, SELECTED]


def test_the_clock_falls_back():
    bench = started(working=[RING, CRYSTAL])
    assert (bench.port.system.frequency(), bench.registers[PLL]) == (16_000_000, SELECTED | FROM_CRYSTAL | BYPASSED)
    bench = started(working=[RING])
    assert (bench.port.system.frequency(), bench.registers[PLL] & SELECTED) == (13_800_000, 0)
    assert not bench.port.system.set_frequency(320_000_000)


def test_a_file_that_sets_its_own_clock_is_obeyed():
    bench = started(frequency=16_000_000, has_setup=True)
    assert bench.port.system.frequency() == 16_000_000 and not bench.writes


def test_slow_baud_rates_need_a_slower_clock():
    bench = started()
    bench.port.uart.start(1, 115_200, 8, bench.common.NO_PARITY, 1, 18, 23)
    bench.holds("10023018=ad9 10012038=840000 1001203c=0")
    with pytest.raises(ValueError, match="machine.freq"):
        bench.port.uart.start(1, 1200, 8, bench.common.NO_PARITY, 1, 18, 23)
    assert bench.port.system.set_frequency(16_000_000)
    bench.port.uart.start(1, 1200, 8, bench.common.NO_PARITY, 1, 18, 23)
    assert bench.read(0x1002_3018) == 13_332


def test_i2c_on_the_wire():
    bench, wire = started(), Wire()
    data, control = 0x1001_600C, 0x1001_6010

    def command(word):
        status = 0 if word & 0x40 else 0x40
        if word & 0x80:
            wire.start()
        if word & 0x10 and not wire.send(bench.read(data)):
            status |= 0x80
        if word & 0x20:
            bench.registers[data] = wire.receive(not word & 0x08)
        if word & 0x40:
            wire.stop()
        bench.registers[control] = status

    bench.writers[control] = command
    assert bench.port.i2c.start(0, 100_000, 13, 12) == 100_000
    # A fifth of the clock over the rate, less one.
    bench.holds("10016000=7f 10016004=2 10016008=80 10012038=3000 10012010=3000")
    check_i2c(bench, wire)
    bench.readers[control] = lambda: 0x42
    assert bench.port.i2c.write(0, 0x50, b"1", True, 500) == bench.common.TIMED_OUT


def test_spi():
    bench = started()
    assert bench.port.spi.start(1, 7_000_000, 1, 0, 1, 5, 3, -1) == 320_000_000 // 46
    bench.holds("10024000=16 10024004=2 10024018=3 10024040=80004 10012038=28")
    answers = iter([1 << 31, 1 << 31, 0x5A])
    bench.readers[0x1002_404C] = lambda: next(answers, 1 << 31)
    assert [bench.port.spi.exchange(1, 0x9F), bench.port.spi.exchange(1, 0)] == [0x5A, -1]
    assert bench.written(0x1002_4048) == [0x9F, 0]


@pytest.mark.parametrize(
    ("pin", "base", "frequency"), [(19, 0x1002_5000, 50), (13, 0x1003_5000, 10**5), (3, 0x1001_5000, 1000)]
)
@pytest.mark.parametrize("duty", [0, 0.25, 1])
def test_pwm_as_the_manual_counts_it(pin, base, frequency, duty):
    bench = started()
    pwm = bench.port.pwm
    unit, channel = divmod(pwm.output(pin, 0), 8)
    steps, _ = pwm.set_frequency(unit, frequency)
    pwm.set_duty(unit, channel, round(duty * steps), False)
    pwm.connect(unit, channel, pin)
    scale, last, mark = bench.read(base) & 15, bench.read(base + 0x20), bench.read(base + 0x20 + 4 * channel)
    # The count restarts one cycle after its scaled value reaches the first comparator.
    period = (last << scale) + 1
    assert 320e6 / period == pytest.approx(frequency, rel=0.005)
    assert max(period - (mark << scale), 0) / period == pytest.approx(duty, abs=0.005 * (0 < duty < 1))
    assert max(last, mark) < (1 << 16 if unit else 1 << 8) and channel == (1 if pin == 19 else 3)
    assert bench.read(base) & ~15 == 0x1600 and bench.read(0x1001_2038) == bench.read(0x1001_203C) == 1 << pin


@pytest.mark.parametrize("milliseconds", [1, 1999, 2000, 5000, 65_535_000])
def test_the_watchdog_is_unlocked_for_each_store(milliseconds):
    bench = Bench("fe310")
    bench.port.watchdog.start(milliseconds)
    assert bench.writes[::2] == [(WATCHDOG_KEY, KEY)] * 4 and bench.written(0x1000_0018) == [0xD09F00D]
    settings, mark = bench.read(0x1000_0000), bench.read(0x1000_0020)
    assert settings & ~15 == 0x2100 and mark < 1 << 16
    assert (mark << (settings & 15)) / 32.768 == pytest.approx(milliseconds, rel=0.0001, abs=0.04)


def test_the_date_outlasts_a_deep_sleep():
    bench = Bench("fe310")
    rtc, count = bench.port.rtc, 0x1000_0048
    assert rtc.read() == -1
    rtc.write(1_700_000_000_000_000)
    bench.registers[count] = 3 * 32_768
    bench.writers[0x1000_0148] = reset
    with pytest.raises(Reset):
        bench.port.system.deep_sleep(60_000)
    assert bench.writes[-4:] == [(PMU_KEY, KEY), (0x1000_0140, 6), (PMU_KEY, KEY), (0x1000_0148, 1)]
    bench.registers |= {count: bench.read(0x1000_0060) << (bench.read(0x1000_0040) & 15), 0x1000_0144: 1}
    assert rtc.read() == 1_700_000_063_000_000
    assert bench.port.system.reset_cause() == bench.common.DEEPSLEEP_RESET


def test_a_reset_that_was_asked_for_is_told_from_the_watchdogs_own():
    bench = Bench("fe310", {0x1000_0144: 0x200})
    bench.writers[0x1000_0000] = lambda word: word & 0x100 and reset(word)
    with pytest.raises(Reset):
        bench.port.system.reset(False)
    assert [bench.port.system.reset_cause() for _ in range(2)] == [bench.common.HARD_RESET, bench.common.WDT_RESET]
