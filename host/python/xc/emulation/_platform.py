"""One of Renode's descriptions of a chip, as entries that can be dropped, changed and added."""

import re
from pathlib import Path

from xc.emulation._errors import EmulatorError

# These take long to make, and no driver of xc's uses them.
_UNWANTED = r"sysbus|ethernet|phy|(fd)?can.*|ltdc|dma2d|sdmmc|qspi|i2s|pdm|radio|(fsmc|sdram|sram)Bank\d|externalFlash"


class Platform:
    def __init__(self) -> None:
        self._entries: list[tuple[str, str]] = []

    @staticmethod
    def read(path: Path) -> "Platform":
        """The entry `sysbus` is dropped too, since it would download an SVD file."""
        platform = Platform()
        try:
            platform.add(path.read_text(encoding="utf-8-sig"))
        except OSError as error:
            raise EmulatorError(f"cannot read Renode's {path}: {error.strerror}") from None
        platform.drop(_UNWANTED)
        return platform

    def add(self, text: str) -> None:
        """Entries in Renode's language. One that has no type changes an earlier one."""
        # A script in three quotes may have lines that look like the start of an entry.
        entry = r"^(\w+) *:(?:'''[\s\S]*?'''|.)*(?:\n(?!\w)(?:'''[\s\S]*?'''|.)*)*"
        self._entries += [(it[1], it[0].rstrip()) for it in re.finditer(entry, text, re.MULTILINE)]

    def drop(self, pattern: str) -> None:
        self._entries = [(name, text) for name, text in self._entries if not re.fullmatch(pattern, name)]

    def named(self, pattern: str) -> list[str]:
        return list(dict.fromkeys(name for name, _ in self._entries if re.fullmatch(pattern, name)))

    def address(self, name: str) -> int:
        text = next(text for each, text in self._entries if each == name)
        return int(re.findall(r"sysbus <?(0x\w+)", text)[0], 16)

    def text(self) -> str:
        return "".join(f"{text}\n\n" for _, text in self._entries)
