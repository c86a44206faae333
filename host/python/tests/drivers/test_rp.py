"""The drivers of the RP2040 and the RP2350, against pico-sdk 2.2.0. No emulator has the second."""

import pytest
from bench import Bench

# What the SDK's own functions leave in the registers, when compiled for the host and given the settings of `STEPS`.
SDK = {
    "rp2040": {
        "start_up": "40024000=fabaa0 4002400c=11a 40028004=4 40028008=7d 4002800c=62000 40008030=2 40008034=100 "
        "4000803c=1 40008040=100 4005802c=20c",
        "uart": "40038024=138 40038028=20 4003802c=5e 40038030=301 40038048=3 4001c014=56 40014024=102 "
        "4001c028=5a 4001404c=2 40008048=840 4002c004=4 4002c008=64 4002c00c=55000",
        "spi": "40040000=247 40040004=2 40040010=2 40040024=3 4001c02c=56 40014054=1",
        "i2c": "40048000=165 4004801c=7e 40048020=bb 400480a0=b 4004807c=26 4001c010=5a 4001401c=3",
        "pwm": "4005008c=9 40050090=10 40050098=4d20000 4005009c=1387 4001c040=56 4001407c=4",
        "adc": "4001c070=12 400140dc=1f 40008060=800",
        "watchdog": "40058000=40000000 40058004=989680 4005801c=6ab73121 40010008=1fffc",
    },
    "rp235x": {
        "start_up": "40048000=fabaa0 4004800c=11a 40050004=4 40050008=7d 4005000c=52000 40010030=2 40010034=10000 "
        "4001003c=1 40010040=10000 40108018=1 4010801c=c 40108030=1 40108034=c",
        "uart": "40078024=138 40078028=20 4007802c=5e 40078030=301 40078048=3 4003801c=56 40028034=100b "
        "40038028=5a 4002804c=2 40010048=840 40058004=4 40058008=64 4005800c=55000",
        "spi": "40088000=247 40088004=2 40088010=2 40088024=3 4003802c=56 40028054=1",
        "i2c": "40098000=165 4009801c=96 40098020=e1 400980a0=e 4009807c=2e 40038010=5a 4002801c=3",
        "pwm": "400a808c=9 400a8090=10 400a8098=4d20000 400a809c=176f 40038040=56 4002807c=4",
        "adc": "40038070=12 400280dc=1f 4001006c=800",
        "watchdog": "400d8000=40000000 400d8004=4c4b40 400d801c=6ab73121 40018008=1fffff3",
    },
}


def start_uart(port, tx):
    port.uart.start(1, 9600, 7, 0, 2, tx, 9)
    port.uart.set_inversion(1, tx, -1)


def start_pwm(port, _):
    port.pwm.set_frequency(7, 25_000)
    port.pwm.set_duty(7, 1, 1234, True)
    port.pwm.connect(7, 1, 15)


STEPS = {
    "start_up": lambda port, _: None,
    "uart": start_uart,
    "spi": lambda port, _: port.spi.start(1, 10_000_000, 1, 0, 0, 10, 11, -1),
    "i2c": lambda port, _: port.i2c.start(1, 400_000, 3, 2),
    "pwm": start_pwm,
    "adc": lambda port, _: port.adc.start(1, 27),
    "watchdog": lambda port, _: port.watchdog.start(5000),
}


