"""An I2C bus, with Kasli's switches and the chips behind them."""

from xc.artiq._rtio import NoAnswer

EEPROM_ADDRESS = 0xA0

# The outputs of Kasli's two switches, in order.
_PORTS = "EEM6 EEM5 EEM4 EEM3 EEM2 EEM1 EEM7 EEM0 SFP0 SFP1 SFP2 LOC0 EEM8 EEM9 EEM11 EEM10".split()


class Expander:
    """Its pins show what was last written."""

    lasting = ("pins",)

    def __init__(self, pins: int = 0xFF) -> None:
        self.pins = pins

    def write(self, byte: int, is_first: bool) -> None:
        self.pins = byte

    def read(self) -> int:
        return self.pins


class Eeprom:
    """It starts blank, which to an Urukul means that it has not been calibrated."""

    lasting = ("contents",)

    def __init__(self) -> None:
        self.contents, self._pointer = [0xFF] * 256, 0

    def write(self, byte: int, is_first: bool) -> None:
        if is_first:
            self._pointer = byte
        else:
            self.contents[self._next()] = byte

    def read(self) -> int:
        return self.contents[self._next()]

    def _next(self) -> int:
        pointer, self._pointer = self._pointer, (self._pointer + 1) % 256
        return pointer


class I2cBus:
    def __init__(self) -> None:
        # By their addresses of seven bits. A switch's pins are the outputs that it has open.
        self.switches: dict[int, Expander] = {}
        # By port, if it is behind a switch, and by its address for writing.
        self.chips: dict[tuple[str | None, int], Eeprom | Expander] = {}
        self._chip: Eeprom | Expander | None = None
        self._written = 0

    def __call__(self, action: str, *arguments: int) -> int:
        if action == "switch_select":
            address, mask = arguments
            if address not in self.switches:
                raise NoAnswer(f"the kernel sets an I2C switch at {address << 1:#x}, which is not in the database")
            self.switches[address].pins = mask & 0xFF
        elif action == "write":
            return self._write(arguments[0] & 0xFF)
        elif action == "read":
            return self._chip.read() if self._chip else 0xFF
        else:
            self._chip, self._written = None, 0
        return 0

    def _write(self, byte: int) -> bool:
        """Gives whether a chip acknowledges it."""
        if self._written == 0:
            places = [(port, byte & 0xFE) for port in (None, *self._open_ports())]
            self._chip = next(
                (self.chips[place] for place in places if place in self.chips), self.switches.get(byte >> 1)
            )
        elif self._chip:
            self._chip.write(byte, self._written == 1)
        self._written += 1
        return self._chip is not None

    def _open_ports(self) -> list[str]:
        outputs = sum(self.switches[address].pins << 8 * index for index, address in enumerate(sorted(self.switches)))
        return [port for index, port in enumerate(_PORTS) if outputs >> index & 1]
