"""What no emulator models of the nRF chips, against Nordic's nrfx 4.2.1 and its MDK."""

import pytest
from bench import Bench, Reset, Wire, check_i2c, reset

BLANK = 0xFFFF_FFFF
SYSTEM_RESET, NVMC_READY, NVMC_CONFIG = 0xE000_ED0C, 0x4001_E400, 0x4001_E504
UICR, APPROTECT, NFCPINS, APPROTECT_DISABLE = 0x1000_1000, 0x1000_1208, 0x1000_120C, 0x4000_0558

# What the MDK's SystemInit changes, when compiled for the host and run on the registers of `fresh_chip`.
EVERY = "4000010c=0 40000110=0 40000400=fffffffe 40000538=0"
THERMOMETER = """4000c520=66c4aac4 4000c524=dfa29188 4000c528=5880784c 4000c52c=d15e5f10 4000c530=4a3c45d4
    4000c534=c31a2c98 4000c540=3bf8135c 4000c544=b4d5fa20 4000c548=2db3e0e4 4000c54c=a691c7a8 4000c550=1f6fae6c
    4000c554=984d9530 4000c560=112b7bf4 4000c564=8a0962b8 4000c568=2e7497c 4000c56c=7bc53040 4000c570=f4a31704"""
OPEN, MARK = "40000558=5a", "10001100=0 10001104=0 4001e504=0"
NRF52832 = "4000053c=5 40000ee4=48 40013540=f"
SYSTEM_INIT = [
    (52805, 0, [THERMOMETER, "4000053c=5 40000ee4=a5a5a1af"]),
    (52805, 1, [THERMOMETER, "4000053c=5 40000ee4=a5a5a1af", OPEN, MARK]),
    (52810, 0, [THERMOMETER, "4000053c=5"]),
    (52810, 1, [THERMOMETER, "4000053c=5 40000ee4=a5a5a1af"]),
    (52810, 2, [THERMOMETER, "4000053c=5", OPEN, MARK]),
    (52811, 0, [THERMOMETER, "4000053c=5 40000ee4=a5a5a1af"]),
    (52811, 1, [THERMOMETER, "4000053c=5 40000ee4=a5a5a1af", OPEN, MARK]),
    (52820, 2, [THERMOMETER]),
    (52820, 3, [THERMOMETER, OPEN]),
    (52832, 4, [NRF52832]),
    (52832, 5, [NRF52832, THERMOMETER]),
    (52832, 6, [NRF52832, THERMOMETER, "4000173c=a5a5a5a5"]),
    (52832, 7, [NRF52832, THERMOMETER, "4000173c=a5a5a5a5", OPEN]),
    (52833, 0, [THERMOMETER]),
    (52833, 1, [THERMOMETER, OPEN]),
    (52840, 4, [THERMOMETER]),
    (52840, 5, [THERMOMETER, OPEN]),
]
# The crystal, the clock's timer and the cache.
OURS = {0x4000_0000, 0x4000_8000, 0x4000_8508, 0x4000_8510, 0x4001_E540}


def fresh_chip(part, revision, uicr, **settings):
    factory = {address: address * 2654435761 & BLANK for address in range(0x1000_0000, UICR, 4)}
    peripherals = dict.fromkeys((0x4000_0400, 0x4000_0EE4, 0x4000_173C, NVMC_READY), 0xA5A5_A1A5)
    blank = dict.fromkeys(range(UICR, UICR + 0x400, 4), BLANK)
    bench = Bench(f"nrf{part}", factory | {0x1000_0134: revision} | peripherals | blank | uicr, settings=settings)

    def program(address, word):
        assert bench.read(NVMC_CONFIG) == 1
        bench.registers[address] &= word

    bench.writers = {address: lambda word, address=address: program(address, word) for address in blank}
    bench.writers[SYSTEM_RESET] = reset
    return bench