class Pico(Bench):
    """It has the addresses that toggle, set and clear bits, and refuses a peripheral that is in reset."""

    def __init__(self, name, has_crystal=True):
        super().__init__(name, clock_frequency=1_000_000)
        self.name, chip = name, self.chip
        self.registers |= {chip.PADS_BANK0_GPIO0 + 4 * pin: chip.PADS_BANK0_GPIO0_ISO | 0x56 for pin in range(30)}
        for pll in chip.PLL_SYS, chip.PLL_USB:
            self.registers[pll + 4] = 0x2D
            self.readers[pll] = lambda pll=pll: 1 if self.read(pll + 4) & 0x21 else 0x8000_0001
        self.registers[chip.RESETS_RESET] = chip.RESETS_RESET_RESET_VALUE
        self.readers |= {
            chip.RESETS_RESET_DONE: lambda: ~self.read(chip.RESETS_RESET),
            chip.XOSC_STATUS: lambda: has_crystal << 31,
            chip.CLOCKS_CLK_REF_SELECTED: lambda: 1 << (self.read(chip.CLOCKS_CLK_REF_CTRL) & 3),
            chip.CLOCKS_CLK_SYS_SELECTED: lambda: 1 << (self.read(chip.CLOCKS_CLK_SYS_CTRL) & 1),
        }
        self.resets = {
            chip.PADS_BANK0_GPIO0: 0x200 if name == "rp235x" else 0x100,
            chip.IO_BANK0_GPIO0_CTRL: 0x40 if name == "rp235x" else 0x20,
            chip.PWM_CH0_CSR: 0x1_0000 if name == "rp235x" else 0x4000,
            chip.TIMER_INTR: 0x80_0000 if name == "rp235x" else 0x20_0000,
            chip.UART1: chip.RESETS_RESET_UART1,
            chip.SPI1: chip.RESETS_RESET_SPI1,
            chip.I2C1: chip.RESETS_RESET_I2C1,
            chip.ADC_CS: chip.RESETS_RESET_ADC,
        }
        self.port.start_up()

    def write(self, address, word):
        alias = address >> 12 & 3 if address >> 28 == 4 else 0
        address -= alias << 12
        held = self.read(self.chip.RESETS_RESET)
        assert not any(held & bit for base, bit in self.resets.items() if base >> 12 == address >> 12), hex(address)
        old = self.registers.get(address, 0)
        super().write(address, (word, old ^ word, old | word, old & ~word)[alias])


@pytest.fixture(params=SDK)
def pico(request):
    return Pico(request.param)


@pytest.mark.parametrize("peripheral", STEPS)
def test_the_registers_are_as_the_sdk_leaves_them(pico, peripheral):
    STEPS[peripheral](pico.port, 6 if pico.name == "rp235x" else 4)
    pico.holds(SDK[pico.name][peripheral])


def test_spi_has_the_sdks_rates(pico):
    rates = {1000: 997, 4955: 4953, 24587: 24489, 122057: 121827, 605974: 600000, 3008536: 3000000, 14936820: 12000000}
    assert {rate: pico.port.spi.start(1, rate, 0, 0, 0, 10, 11, 8) for rate in rates} == rates


def test_a_frames_size_and_a_pins_strength_go_to_the_data_sheets_fields(pico):
    control = 0x4008_8000 if pico.name == "rp235x" else 0x4004_0000
    pico.port.spi.start(1, 1_000_000, 0, 0, 0, 10, 11, 8)
    before = pico.read(control)
    pico.port.spi.set_frame_size(1, 12)
    assert (pico.read(control), pico.read(control + 4)) == (before & ~0xF | 11, 2)
    pico.port.gpio.set_drive(10, 2)
    assert pico.read((0x4003_8000 if pico.name == "rp235x" else 0x4001_C000) + 4 + 4 * 10) & 0x70 == 0x60


def test_the_pll_has_the_sdks_settings_for_a_frequency(pico):
    system, chip = pico.port.system, pico.chip
    assert system.frequency() == (150_000_000 if pico.name == "rp235x" else 125_000_000)
    for megahertz, multiplier, dividers in [
        (18, 63, 0x76),
        (48, 120, 0x65),
        (100, 125, 0x53),
        (133, 133, 0x62),
        (200, 100, 0x61),
        (250, 125, 0x61),
    ]:
        assert system.set_frequency(megahertz * 1_000_000) and system.frequency() == megahertz * 1_000_000
        assert (pico.read(chip.PLL_SYS_FBDIV_INT), pico.read(chip.PLL_SYS_PRIM) >> 12) == (multiplier, dividers)
    assert not any(system.set_frequency(hertz) for hertz in (999, 10_000_000, 123_456_000, 420_000_000))


def test_the_core_never_runs_from_a_pll_that_is_being_changed(pico):
    chip, sources = pico.chip, []

    def reset(word):
        if word & chip.RESETS_RESET_PLL_SYS:
            sources.append(pico.read(chip.CLOCKS_CLK_SYS_CTRL))
        pico.registers[chip.RESETS_RESET] = word

    def select(word):
        old = pico.read(chip.CLOCKS_CLK_SYS_CTRL)
        assert old >> 5 == word >> 5 or not (old | word) & 1, "the choice between the PLLs would glitch"
        pico.registers[chip.CLOCKS_CLK_SYS_CTRL] = word

    pico.writers |= {chip.RESETS_RESET: reset, chip.CLOCKS_CLK_SYS_CTRL: select}
    assert pico.port.system.set_frequency(200_000_000)
    # As after a debugger's reset, which leaves the clocks running.
    pico.port.start_up()
    assert sources == [0x21, 0]


