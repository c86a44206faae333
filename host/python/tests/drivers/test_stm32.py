"""What Renode does not model of the STM32s, against the reference manuals' addresses and ST's drivers' sequences."""

import tomllib

import pytest
from bench import LIBRARY, Reset, reset
from stm32_bench import MEGA, Stm32, pin

NO_PARITY = -1
MAPR = 0x4001_0004
RTC = 0x4000_2800


def started(part, broken="", **settings):
    return Stm32(part, broken, crystal=8 * MEGA, **settings).started()


def test_the_blackpills_second_i2c_has_its_own_function_for_data():
    bench = started("F411CE", pins={"I2C2_SDA": pin("PB9")})
    pins = [bench.port.i2c.usual_pin(2, signal) for signal in (bench.common.SCL, bench.common.SDA)]
    bench.port.i2c.start(2, 100_000, *pins)
    bench.holds("40020424=490 40020400=280000 40020404=600 4002040c=140000")
    assert not bench.port.gpio.exists(pin("PB11")) and bench.port.uart.IDS == 1 << 1 | 1 << 2 | 1 << 6


def test_a_boards_pins_come_before_the_common_ones():
    bench = started("F411CE", pins={"TX": pin("PB6"), "UART6_RX": pin("PA0")})
    usual, common = bench.port.uart.usual_pin, bench.common
    assert [usual(id, common.TX) for id in (1, 2, 6)] == [pin("PB6"), pin("PA2"), pin("PA11")]
    with pytest.raises(ValueError, match="target's file"):
        usual(6, common.RX)


def test_the_f1_frees_its_jtag_pins_and_keeps_swd():
    bench = started("F103C8")
    bench.port.gpio.set_mode(pin("PA1"), bench.common.OUT)
    assert not bench.written(MAPR)
    bench.port.gpio.set_mode(pin("PB3"), bench.common.OUT)
    # Those bits read back as anything.
    bench.registers[MAPR] = 0b100 << 24
    bench.port.uart.start(1, 9600, 8, NO_PARITY, 1, pin("PB6"), pin("PB7"))
    assert bench.written(MAPR) == [0b010 << 24, 0b111 << 24 | 1 << 2]
    bench.holds("40010c00=8b003000")


def test_the_f1_moves_a_peripherals_pins_together():
    bench = started("F103C8")
    with pytest.raises(ValueError, match="together"):
        bench.port.uart.start(1, 9600, 8, NO_PARITY, 1, pin("PA9"), pin("PB7"))
    bench.port.pwm.connect(2, 0, pin("PA0"))
    bench.port.pwm.connect(2, 2, pin("PB10"))
    assert bench.field(MAPR, 8, 2) == 0b10
    with pytest.raises(ValueError, match="together"):
        bench.port.pwm.connect(2, 1, pin("PB3"))


@pytest.mark.parametrize(
    "part, name, expected",
    [
        ("F042F6", "PA12", "40010000=10"),
        ("G031F6", "PA9", "40010000=8"),
        ("G031K8", "PA9", "40010000=0"),
        ("G071RB", "PA8", "40010000=200"),
        ("G474RE", "PB6", "40007008=4000"),
        ("L476ZG", "PG7", "40007004=200"),
    ],
)
def test_a_pin_that_a_reset_leaves_unusable_is_freed(part, name, expected):
    bench = started(part)
    bench.port.gpio.prepare(pin(name))
    bench.holds(expected)


@pytest.mark.parametrize(
    "part, id, rate, expected",
    [
        ("F411CE", 1, 115_200, "40011008=364 4001100c=202c"),
        ("F411CE", 2, 115_200, "40004408=1b2"),
        ("G474RE", 1, 300, "4001380c=8a59 4001382c=7 40013800=2d"),
        ("G474RE", 6, 115_200, "4000800c=5c3b2 4000802c=0"),
        ("L476RG", 2, 9600, "4000440c=208d 40021088=0"),
        ("L476RG", 6, 9600, "4000800c=682ab 40021088=800"),
    ],
)
def test_a_baud_rate_follows_its_bus(part, id, rate, expected):
    bench = started(part)
    pins = [bench.port.uart.usual_pin(id, signal) for signal in (bench.common.TX, bench.common.RX)]
    bench.port.uart.start(id, rate, 8, NO_PARITY, 1, *pins)
    bench.holds(expected)


