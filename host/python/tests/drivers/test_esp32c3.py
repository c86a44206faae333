"""The ESP32-C3's drivers, against ESP-IDF 6.2.

The words given to `holds` in the tests "as_espressifs" are what ESP-IDF's own register functions (`uart_ll_`,
`i2c_ll_`, `spi_ll_`, `ledc_ll_`, `mwdt_ll_`, `clk_ll_`) leave, when compiled for the host and given the same settings.
"""

import pytest
from bench import Bench, Reset, Wire, check_i2c, reset

AFTER_RESET = {
    0x6001_0024: 0xC060,
    0x6001_0048: 0x4_0100,
    0x6002_4008: 0x3C_0000,
    0x6002_4020: 0x3E,
    0x600C_0008: 0xC,
    0x600C_0058: 1,
}
OUTPUT_OF, INPUT_OF, PAD_OF = 0x6000_4554, 0x6000_4154, 0x6000_9004
ROM_READ, ROM_WRITE = 0x4000_1954, 0x4000_195C


@pytest.fixture
def bench():
    bench = Bench("esp32c3", AFTER_RESET)
    bench.analogue = {}

    def call_rom(circuit, host, register, byte, function):
        assert host == 0 and function in (ROM_READ, ROM_WRITE)
        if function == ROM_WRITE:
            bench.analogue[circuit, register] = byte
        return bench.analogue.get((circuit, register), 0)

    bench.externs["xc_call_rom"] = call_rom
    return bench


def test_start_up_sets_the_clock_as_espressifs(bench):
    bench.port.start_up()
    assert bench.analogue == {
        (0x66, at): byte for at, byte in [(4, 0x6B), (2, 0x50), (3, 8), (5, 0), (6, 0x63), (9, 2)]
    }
    bench.holds("6000e040=8 600c0008=d 600c0058=400")
    assert bench.writes[-1] == (0x600C_0058, 0x400) and bench.port.system.frequency() == 160_000_000
    assert [bench.port.system.set_frequency(hertz) for hertz in (80_000_000, 240_000_000)] == [True, False]
    bench.holds("600c0008=c")


def test_start_up_leaves_alone_a_pll_that_the_core_runs_on(bench):
    bench.registers[0x600C_0058] = 0x400
    bench.port.start_up()
    assert bench.analogue == {}


def test_the_watchdog_takes_its_settings_as_espressifs(bench):
    """It ignores them while it is locked, and until the update bit."""
    in_force, key, settings = [0x4_C000], 0x6001_F064, 0x6001_F048

    def configure(word):
        if bench.read(key) == 0x50D8_3AA1 and word & 1 << 22:
            in_force.append(word)

    bench.writers[settings] = configure
    bench.port.start_up()
    assert in_force[-1] == 1 << 22
    bench.holds("600080ac=84b00000 60008090=0")
    bench.port.watchdog.start(5000)
    assert in_force[-1] == 0xE07F_8000
    bench.holds("6001f04c=4e200000 6001f050=2710 6001f064=0")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ((115_200, 8, -1, 1), "60010014=30015b 60010020=1000001c 60010078=3700000"),
        ((921_600, 8, -1, 1), "60010014=60002b 60010020=1000001c 60010078=3700000"),
        ((9600, 7, 0, 2), "60010014=500823 60010020=1000003a 60010078=3701000"),
        ((300, 5, 1, 1), "60010014=600fc8 60010020=10000013 60010078=3720000"),
    ],
)
def test_a_uart_is_set_as_espressifs(bench, settings, words):
    bench.port.uart.start(1, *settings, 4, 5)
    bench.holds(f"{words} 60010024=c001 60010048=100")
    assert (bench.read(OUTPUT_OF + 4 * 4) & 0xFF, bench.read(INPUT_OF + 4 * 9)) == (9, 0x40 | 5)


