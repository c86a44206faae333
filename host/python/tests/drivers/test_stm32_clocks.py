"""Each STM32 line's clock set-up, read back from its registers and held against the limits in ST's documents.

The limits are those of the data sheets, ST's CMSIS headers and its LL drivers, in megahertz, for 2.7 V or more.
"""

from fractions import Fraction
from typing import NamedTuple

import pytest
from stm32_bench import MEGA, Stm32


class Limits(NamedTuple):
    core: int
    main_bus: int
    first_bus: float
    second_bus: float
    # The fastest main bus for each number of wait states.
    flash: tuple
    pll_input: tuple
    vco: tuple
    multiplier: tuple


F4_FLASH = (30, 60, 90, 120, 150, 180)
LINES = {
    "F030F4 F030CC F042K6 F051R8 F072RB F091RC": Limits(48, 48, 48, 48, (24, 48), (1, 24), (16, 48), (2, 16)),
    "F100RB": Limits(24, 24, 24, 24, (24,), (1, 24), (16, 24), (2, 16)),
    "F101C8": Limits(36, 36, 36, 36, (24, 48), (1, 25), (16, 36), (2, 16)),
    "F102C8": Limits(48, 48, 24, 48, (24, 48), (1, 25), (16, 48), (2, 16)),
    "F103C8": Limits(72, 72, 36, 72, (24, 48, 72), (1, 25), (16, 72), (2, 16)),
    "F107VC": Limits(72, 72, 36, 72, (24, 48, 72), (3, 12), (18, 72), (4, 9)),
    "F401CC": Limits(84, 84, 42, 84, F4_FLASH, (0.95, 2.1), (192, 432), (50, 432)),
    "F410RB F411CE F412ZG": Limits(100, 100, 50, 100, (30, 64, 90, 100), (0.95, 2.1), (100, 432), (50, 432)),
    "F413ZH": Limits(100, 100, 50, 100, (25, 50, 75, 100), (0.95, 2.1), (100, 432), (50, 432)),
    "F407VG": Limits(168, 168, 42, 84, F4_FLASH, (0.95, 2.1), (100, 432), (50, 432)),
    "F429ZI F446RE F469NI": Limits(180, 180, 45, 90, F4_FLASH, (0.95, 2.1), (192, 432), (50, 432)),
    "G030F6 G071RB G0B1RE": Limits(64, 64, 64, 64, (24, 48, 64), (2.66, 16), (96, 344), (8, 86)),
    "G431KB G474RE": Limits(170, 170, 170, 170, (34, 68, 102, 136, 170), (2.66, 16), (96, 344), (8, 127)),
    "L412KB L432KC L476RG": Limits(80, 80, 80, 80, (16, 32, 48, 64, 80), (4, 16), (64, 344), (8, 86)),
    "L4R5ZI L4P5ZG": Limits(120, 120, 120, 120, (20, 40, 60, 80, 100, 120), (2.66, 8), (64, 344), (8, 127)),
    "H743ZI H750VB H755ZI": Limits(400, 200, 100, 100, (70, 140, 210), (2, 16), (192, 836), (4, 512)),
    "H723ZG H735IG": Limits(520, 275, 137.5, 137.5, (70, 140, 210, 275), (2, 16), (192, 836), (4, 512)),
    "H7A3ZI": Limits(280, 280, 140, 140, (42, 84, 126, 168, 210, 252, 280), (2, 16), (128, 560), (8, 420)),
}
LIMITS = {part: limits for parts, limits in LINES.items() for part in parts.split()}
INTERNAL = {"F0": 8, "F1": 8, "H7": 64}
POWER = 0x4000_7000


class Tree(NamedTuple):
    uses_crystal: bool
    pll_input: Fraction
    multiplier: int
    system: Fraction
    main_code: int
    bus_codes: list
    wait_states: int