@pytest.mark.parametrize(("part", "revision", "changes"), SYSTEM_INIT)
def test_start_up_changes_what_nordics_does(part, revision, changes):
    bench = fresh_chip(part, revision, {APPROTECT: 0x5A, NFCPINS: BLANK - 1})
    bench.port.start_up()
    expected = " ".join([EVERY, *changes])
    bench.holds(expected)
    assert {address for address, _ in bench.writes} - OURS == {int(pair[:8], 16) for pair in expected.split()}


def test_an_erased_chip_is_kept_open_and_restarts_once_to_free_its_nfc_pins():
    bench = fresh_chip(52840, 5, {})
    with pytest.raises(Reset):
        bench.port.start_up()
    bench.holds("10001208=5a 40000558=5a 1000120c=fffffffe 4001e504=0")
    bench.writes.clear()
    bench.port.start_up()
    assert not bench.written(NVMC_CONFIG)


def test_under_a_debugger_only_the_use_of_an_nfc_pin_restarts_it():
    bench = fresh_chip(52833, 1, {0xE000_EDF0: 1})
    bench.port.start_up()
    bench.port.gpio.prepare(8)
    with pytest.raises(Reset):
        bench.port.gpio.prepare(10)


def test_a_lock_and_an_antenna_that_were_asked_for_are_left_alone():
    bench = fresh_chip(52840, 5, {APPROTECT: 0}, nfc=True)
    bench.port.start_up()
    bench.holds("10001208=0 40000558=0 1000120c=ffffffff")


def test_a_uicr_that_cannot_be_written_causes_no_endless_resets():
    bench = fresh_chip(52833, 0, {})
    bench.writers[NFCPINS] = lambda word: None
    bench.port.start_up()
    assert bench.written(NFCPINS) == [BLANK - 1]


class Twi:
    """TWI0 as its product specification has it. Whether a byte is the last is settled as that byte comes in."""

    BASE = 0x4000_3000
    STOPPED, RECEIVED, SENT, ERROR, SHORTS, CAUSES, RXD, ADDRESS = (
        0x4000_3000 + offset for offset in (0x104, 0x108, 0x11C, 0x124, 0x200, 0x4C4, 0x518, 0x588)
    )

    def __init__(self, bench, wire):
        self.registers, self.wire, self.is_receiving, self.has_failed = bench.registers, wire, False, False
        bench.writers |= {
            self.BASE: lambda _: self.call(1),
            self.BASE + 0x08: lambda _: self.call(0),
            self.BASE + 0x14: lambda _: self.stop(),
            self.BASE + 0x20: lambda _: self.receive(),
            self.BASE + 0x51C: self.send,
            self.CAUSES: lambda word: self.registers.update({self.CAUSES: self.registers[self.CAUSES] & ~word}),
        }

    def call(self, direction):
        self.wire.start()
        self.has_failed = False
        self.is_receiving = self.put(self.registers[self.ADDRESS] << 1 | direction, 2) and direction
        self.receive()

    def put(self, byte, cause):
        if not self.wire.send(byte):
            self.has_failed = True
            self.registers |= {self.ERROR: 1, self.CAUSES: self.registers.get(self.CAUSES, 0) | cause}
        return not self.has_failed

    def send(self, byte):
        if not self.has_failed:
            self.put(byte, 4)
            self.registers[self.SENT] = 1

    def receive(self):
        if self.is_receiving:
            is_last = self.registers[self.SHORTS] == 2
            self.registers |= {self.RXD: self.wire.receive(not is_last), self.RECEIVED: 1}
            if is_last:
                self.stop()

    def stop(self):
        if self.wire.seen[-1] != "P":
            self.wire.stop()
        self.is_receiving, self.registers[self.STOPPED] = False, 1


@pytest.mark.parametrize("chip", ["nrf51", "nrf52840"])
def test_i2c_on_the_wire(chip):
    bench, wire = Bench(chip), Wire()
    Twi(bench, wire)
    assert [bench.port.i2c.start(0, rate, 27, 26) for rate in (99_999, 300_000, 10**6)] == [0, 250_000, 400_000]
    # Inputs with pull-ups that drive only low, as nrfx has them.
    bench.holds("5000076c=60c 50000768=60c 40003508=1b 4000350c=1a 40003524=6680000 40003500=5")
    check_i2c(bench, wire)