@pytest.mark.parametrize("name, hertz", [("rp2040", 6_500_000), ("rp235x", 11_000_000)])
def test_without_its_crystal_a_chip_runs_on_its_ring_oscillator(name, hertz):
    pico = Pico(name, has_crystal=False)
    assert pico.port.system.frequency() == hertz and not pico.port.system.set_frequency(48_000_000)
    assert pico.port.spi.start(1, hertz, 0, 0, 0, 10, 11, 8) == hertz // 2
    assert pico.read(pico.chip.CLOCKS_CLK_SYS_CTRL) == pico.read(pico.chip.CLOCKS_CLK_REF_CTRL) == 0


def test_a_pad_of_the_rp2350_is_isolated_until_its_pin_is_ready():
    pico = Pico("rp235x")
    pico.port.gpio.set_mode(25, pico.common.OUT)
    assert pico.writes[-4:] == [(0xD000_0038, 1 << 25), (0x4003_8068, 0x156), (0x4002_80CC, 5), (0x4003_8068, 0x56)]


def test_the_rp2350s_id_is_its_first_four_rows_of_otp_from_the_last():
    pico = Pico("rp235x")
    pico.registers |= {0x4013_0000: 0x3333_4444, 0x4013_0004: 0x9111_2222}
    assert pico.port.system.unique_id() == bytes.fromhex("9111222233334444")


def test_the_rp2350s_generator_gives_each_word_once_and_none_that_failed_its_checks():
    pico = Pico("rp235x")
    outcomes = [False, True, True]

    def start(_):
        is_sound = bool(outcomes) and outcomes.pop(0)
        pico.registers |= {0x400F_0104: 1 if is_sound else 2, 0x400F_0110: int(is_sound)}
        pico.registers |= {0x400F_0114 + 4 * index: 10 * len(outcomes) + index for index in range(6)}

    pico.writers[0x400F_012C] = start
    assert [pico.port.entropy.word() for _ in range(13)] == [10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, -1]


def test_only_the_programs_own_use_of_the_watchdog_counts_as_a_cause(pico):
    pico.registers[pico.chip.WATCHDOG_REASON] = 1
    assert pico.port.system.reset_cause() == pico.common.PWRON_RESET
    pico.port.watchdog.start(100)
    assert pico.port.system.reset_cause() == pico.common.WDT_RESET


def test_an_alarm_whose_time_has_slipped_by_is_set_again_also_across_the_wrap(pico):
    counts = iter([0xFFFF_FFFE, 0xFFFF_FFFF, 0xFFFF_FFFF, 0])
    pico.readers[pico.chip.TIMER_TIMERAWL] = lambda: next(counts)
    pico.port.alarm.set(1)
    assert pico.written(pico.chip.TIMER_ALARM3) == [0xFFFF_FFFF, 1]


def test_the_rp2350s_pins_edges_and_alarm_are_at_the_sdks_addresses():
    pico = Pico("rp235x")
    gpio, edges, alarm = pico.port.gpio, pico.port.edges, pico.port.alarm
    gpio.write(13, True)
    gpio.write(14, False)
    pico.registers |= {0xD000_0004: 1 << 13, 0xD000_0010: 1 << 14, 0x400B_0028: 1000}
    assert [gpio.read(13), gpio.read(14), gpio.driven(13), gpio.driven(14)] == [1, 0, 0, 1]
    edges.watch(13, 13, False, True)
    # As in the SDK, a stale edge is forgotten first.
    assert pico.writes[-2:] == [(0x4002_8234, 0xC << 20), (0x4002_824C, 4 << 20)]
    pico.registers[0x4002_827C] = 4 << 20 | 8 << 24
    assert (edges.take(3 << 13), edges.interrupt(13), alarm.start()) == ((13, 2), 21, 3)
    alarm.set(50)
    pico.holds("d0000018=2000 d0000020=4000 40028234=400000 400b001c=41a 400b0020=8 400b003c=8 400b0040=8")