def tree_of(bench, crystal):
    """By the reference manuals' bits."""
    family, internal = bench.family, Fraction(INTERNAL.get(bench.family, 16))

    def rcc(offset, low, width=1):
        return bench.field(bench.rcc + offset, low, width)

    if family in ("F0", "F1"):
        has_predivider = family == "F0" or bench.part[:4] in ("F100", "F107")
        assert rcc(4, 0, 2) == 2 and (not has_predivider or rcc(0x2C, 0) == rcc(4, 17))
        entering = crystal / (1 + (rcc(0x2C, 0, 4) if has_predivider else rcc(4, 17))) if rcc(4, 16) else internal / 2
        times, buses = rcc(4, 18, 4) + 2, [rcc(4, 8, 3), rcc(4, 8 if family == "F0" else 11, 3)]
        return Tree(rcc(4, 16), entering, times, entering * times, rcc(4, 4, 4), buses, bench.field(0x4002_2000, 0, 3))
    if family == "F4":
        entering, times = (crystal if rcc(4, 22) else internal) / rcc(4, 0, 6), rcc(4, 6, 9)
        assert rcc(8, 0, 2) == 2 and rcc(4, 0, 6) >= 2 and rcc(4, 24, 4) >= 2 and entering * times / rcc(4, 24, 4) <= 48
        system, buses = entering * times / (2 * rcc(4, 16, 2) + 2), [rcc(8, 10, 3), rcc(8, 13, 3)]
        return Tree(rcc(4, 22), entering, times, system, rcc(8, 4, 4), buses, bench.field(0x4002_3C00, 0, 4))
    if family == "H7":
        entering, times, after = (
            {0: internal, 2: crystal}[rcc(0x28, 0, 2)] / rcc(0x28, 4, 6),
            rcc(0x30, 0, 9) + 1,
            rcc(0x30, 9, 7) + 1,
        )
        assert rcc(0x10, 0, 3) == 3 and rcc(0x2C, 16) and not rcc(0x2C, 0, 2) and not rcc(0x18, 8, 4)
        assert 1 << rcc(0x2C, 2, 2) <= entering <= 2 << rcc(0x2C, 2, 2) and (after % 2 == 0 or bench.part[2] in "23")
        buses = [rcc(0x1C, 4, 3), rcc(0x1C, 8, 3), rcc(0x18, 4, 3), rcc(0x20, 4, 3)]
        return Tree(
            rcc(0x28, 1),
            entering,
            times,
            entering * times / after,
            rcc(0x18, 0, 4),
            buses,
            bench.field(0x5200_2000, 0, 4),
        )
    entering, times = {2: internal, 3: crystal}[rcc(0xC, 0, 2)] / (rcc(0xC, 4, 3) + 1), rcc(0xC, 8, 7)
    if family == "G0":
        assert rcc(8, 0, 3) == 2 and rcc(0xC, 28) and rcc(0xC, 29, 3)
        after, main, buses = rcc(0xC, 29, 3) + 1, rcc(8, 8, 4), [rcc(8, 12, 3)] * 2
    else:
        assert rcc(8, 0, 2) == 3 and rcc(0xC, 24) and entering * times / (2 * rcc(0xC, 21, 2) + 2) <= 48
        after, main, buses = 2 * rcc(0xC, 25, 2) + 2, rcc(8, 4, 4), [rcc(8, 8, 3), rcc(8, 11, 3)]
    return Tree(rcc(0xC, 0), entering, times, entering * times / after, main, buses, bench.field(0x4002_2000, 0, 4))


def check_voltage(bench, system):
    line = bench.part[:4]
    if bench.family == "F4":
        assert bench.field(POWER, 14, 2) == {"F401": 2, "F407": 1}.get(line, 3)
        assert bench.field(POWER, 16, 2) == 3 or system <= 168
    elif bench.family == "H7":
        assert bench.field(0x5802_4818, 14, 2) == (0 if line[2] in "23" else 3)
    elif bench.family in ("G0", "G4", "L4"):
        assert bench.field(POWER, 9, 2) == 1
        assert bench.field(POWER + 0x80, 8) == 0 or system <= (150 if bench.family == "G4" else 80)


def checked(part, broken="", **settings):
    """Gives the tree, once it and the drivers' idea of it are found right."""
    limits = LIMITS[part]
    bench = Stm32(part, broken, **settings, **({"supply": "ldo"} if part[:2] == "H7" else {}))
    # Without the boost.
    bench.registers[POWER + 0x80] = 1 << 8
    tree = tree_of(bench.started(), Fraction(settings.get("crystal", 0), MEGA))
    main_bus = tree.system / {0: 1, 8: 2}[tree.main_code]
    buses = [main_bus / {0: 1, 4: 2, 5: 4}[code] for code in tree.bus_codes]
    assert limits.pll_input[0] <= tree.pll_input <= limits.pll_input[1]
    assert limits.multiplier[0] <= tree.multiplier <= limits.multiplier[1]
    assert limits.vco[0] <= tree.pll_input * tree.multiplier <= limits.vco[1]
    assert tree.system <= limits.core and main_bus <= min(limits.main_bus, limits.flash[tree.wait_states])
    assert buses[0] <= limits.first_bus and max(buses) <= limits.second_bus
    if bench.family == "G4" and bench.field(POWER + 0x80, 8):
        assert main_bus <= 30 * (tree.wait_states + 1)
    check_voltage(bench, tree.system)
    clock = bench.port.clock
    assert bench.clock_rates == [bench.port.system.frequency()] == [int(tree.system * MEGA)]
    for number, bus in enumerate(buses[:2], 1):
        assert clock.bus_frequency(number) == int(bus * MEGA)
        assert clock.timer_frequency(number) == int(min(2 * bus, main_bus) * MEGA)
    return tree