def test_a_signal_that_moves_leaves_its_old_pin(bench):
    bench.port.uart.start(1, 9600, 8, -1, 1, 4, 5)
    bench.port.uart.start(1, 9600, 8, -1, 1, 18, -1)
    assert [bench.read(OUTPUT_OF + 4 * pin) & 0xFF for pin in (4, 18)] == [128, 9]
    assert bench.read(INPUT_OF + 4 * 9) == 0x40 | 0x1E and bench.read(PAD_OF + 4 * 18) & 0x7200 == 0x1200
    # The USB pads are switched off, with their pull-up.
    assert bench.written(0x6004_3018) == [0x100]


@pytest.mark.parametrize(
    ("rate", "mode", "words"),
    [
        (100_000, 0, "6002400c=3f1631 60024008=3c0000 60024010=18000001 60024020=3e"),
        (1_000_000, 1, "6002400c=674e7 60024008=63c0000 60024010=18000201 60024020=3e"),
        (10_000_000, 2, "6002400c=70c7 60024008=3c0000 60024010=18000201 60024020=2000003e"),
        (40_000_000, 3, "6002400c=1001 60024008=63c0000 60024010=18000001 60024020=2000003e"),
    ],
)
def test_spi_is_set_as_espressifs(bench, rate, mode, words):
    assert bench.port.spi.start(1, rate, mode >> 1, mode & 1, mode & 1, 6, 7, 2) == rate
    bench.holds(words)
    assert [bench.read(OUTPUT_OF + 4 * pin) & 0xFF for pin in (6, 7)] == [63, 65]
    assert bench.read(INPUT_OF + 4 * 64) == 0x40 | 2


