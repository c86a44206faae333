"""What xc says of a target and an image, in `host/device/src/bench/description.rs`."""

from dataclasses import dataclass
from typing import Any

Message = dict[str, Any]


@dataclass(frozen=True)
class Description:
    name: str
    chip: str
    flash: range
    ram: range
    # All names of pins, and those that `machine` knows.
    pins: dict[str, int]
    named_pins: dict[str, int]
    crystal: int
    segments: list[tuple[int, bytes]]
    symbols: dict[str, int]
    main: int
    # The addresses of two words of the mailbox.
    patience: int
    request: int

    @staticmethod
    def of(start: Message) -> "Description":
        target, image = start["target"], start["image"]
        flash, ram = (range(first, first + size) for first, size in (target["flash"], target["ram"]))
        segments = [(address, bytes.fromhex(data)) for address, data in image["segments"]]
        chip = (target["chip"] or "").upper()
        return Description(**target | image | {"chip": chip, "flash": flash, "ram": ram, "segments": segments})

    @property
    def ring(self) -> int:
        """The address of the output ring's write offset. Its buffer and size come before, and its read offset after."""
        return self.symbols["_SEGGER_RTT"] + 36

    @property
    def landmarks(self) -> Message:
        """The addresses that an agent watches."""
        doze = self.symbols.get("xc_doze")
        return {"main": self.main, "ring": self.ring, "doze": doze and doze & ~1}