@pytest.mark.parametrize("part", LIMITS)
def test_each_line_runs_at_its_rated_clock_within_its_limits(part):
    rated = LIMITS[part].core
    assert checked(part, crystal=8 * MEGA).system == rated
    for hertz in (4 * MEGA, 12 * MEGA, 14_745_600, 25 * MEGA):
        tree = checked(part, crystal=hertz)
        assert tree.uses_crystal and tree.system >= rated / 2
    for megahertz in (24, rated // 2 + 12, rated - 1 if rated > 24 else 24):
        assert 0.8 * megahertz <= checked(part, crystal=8 * MEGA, frequency=megahertz * MEGA).system <= megahertz


@pytest.mark.parametrize("part", LIMITS)
def test_a_crystal_that_does_not_start_gives_way_to_the_internal_oscillator(part):
    tree = checked(part, "crystal", crystal=8 * MEGA)
    assert tree == checked(part) and not tree.uses_crystal
    assert tree.system == {"F103C8": 64, "F107VC": 36}.get(part, LIMITS[part].core)


@pytest.mark.parametrize("part", ["F072RB", "F103C8", "F407VG", "G071RB", "G474RE", "L476RG", "H743ZI"])
def test_a_pll_that_does_not_lock_leaves_the_time_and_the_rates_right(part):
    bench = Stm32(part, "pll").started()
    internal = INTERNAL.get(bench.family, 16) * MEGA
    assert bench.clock_rates == [internal] == [bench.port.clock.bus_frequency(1)]


def test_the_flash_and_the_buses_are_slowed_before_the_core_speeds_up():
    bench = Stm32("F429ZI", crystal=8 * MEGA).started()
    switch = next(index for index, (at, word) in enumerate(bench.writes) if at == 0x4002_3808 and word & 3 == 2)
    before = dict(bench.writes[:switch])
    assert (before[0x4002_3C00] & 15, before[0x4002_3808] >> 10, before[POWER] >> 16) == (5, 0b100_101, 3)


def test_the_g4_passes_through_half_speed():
    bench = Stm32("G474RE").started()
    assert [word & 0xF3 for word in bench.written(0x4002_1008)] == [0x01, 0x81, 0x83, 0x03]


def test_a_pll_that_a_boot_loader_left_running_is_stopped_first():
    bench = Stm32("F411CE")
    bench.registers |= {0x4002_3800: 1 << 24 | 1 << 16, 0x4002_3808: 2}
    bench.writers[0x4002_3804] = lambda word: bench.registers.update({"pll was on": bench.field(0x4002_3800, 24)})
    assert bench.started().registers["pll was on"] == 0


@pytest.mark.parametrize(
    "target, core, bus, rates",
    [
        # As `xc targets blackpill` used to write it, and then with a PLL of the file's own.
        ({"clock_frequency": 16 * MEGA, "frequency": 16 * MEGA}, 16, 16, []),
        ({"clock_frequency": 96 * MEGA, "frequency": 48 * MEGA, "has_setup": True}, 96, 48, []),
        # It inherits a board, and has its own `clock`, `machine` or `setup`.
        ({"clock_frequency": 96 * MEGA}, 96, 96, []),
        ({"frequency": 16 * MEGA}, 16, 16, [16 * MEGA]),
        ({"has_setup": True}, 16, 16, [16 * MEGA]),
    ],
)
def test_a_file_that_states_its_clock_or_has_steps_is_left_alone(target, core, bus, rates):
    bench = Stm32("F411CE", target=target).started()
    assert [at for at, _ in bench.writes] == [0x4002_3830]
    assert (bench.port.system.frequency(), bench.port.clock.bus_frequency(1)) == (core * MEGA, bus * MEGA)
    assert bench.clock_rates == rates


def test_the_h7s_supply_is_set_first_and_never_guessed():
    assert Stm32("H743ZI").started().writes[0] == (0x5802_480C, 0b010)
    assert Stm32("H743ZI", target={"clock_frequency": 64 * MEGA}).started().writes[0] == (0x5802_480C, 0b010)
    assert Stm32("H755ZI", supply="smps").started().writes[0] == (0x5802_480C, 0b100)
    unknown = Stm32("H755ZI").started()
    assert not unknown.written(0x5802_480C) and unknown.clock_rates == [64 * MEGA]


@pytest.mark.parametrize(
    "part, gate", [("F103C8", "40021014=1"), ("F411CE", "40023830=200000"), ("G071RB", "40021038=1")]
)
def test_dma_keeps_ram_readable_for_a_probe_while_the_core_sleeps(part, gate):
    Stm32(part).started().holds(gate)


@pytest.mark.parametrize(
    "part, settings",
    [
        ("F411CE", {"crystal": 8}),
        ("F401CC", {"frequency": 100 * MEGA}),
        ("H743ZI", {"supply": "smps"}),
        ("H755ZI", {"crystal": 8 * MEGA}),
        ("F411CE", {"crystal": 8 * MEGA, "target": {"clock_frequency": 16 * MEGA}}),
    ],
)
def test_settings_that_cannot_hold_are_refused(part, settings):
    with pytest.raises(NotImplementedError, match="settings"):
        Stm32(part, **settings).started()
