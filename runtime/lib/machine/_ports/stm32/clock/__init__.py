"""Runs the chip at its rated clock: from the board's crystal if that starts, and else from the internal oscillator.

Each kind of clock tree is a module with the data sheets' limits, for a supply of 2.7 V or more, and its own steps.
"""

from _xc.board import CLOCK_FREQUENCY, FREQUENCY, HAS_COUNTER, HAS_SETUP, IS_STAND_IN, chip, setting
from _xc.intrinsics import Const, extern, precomputed, u32, unsupported

from machine._ports.stm32.clock import f0_f1, f4, g0_g4_l4, h7
from machine._ports.stm32.clock.steps import change, comes, settles
from machine._ports.stm32.registers import get_field, placed

KIND = chip.RCC_VERSION
tree = f0_f1 if KIND in "f0 f1" else f4 if KIND == "f4" else h7 if KIND == "h7" else g0_g4_l4

CRYSTAL = setting("crystal", 0)
WANTED = setting("frequency", tree.RATED)
SLOWEST = 24_000_000
IS_ASKED_FOR = CRYSTAL != 0 or setting("frequency", 0) != 0
# A file that states a frequency or has steps of its own was written for the clock that it gets without this.
IS_STATED = CLOCK_FREQUENCY != 0 or FREQUENCY != 0
# Its model has no clock tree, and timers that count at a gigahertz.
IS_QEMU = FREQUENCY > tree.RATED
IS_SET_UP_HERE = not IS_STATED and tree.CAN_BE_SET_UP and (IS_ASKED_FOR or not (HAS_SETUP or IS_STAND_IN))

core_frequency = tree.INTERNAL


@extern("xc_set_clock_frequency")
def set_clock_frequency(frequency: u32) -> None: ...


def start_up() -> None:
    global core_frequency
    check_settings()
    tree.power_up()
    if IS_SET_UP_HERE:
        return_to_internal()
        core_frequency = start_pll()
    if not CLOCK_FREQUENCY:
        set_clock_frequency(frequency())


def check_settings() -> None:
    if IS_ASKED_FOR and not tree.CAN_BE_SET_UP:
        unsupported("this chip's clock needs a `supply` in the target's settings", 'it is "ldo", "smps" or "external"')
    if IS_ASKED_FOR and IS_STATED and not IS_QEMU:
        unsupported(
            "the target's settings ask for a clock, but it also states one", "remove `clock` and `machine.frequency`"
        )
    if CRYSTAL and not tree.SLOWEST_CRYSTAL <= CRYSTAL <= tree.FASTEST_CRYSTAL:
        unsupported("the chip cannot take the `crystal` in the target's settings", "give it in hertz, as 8_000_000")
    if not SLOWEST <= WANTED <= tree.RATED:
        unsupported(
            "the chip cannot run at the `frequency` in the target's settings", "it is from 24 MHz to the rated clock"
        )


def return_to_internal() -> None:
    """A boot loader may have left the PLL running, and then it cannot be set."""
    change(chip.RCC_CR, 0, chip.RCC_CR_HSION)
    comes(chip.RCC_CR, chip.RCC_CR_HSIRDY)
    switch_to(tree.FROM_INTERNAL)
    change(chip.RCC_CR, chip.RCC_CR_PLLON | chip.RCC_CR_HSEON, 0)
    settles(chip.RCC_CR, chip.RCC_CR_PLLRDY | chip.RCC_CR_HSERDY, 0)


def start_pll() -> int:
    """Gives the core's frequency."""
    if not tree.raise_voltage(WANTED):
        return tree.INTERNAL
    if CRYSTAL and start_crystal():
        reached, word = plan(CRYSTAL, True, WANTED)
    else:
        reached, word = plan(tree.INTERNAL, False, WANTED)
    tree.configure_pll(word)
    change(chip.RCC_CR, 0, chip.RCC_CR_PLLON)
    if not (comes(chip.RCC_CR, chip.RCC_CR_PLLRDY) and tree.prepare_switch(WANTED) and slow_flash()):
        return tree.INTERNAL
    tree.divide_buses(WANTED)
    has_switched = switch_to(tree.FROM_PLL)
    tree.finish_switch(WANTED)
    return reached if has_switched else tree.INTERNAL


def start_crystal() -> bool:
    change(chip.RCC_CR, chip.RCC_CR_HSEBYP, chip.RCC_CR_HSEBYP if setting("bypass", False) else 0)
    change(chip.RCC_CR, 0, chip.RCC_CR_HSEON)
    if comes(chip.RCC_CR, chip.RCC_CR_HSERDY):
        return True
    change(chip.RCC_CR, chip.RCC_CR_HSEON, 0)
    return False


def slow_flash() -> bool:
    states = tree.wait_states(WANTED)
    if not states:
        return True
    change(chip.FLASH_ACR, chip.FLASH_ACR_LATENCY, states | tree.FLASH_AIDS)
    return settles(chip.FLASH_ACR, chip.FLASH_ACR_LATENCY, states)


def switch_to(source: Const) -> bool:
    change(chip.RCC_CFGR, chip.RCC_CFGR_SW, source)
    return settles(chip.RCC_CFGR, chip.RCC_CFGR_SWS, placed(chip.RCC_CFGR_SWS, source))


@precomputed
def plan(source: int, is_crystal: bool, wanted: int) -> tuple[int, int]:
    """The fastest that the PLL makes of the source, up to what is wanted, and the tree's word for those factors."""
    best, word = 0, 0
    for before in range(1, tree.LARGEST_DIVIDER + 1):
        if not (
            tree.can_divide(is_crystal, before) and tree.SLOWEST_INPUT * before <= source <= tree.FASTEST_INPUT * before
        ):
            continue
        for after in tree.OUTPUT_DIVIDERS:
            multiplier = min(min(wanted * after, tree.FASTEST_VCO) * before // source, tree.LARGEST_MULTIPLIER)
            vco = source * multiplier // before
            if multiplier >= tree.SMALLEST_MULTIPLIER and vco >= tree.SLOWEST_VCO and vco // after > best:
                best, word = vco // after, tree.pll_word(source, is_crystal, before, multiplier, after)
    return best, word


def frequency() -> int:
    if IS_SET_UP_HERE:
        return core_frequency
    return (
        CLOCK_FREQUENCY
        if CLOCK_FREQUENCY and not HAS_COUNTER
        else FREQUENCY
        if HAS_COUNTER and FREQUENCY
        else tree.AT_RESET
    )


def bus_frequency(bus: int) -> int:
    return tree.INTERNAL if IS_QEMU else FREQUENCY or main_bus_frequency() >> bus_halvings(bus)


def timer_frequency(bus: int) -> int:
    """It is twice that of a bus that is divided."""
    return FREQUENCY or main_bus_frequency() >> max(bus_halvings(bus) - 1, 0)


def main_bus_frequency() -> int:
    return frequency() >> (h7.main_bus_halvings() if KIND == "h7" else 0)


def bus_halvings(bus: int) -> int:
    if KIND == "h7":
        code = h7.bus_code(bus)
    else:
        code = (
            get_field(chip.RCC_CFGR, chip.RCC_CFGR_PPRE1) if bus == 1 else get_field(chip.RCC_CFGR, chip.RCC_CFGR_PPRE2)
        )
    return max(code - 3, 0)
