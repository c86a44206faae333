"""What each family of chips needs besides Renode's own description of it."""

from xc.emulation._description import Description
from xc.emulation._errors import EmulatorError
from xc.emulation._families.family import Family
from xc.emulation._families.fe310 import Fe310
from xc.emulation._families.nrf52 import Nrf52
from xc.emulation._families.stm32 import Stm32F0, Stm32F1, Stm32F4, Stm32G0, Stm32H7
from xc.emulation._families.surroundings import Surroundings

# By the start of the chip's name. `host/device/src/bench/mod.rs` has the same list.
_FAMILIES: dict[str, type[Family]] = {
    "FE310": Fe310,
    "NRF52": Nrf52,
    "STM32F0": Stm32F0,
    "STM32F1": Stm32F1,
    "STM32F4": Stm32F4,
    "STM32G0": Stm32G0,
    "STM32H7": Stm32H7,
}


def family_of(description: Description, board: Surroundings) -> Family:
    for start, family in _FAMILIES.items():
        if description.chip.startswith(start):
            return family(description, board)
    raise EmulatorError(f"neither Renode nor rp2040js has a model of {description.name}")