def test_a_rate_beyond_the_divisor_is_refused_and_a_slower_clock_allows_it():
    with pytest.raises(ValueError, match="frequency"):
        started("F411CE").port.uart.start(1, 1200, 8, NO_PARITY, 1, pin("PA9"), pin("PA10"))
    bench = started("F411CE", frequency=48 * MEGA)
    bench.port.uart.start(1, 1200, 7, 1, 2, pin("PA9"), pin("PA10"))
    bench.holds("40011008=9c40 4001100c=262c 40011010=2000")


def test_flow_control_and_inversion_are_set_while_the_uart_is_off():
    bench = started("G071RB")
    bench.port.uart.start(1, 9600, 8, NO_PARITY, 1, pin("PA9"), pin("PA10"))
    bench.writes.clear()
    bench.port.uart.set_flow(1, pin("PA12"), pin("PA11"))
    bench.port.uart.set_inversion(1, pin("PA9"), -1)
    writes = [(at & 0xFF, word) for at, word in bench.writes if at >> 8 == 0x40_0138]
    assert writes == [(0, 0x2C), (8, 0x300), (0, 0x2D), (0, 0x2C), (4, 1 << 17), (0, 0x2D)]
    bench.holds("50000024=11110")


def test_an_overrun_is_cleared():
    bench = started("G071RB")
    bench.registers[0x4001_381C] = 1 << 3
    assert bench.port.uart.receive(1) == -1 and bench.written(0x4001_3820) == [1 << 3]


@pytest.mark.parametrize(
    "part, rate, expected",
    [
        ("F407VG", 5_250_000, "40013000=35e 40013004=0"),
        ("L476RG", 10 * MEGA, "40013000=356 40013004=1700"),
        ("H743ZI", 8 * MEGA, "40013000=1201 40013008=20000007 4001300c=86400000 58024450=4000"),
    ],
)
def test_spi_takes_the_fastest_rate_that_is_not_too_fast(part, rate, expected):
    bench = started(part)
    assert bench.port.spi.start(1, 10 * MEGA, 1, 0, 0, pin("PA5"), pin("PA7"), pin("PA6")) == rate
    bench.holds(expected)
    assert bench.port.spi.exchange(1, 0) == -1