def test_an_i2c_that_never_answers_times_out():
    bench = Bench("nrf52840")
    assert bench.port.i2c.write(0, 0x50, b"1", True, 500) == bench.common.TIMED_OUT
    assert bench.port.i2c.read(0, 0x50, bytearray(1), True, 500) == bench.common.TIMED_OUT
    assert 1000 <= bench.microseconds < 1100


@pytest.mark.parametrize(
    ("baudrate", "word"), [(1200, 0x4F000), (9600, 0x275000), (115_200, 0x1D7E000), (1_000_000, 0x1000_0000)]
)
def test_baud_rates_are_those_of_the_svd_file(baudrate, word):
    bench = Bench("nrf52833")
    bench.port.uart.start(0, baudrate, 8, 1, 2, 6, -1)
    bench.holds(f"40002524={word:x} 4000256c=11e 4000250c=6 40002514=ffffffff")


@pytest.mark.parametrize(
    ("asked", "rate", "word"),
    [(1000, 125_000, 0x0200_0000), (1_999_999, 1_000_000, 0x1000_0000), (10**8, 8_000_000, 0x8000_0000)],
)
def test_spi_takes_the_fastest_rate_that_is_not_too_fast(asked, rate, word):
    bench = Bench("nrf52840")
    assert bench.port.spi.start(2, asked, 1, 0, 1, 47, 45, -1) == rate
    bench.holds(f"40023524={word:x} 40023554=5 40023508=2f 4002350c=2d 40023510=ffffffff 40023500=1")
    # The clock's pin is high by itself before the peripheral lets go of it.
    assert bench.writes.index((0x5000_0808, 1 << 15)) < bench.writes.index((0x4002_3500, 0))


@pytest.mark.parametrize("chip", ["nrf52833", "nrf52840"])
def test_pwm_plays_its_duties_from_memory(chip):
    bench = Bench(chip)
    pwm = bench.port.pwm
    pwm.start()
    assert [pwm.set_frequency(1, frequency) for frequency in (3, 7_000_000)] == [(0, 0), (0, 0)] and not bench.writes
    assert pwm.set_frequency(1, 50) == (20_000, 1_000_000)
    pwm.set_duty(1, 2, 1500, False)
    pwm.connect(1, 2, 35)
    pwm.set_duty(1, 3, 500, True)
    bench.holds("4002150c=4 40021508=4e20 40021510=2 40021524=4 40021528=0 40021568=23 40021500=1 40021008=1")
    duties = bench.read(0x4002_1520)
    assert [bench.read(duties + 4), bench.read(duties + 6)] == [0x8000 | 1500, 500]
    outputs = [pwm.output(35, choice) for choice in range(17)]
    assert sorted(outputs) == [-1, *(8 * unit + channel for unit in range(4) for channel in range(4))]


@pytest.mark.parametrize(("converted", "expected"), [(2048, 2048), (0xFFFE, 0)])
@pytest.mark.parametrize("chip", ["nrf52833", "nrf52840"])
def test_the_saadc_is_enabled_started_sampled_and_stopped(chip, converted, expected):
    bench, tasks = Bench(chip), []

    def task(name, event):
        tasks.append((name, bench.read(0x4000_7500)))
        bench.registers[event] = 1
        if name == "sample":
            bench.registers[bench.read(0x4000_762C)] = converted

    for offset, name, event in [(0, "start", 0x100), (4, "sample", 0x104), (8, "stop", 0x114)]:
        bench.writers[0x4000_7000 + offset] = lambda _, name=name, event=event: task(name, 0x4000_7000 + event)
    adc = bench.port.adc
    assert [adc.channel_of(pin) for pin in (1, 2, 5, 28, 31, 34)] == [-1, 0, 3, 4, 7, -1]
    adc.start(4, 28)
    assert adc.read(4) == expected
    assert tasks == [("start", 1), ("sample", 1), ("stop", 1)]
    bench.holds("40007510=5 40007518=21200 400075f0=2 40007630=1 40007500=0")
    bench.writers.clear()
    assert adc.read(4) == -1


