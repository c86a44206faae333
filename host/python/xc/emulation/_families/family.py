from xc.emulation._description import Description
from xc.emulation._errors import EmulatorError
from xc.emulation._families.surroundings import Surroundings
from xc.emulation._machine import Machine
from xc.emulation._platform import Platform


class Family:
    # In Renode's `platforms/cpus`.
    stock_file: str
    port_pattern: str
    port_width = 32
    # Ranges in which an access faults unless the platform has something there. The rest hold peripherals, or the
    # maker's constants, and read as zero where there is no model.
    holes: list[tuple[int, int]]

    def __init__(self, description: Description, board: Surroundings) -> None:
        self.description, self.board = description, board

    def adapt(self, platform: Platform) -> None:
        """Makes it the target's chip."""

    def choose_peripherals(self, platform: Platform, machine: Machine) -> None:
        """For what depends on the wiring."""

    def add_models(self, platform: Platform, machine: Machine) -> None:
        """Adds the peripherals that are modelled in Python."""

    def first_pin(self, port: str) -> int:
        return 0

    def pin_number(self, name: str) -> int | None:
        return None

    def pin_name(self, number: int) -> str:
        return f"GPIO{number}"

    def set_voltage(self, machine: Machine, pin: int, volts: float) -> None:
        raise EmulatorError(f"there is no model of an ADC for {self.description.name}")

    def replace_memory(self, platform: Platform, name: str, region: range) -> None:
        platform.drop(name)
        platform.add(f"{name}: Memory.MappedMemory @ sysbus {region.start:#x}\n    size: {len(region):#x}")