@pytest.mark.parametrize("length", [0, 1, 5, 64, 131])
def test_spi_sends_each_byte_in_order(bench, length):
    sent, buffer = bytearray(), 0x6002_4098

    def command(word):
        if word == 1 << 24:
            words = b"".join(bench.read(buffer + 4 * index).to_bytes(4, "little") for index in range(16))
            sent.extend(words[: (bench.read(0x6002_401C) + 1) // 8])
            bench.registers[buffer] ^= 0xFF

    bench.writers[0x6002_4000] = command
    assert bench.port.spi.send(1, bytes(range(length))) and bench.port.spi.exchange(1, 0x0F) == 0xF0
    assert sent == bytes([*range(length), 0x0F])


@pytest.mark.parametrize(
    ("rate", "half_bit", "words"),
    [
        (10_000, 0x1F3, "60013030=7c 60013034=f9 60013038=fb77 60013054=200003"),
        (100_000, 0xC7, "60013030=31 60013034=63 60013038=c466 60013054=200000"),
        (400_000, 0x31, "60013030=b 60013034=18 60013038=2e1b 60013054=200000"),
    ],
)
def test_i2c_is_timed_as_espressifs(bench, rate, half_bit, words):
    assert bench.port.i2c.start(0, rate, 9, 8) == rate
    bench.holds(words + "".join(f" 600130{offset}={half_bit:x}" for offset in ("00", "40", "44", "48", "4c")))
    # Open drains with pull-ups, joined both ways.
    bench.holds("60004098=4 60009028=1300 60004578=35 60004228=49 60004574=36 6000422c=48")


def test_i2c_on_the_wire(bench):
    wire, to_send, received = Wire(), [], []
    status, flags, commands = 0x6001_3008, 0x6001_3020, 0x6001_3058

    def run():
        for index in range(8):
            word = bench.read(commands + 4 * index)
            operation, count = word >> 11 & 7, word & 0xFF
            if operation == 6:
                wire.start()
                bench.registers[status] = 0x10
            elif operation == 1:
                assert len(to_send) <= 32
                if not all(wire.send(to_send.pop(0)) or not word & 0x100 for _ in range(count)):
                    return 0x400
            elif operation == 3:
                received.extend(wire.receive(not word & 0x400) for _ in range(count))
                assert len(received) <= 32
            elif operation == 2:
                wire.stop()
                bench.registers[status] = 0
                return 0x80
            else:
                assert operation == 4
                return 0x08

    bench.readers[0x6001_301C] = lambda: received.pop(0)
    bench.writers = {
        0x6001_3004: lambda word: word & 0x20 and bench.registers.update({flags: bench.read(flags) | run()}),
        0x6001_3018: lambda word: word & 0x2000 and to_send.clear(),
        0x6001_301C: to_send.append,
        0x6001_3024: lambda word: bench.registers.update({flags: bench.read(flags) & ~word}),
    }
    bench.port.i2c.start(0, 400_000, 9, 8)
    check_i2c(bench, wire)
    del bench.writers[0x6001_3004]
    assert bench.port.i2c.write(0, 0x50, b"1", True, 500) == bench.common.TIMED_OUT


def test_pwm_is_set_as_espressifs(bench):
    pwm = bench.port.pwm
    assert [pwm.output(3, choice) for choice in range(7)] == [0, 8, 16, 24, 1, 9, -1]
    assert pwm.set_frequency(1, 1000) == (16_384, 16_384_000)
    pwm.set_duty(1, 1, 4096, False)
    pwm.connect(1, 1, 3)
    bench.holds("60019064=15 6001906c=10000 60019070=c0100400 600190a8=200271e 600190d0=3")
    assert bench.read(OUTPUT_OF + 4 * 3) & 0x1FF == 50
    pwm.set_duty(1, 1, 16_384, True)
    assert (bench.read(0x6001_9064) & 0xC, bench.read(OUTPUT_OF + 4 * 3) & 0x1FF) == (8, 0x100 | 50)
    assert [pwm.set_frequency(0, frequency)[0] for frequency in (2, 3, 20_000_000, 20_000_001)] == [0, 16_384, 2, 0]


def test_the_adc_is_given_the_factorys_offset_for_each_attenuation(bench):
    # The block's bits 128 and 129 are the version, and each code's ten begin at 148, 158, 168 and 178.
    block = 1 << 128 | 500 << 148 | 600 << 158 | 700 << 168 | 800 << 178
    bench.registers |= {0x6000_885C + 4 * word: block >> 32 * word & 0xFFFF_FFFF for word in range(8)}
    request, requests = 0x6004_0020, []

    def convert(word):
        if word & 1 << 29:
            requests.append(word)
            bench.registers |= {0x6004_0044: 1 << 31, 0x6004_002C: 0x1_0000 | 1234}

    bench.writers[request] = convert
    adc = bench.port.adc
    adc.start(4, 4)
    for attenuation, code in [(3, 1800), (1, 1600)]:
        assert adc.read(4) == 1234
        assert requests[-1] == 1 << 31 | 1 << 29 | 4 << 25 | attenuation << 23
        assert bench.analogue[0x69, 1] << 8 | bench.analogue[0x69, 0] == code
        adc.set_attenuation(4, 1)


def test_entropy_is_read_while_the_adc_feeds_it(bench):
    bench.readers[0x6002_60B0] = lambda: bench.read(0x6004_0004) >> 24 & bench.analogue[0x69, 7] >> 6
    assert bench.port.entropy.word() == 1
    assert (bench.read(0x6004_0004) >> 24, bench.analogue[0x69, 7]) == (0, 0)


def test_only_routed_sources_are_served(bench):
    controller, served = bench.port.controller, []
    for number in (16, 37, 22):
        controller.enable(number)
    bench.holds("600c2040=1 600c2094=1 600c2058=1 600c2104=2 600c2118=1 600c2194=1")
    bench.registers |= {0x600C_20F8: 1 << 16 | 1 << 21, 0x600C_20FC: 1 << 5 | 1 << 6}
    controller.dispatch(1, served.append)
    assert served == [16, 37]


def test_the_alarm_is_loaded_while_it_is_off(bench):
    bench.readers[0x6002_3004] = lambda: 1 << 29
    bench.registers |= {0x6002_3040: 2, 0x6002_3044: 0xFFFF_FFF0}
    assert bench.port.alarm.start() == 37
    bench.port.alarm.set(100)
    assert bench.writes[-4:] == [(0x6002_301C, 3), (0x6002_3020, 1584), (0x6002_3050, 1), (0x6002_3000, 1 << 24)]


def test_the_date_outlasts_a_deep_sleep_on_a_measured_oscillator(bench):
    count = 0x6000_8010
    # 1024 cycles at 128 kHz take 320,000 of the crystal's.
    bench.readers[0x6001_F068] = lambda: 1 << 15
    bench.registers |= {0x6001_F06C: 320_000 << 7, count: 5_000_000}
    assert bench.port.rtc.read() == -1
    bench.port.rtc.write(1_000_000)
    bench.writers[0x6000_8018] = reset
    with pytest.raises(Reset):
        bench.port.system.deep_sleep(60_000)
    bench.holds("6000803c=40000 60008008=10000 60008088=f8000000")
    bench.registers[count] = bench.read(0x6000_8004)
    assert bench.port.rtc.read() == 61_000_000


@pytest.mark.parametrize(("code", "cause"), [(1, "PWRON"), (3, "HARD"), (5, "DEEPSLEEP"), (7, "WDT"), (15, "PWRON")])
def test_reset_causes_are_micropythons(bench, code, cause):
    bench.registers[0x6000_8038] = 0x3000 | code
    assert bench.port.system.reset_cause() == getattr(bench.common, f"{cause}_RESET")


def test_the_unique_id_is_the_mac_address(bench):
    bench.registers |= {0x6000_8844: 0xA1_B2C3_D4, 0x6000_8848: 0xFFFF_7CDF}
    assert bench.port.system.unique_id().hex() == "7cdfa1b2c3d4"


def test_a_pin_takes_the_steps_of_gpio_ll(bench):
    gpio, common = bench.port.gpio, bench.common
    gpio.prepare(5)
    gpio.set_pull(5, common.PULL_UP)
    gpio.set_mode(5, common.OPEN_DRAIN)
    gpio.write(5, True)
    gpio.write(6, False)
    bench.holds("60009018=1300 60004088=4 60004568=280 60004024=20 60004008=20 6000400c=40")
    gpio.set_mode(5, common.IN)
    gpio.set_pull(5, common.PULL_DOWN)
    bench.holds("60009018=1280 60004088=0 60004028=20")
    bench.registers |= {0x6000_403C: 1 << 5, 0x6000_4004: 1 << 6}
    assert [gpio.read(5), gpio.read(6), gpio.driven(5), gpio.driven(6)] == [1, 0, 0, 1]


def test_some_pins_have_their_strength_backwards_as_in_gpio_ll(bench):
    for pin in (6, 5):
        bench.port.gpio.set_drive(pin, 1)
    assert [bench.read(PAD_OF + 4 * pin) >> 10 & 3 for pin in (6, 5)] == [1, 2]


@pytest.mark.parametrize(("rising", "falling", "kind"), [(True, False, 1), (False, True, 2), (True, True, 3)])
def test_an_edge_takes_the_steps_of_gpio_ll(bench, rising, falling, kind):
    edges = bench.port.edges
    edges.watch(5, 5, rising, falling)
    assert bench.writes == [(0x6000_4088, kind << 7), (0x6000_404C, 1 << 5), (0x6000_4088, kind << 7 | 1 << 13)]
    assert (edges.interrupt(5), edges.take(1 << 5)) == (16, (0, 0))
    bench.registers[0x6000_4044] = 3 << 5
    assert (edges.take(3 << 5), bench.writes[3:]) == ((5, 3), [(0x6000_404C, 1 << 5)])
    edges.watch(5, 5, False, False)
    bench.holds("60004088=0")


@pytest.mark.parametrize(
    ("status", "state", "expected"),
    [(0, 0, (True, True, -1)), (1, 0x10, (True, False, 0x41)), (128 << 16, 0, (False, False, -1))],
)
def test_a_uarts_queues_are_read_as_uart_ll_does(bench, status, state, expected):
    uart = bench.port.uart
    bench.registers |= {0x6001_0000: 0x41, 0x6001_001C: status, 0x6001_006C: state}
    assert (uart.can_send(1), uart.has_sent(1), uart.receive(1)) == expected
    uart.send(1, 0x42)
    assert bench.written(0x6001_0000) == [0x42]


def test_a_reset_is_of_the_whole_system(bench):
    bench.writers[0x6000_8000] = reset
    with pytest.raises(Reset):
        bench.port.system.reset(False)
    assert bench.written(0x6000_8000) == [1 << 31]