def test_the_nrf51s_adc_compares_thirds_of_the_input_and_the_supply():
    bench = Bench("nrf51", {0x4000_7508: 700})
    bench.writers[0x4000_7000] = lambda _: bench.registers.update({0x4000_7100: bench.read(0x4000_7500)})
    assert bench.port.adc.read(bench.port.adc.channel_of(3)) == 700
    bench.holds("40007504=106a 40007500=0")


@pytest.mark.parametrize(
    ("flags", "cause"), [(0, "PWRON"), (1, "HARD"), (2, "WDT"), (4, "SOFT"), (8, "SOFT"), (1 << 16, "DEEPSLEEP")]
)
@pytest.mark.parametrize("chip", ["nrf51", "nrf52833", "nrf52840"])
def test_reset_causes(chip, flags, cause):
    bench = Bench(chip, {0x4000_0400: flags})
    assert bench.port.system.reset_cause() == getattr(bench.common, f"{cause}_RESET")
    assert bench.written(0x4000_0400) == [flags]


def test_a_long_deep_sleep_counts_every_tick_on_the_rc_oscillator_if_the_crystal_fails():
    bench, marks = Bench("nrf52840", settings={"slow_crystal": True}), [0]

    def start_slow_clock(_):
        if bench.read(0x4000_0518) == 0:
            bench.registers |= {0x4000_0104: 1, 0x4000_0418: 1 << 16}

    def reach(mark):
        marks.append(marks[-1] + (mark - marks[-1]) % (1 << 24))
        bench.registers[0x4001_1140] = 1

    bench.writers = {0x4000_0008: start_slow_clock, 0x4001_1540: reach, SYSTEM_RESET: reset}
    with pytest.raises(Reset):
        bench.port.system.deep_sleep(3_600_000)
    assert bench.written(0x4000_0518) == [1, 0] and marks[-1] == 3600 * 32_768
    assert bench.port.system.reset_cause() == bench.common.DEEPSLEEP_RESET
    assert bench.port.system.reset_cause() == bench.common.PWRON_RESET


@pytest.mark.parametrize("chip", ["nrf51", "nrf52833"])
def test_the_watchdog_is_set_before_it_starts(chip):
    bench = Bench(chip)
    bench.port.watchdog.start(2000)
    bench.port.watchdog.feed()
    settings = [(0x4001_050C, 1), (0x4001_0504, 65_536), (0x4001_0508, 1)]
    assert bench.writes == [*settings, (0x4001_0000, 1), (0x4001_0600, 0x6E52_4635)]


def test_the_nrf51_forgets_an_old_edge_before_it_allows_the_interrupt():
    bench = Bench("nrf51")
    edges = bench.port.edges
    edges.watch(17, edges.slot(17, 0b111), False, True)
    assert bench.writes == [(0x4000_6308, 8), (0x4000_651C, 0x2_1101), (0x4000_610C, 0), (0x4000_6304, 8)]
    bench.registers[0x4000_610C] = 1
    assert (edges.interrupt(17), edges.take(8), edges.take(8)) == (6, (3, 3), (0, 0))


def test_the_nrf51s_spi_reads_each_byte_once_it_is_ready():
    bench = Bench("nrf51")
    assert bench.port.spi.start(1, 1_000_000, 0, 1, 0, 23, 21, 22) == 1_000_000
    bench.holds("40004524=10000000 40004554=2 40004508=17 4000450c=15 40004510=16 40004500=1")
    assert bench.port.spi.exchange(1, 0x5A) == -1
    bench.writers[0x4000_451C] = lambda byte: bench.registers.update({0x4000_4518: byte ^ 0xFF, 0x4000_4108: 1})
    assert bench.port.spi.exchange(1, 0x5A) == 0xA5
    bench.holds("40004108=0")