def test_an_advanced_timers_outputs_are_enabled():
    bench = started("F407VG")
    assert bench.port.pwm.output(pin("PA9"), 0) == 8 * 1 + 1
    assert bench.port.pwm.set_frequency(1, 50) == (64_615, 168 * MEGA // 52)
    bench.port.pwm.set_duty(1, 1, 100, False)
    bench.port.pwm.connect(1, 1, pin("PA9"))
    bench.holds("40010000=81 40010018=6800 40010020=10 40010028=33 4001002c=fc66 40010038=64 40010044=8000 40020024=10")


def converter(bench, base, name):
    """Its commands end at once, but for ADEN."""
    bench.readers[base + 8] = lambda: bench.registers.get(base + 8, 0) & 0x3000_0001
    bench.readers |= {base: lambda: 0x2005, base + 0x40: lambda: 0xABC}
    channel = bench.port.adc.channel_of(pin(name))
    bench.port.adc.start(channel, pin(name))
    assert bench.port.adc.read(channel) == 0xABC
    return " ".join(f"{word:x}" for word in bench.written(base + 8))


def test_each_adc_is_powered_calibrated_and_enabled_in_that_order():
    bench = started("F072RB")
    assert converter(bench, 0x4001_2400, "PB1") == "80000000 1 4"
    bench.holds("40012410=80000000 40012428=200 48000400=c")
    bench = started("G071RB")
    assert converter(bench, 0x4001_2400, "PB1") == "10000000 90000000 10000001 10000004"
    bench = started("L476RG")
    assert converter(bench, 0x5004_0000, "PA0") == "0 10000000 90000000 10000001 10000004 10000004"
    bench.holds("50040308=30000 50040030=140 4800002c=1")
    bench = started("H743ZI")
    assert converter(bench, 0x4002_2000, "PA3") == "0 10000000 90010000 10000001 10000004"
    bench.holds("58024458=20000 40022308=100000 4002201c=8000 40022030=3c0")


def test_the_f1s_adc_is_calibrated_at_no_more_than_14_mhz():
    bench = started("F103C8")
    bench.readers[0x4001_2408] = lambda: bench.registers.get(0x4001_2408, 0) & ~0b1100
    bench.port.adc.start(bench.port.adc.channel_of(pin("PA1")), pin("PA1"))
    assert bench.written(0x4001_2408) == [0x1E_0001, 0x1E_0009, 0x1E_0005] and bench.field(0x4002_1004, 14, 2) == 2


def test_the_battery_is_connected_only_while_it_is_read():
    bench = started("F411CE")
    adc = bench.port.adc
    for source in (adc.CORE_VBAT, adc.CORE_TEMP):
        adc.start(adc.numbered_channel(source), -1)
        adc.read(adc.numbered_channel(source))
    assert [word >> 22 for word in bench.written(0x4001_2304)] == [0, 1, 0, 2] and bench.written(0x4001_2034) == [
        18,
        18,
    ]


@pytest.mark.parametrize(
    "part, milliseconds, code, ticks", [("F411CE", 1, 0, 8), ("F411CE", 32_768, 6, 4096), ("F103C8", 5000, 4, 3125)]
)
def test_the_watchdog_follows_sts_sequence(part, milliseconds, code, ticks):
    bench = Stm32(part)
    bench.port.watchdog.start(milliseconds)
    assert [(at - 0x4000_3000, word) for at, word in bench.writes] == [
        (0, 0xCCCC),
        (0, 0x5555),
        (4, code),
        (8, ticks - 1),
        (0, 0xAAAA),
    ]


def with_calendar(part, broken=""):
    bench = started(part, broken, rtc_crystal=True)
    bench.always(RTC + 0xC, 0b110_0100)
    return bench


@pytest.mark.parametrize("part, subseconds", [("F411CE", 0x28), ("G071RB", 8)])
def test_the_calendar_is_set_and_read(part, subseconds):
    bench, leap_day = with_calendar(part), 1_709_251_199 * MEGA
    assert bench.port.rtc.read() == -1
    bench.port.rtc.write(leap_day)
    bench.holds("40002800=235959 40002804=248229 40002810=7f00ff")
    assert bench.written(RTC + 0x24) == [0xCA, 0x53, 0xFF]
    bench.registers[RTC + subseconds] = 127
    assert bench.port.rtc.read() == leap_day + 500_000
    bench.port.rtc.write(946_684_800 * MEGA)
    assert bench.port.rtc.read() // MEGA == 946_684_800
    bench.port.rtc.write(0)
    assert bench.port.rtc.read() == -1


def test_a_slow_crystal_that_fails_is_waited_for_once():
    bench = with_calendar("F411CE", "rtc_crystal")
    for _ in range(3):
        bench.port.rtc.write(10**15)
    assert bench.port.rtc.read() == -1 and bench.microseconds < 4 * MEGA


def test_the_f1_counts_seconds():
    bench = started("F103C8", rtc_crystal=True)
    bench.always(RTC + 4, 0b10_1000)
    bench.port.rtc.write(0x6543_2100 * MEGA)
    bench.holds("4000280c=7fff 40002818=6543 4000281c=2100 40021020=8103")
    bench.registers[RTC + 0x14] = 0x3FFF
    assert bench.port.rtc.read() == 0x6543_2100 * MEGA + 500_000


@pytest.mark.parametrize(
    "part, milliseconds, expected",
    [
        ("F411CE", 1000, "40002814=7cf 40002808=4400 40007000=c106 40023870=8200"),
        ("F411CE", 1_024_000, "40002814=3e7 40002808=4404"),
        ("L476RG", 1000, "40002814=7cf 40007000=303"),
        ("G071RB", 1000, "40002814=7cf 40002818=4400 4000285c=4 40007000=303"),
        ("F411CE", -1, "40002808=0 40007000=c106"),
    ],
)
def test_standby_is_woken_by_the_rtc(part, milliseconds, expected):
    bench = with_calendar(part)
    # CSBF always reads as zero.
    bench.readers[0x4000_7000] = lambda: bench.registers.get(0x4000_7000, 0) & ~8
    bench.writers[0xE000_ED10] = reset
    with pytest.raises(Reset):
        bench.port.system.deep_sleep(milliseconds)
    bench.holds(expected)


@pytest.mark.parametrize("part, milliseconds", [("F411CE", 0), ("F411CE", 10**9), ("F030F4", 1000), ("F103C8", 1000)])
def test_a_sleep_that_the_rtc_cannot_time_is_left_to_machine(part, milliseconds):
    bench = with_calendar(part)
    bench.port.system.deep_sleep(milliseconds)
    assert not bench.written(0xE000_ED10)


@pytest.mark.parametrize(
    "part, registers, cause",
    [
        ("F411CE", {0x4002_3874: 0b111 << 25}, "PWRON_RESET"),
        ("F411CE", {0x4002_3874: 0b101 << 26}, "HARD_RESET"),
        ("F411CE", {0x4002_3874: 0b1011 << 26}, "WDT_RESET"),
        ("F103C8", {0x4000_7004: 2}, "DEEPSLEEP_RESET"),
        ("G071RB", {0x4002_1060: 0b11 << 26}, "PWRON_RESET"),
        ("L476RG", {0x4002_1094: 0b11 << 26}, "PWRON_RESET"),
        ("L476RG", {0x4000_7010: 1 << 8}, "DEEPSLEEP_RESET"),
        ("H743ZI", {0x5802_44D0: 1 << 26 | 1 << 22}, "WDT_RESET"),
        ("H743ZI", {0x5802_4810: 1 << 6}, "DEEPSLEEP_RESET"),
    ],
)
def test_the_cause_of_a_reset(part, registers, cause):
    bench = Stm32(part)
    bench.registers |= registers
    assert bench.port.system.reset_cause() == getattr(bench.common, cause)


def test_a_failed_generator_gives_nothing():
    bench = started("G474RE")
    bench.readers[0x5006_0804] = lambda: 1
    bench.registers[0x5006_0808] = 0x1234_5678
    assert bench.port.entropy.word() == 0x1234_5678 and bench.field(0x4002_1088, 26, 2) == 2
    bench.readers[0x5006_0804] = lambda: 1 | 1 << 6
    assert bench.port.entropy.word() == -1


def test_the_unique_id_is_its_twelve_bytes_in_order():
    bench = Stm32("F411CE")
    bench.registers |= {0x1FFF_7A10: 0x0302_0100, 0x1FFF_7A14: 0x0706_0504, 0x1FFF_7A18: 0x0B0A_0908}
    assert bench.port.system.unique_id() == bytes(range(12))


def test_one_bit_of_noise_in_any_reading_changes_the_seed():
    def seed(noisy):
        bench, readings = Stm32("F411CE"), iter(range(100))
        bench.readers |= {0x4001_2000: lambda: 2, 0x4001_204C: lambda: 940 + (next(readings) == noisy)}
        return bench.port.entropy.word()

    assert len({seed(noisy) for noisy in (-1, 0, 1, 31, 62, 63)}) == 6


@pytest.mark.parametrize("board", ["bluepill", "blackpill", "stm32f4-discovery", "nucleo-h743zi"])
def test_every_bus_of_a_board_has_usual_pins_of_its_own(board):
    # The rest is in a later TOML than Python reads.
    text, _ = (LIBRARY.parents[1] / f"targets/boards/{board}.toml").read_text().split("[machine.circuitpython]")
    file = tomllib.loads(text)
    bench = Stm32(file["chip"][5:], pins=file["machine"]["pins"])
    for kind, signals in ("uart", "TX RX"), ("spi", "SCK MOSI MISO"), ("i2c", "SCL SDA"):
        driver = getattr(bench.port, kind)
        for id in filter(lambda id: driver.IDS >> id & 1, range(32)):
            pins = {driver.usual_pin(id, getattr(bench.common, signal)) for signal in signals.split()}
            assert len(pins - {-1}) == len(signals.split()), (kind, id)
