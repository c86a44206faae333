"""Which versions of the firmware xc's images suit, and how those differ."""

import importlib
import re
from dataclasses import dataclass

from xc._errors import DeviceError

_RAISED = (
    "RTIOUnderflow",
    "RTIOOverflow",
    "RTIODestinationUnreachable",
    "DMAError",
    "I2CError",
    "CacheError",
    "SPIError",
)
# Before this commit, betas of ARTIQ 9 changed how names are passed and how exceptions are numbered.
_FIRST_KNOWN_OF_9 = 9205


@dataclass(frozen=True)
class Firmware:
    takes_names_by_pointer: bool
    # The exceptions that syscalls raise, by their numbers.
    exceptions: dict[int, str]


_KNOWN = {8: Firmware(True, dict(enumerate(_RAISED, 1))), 9: Firmware(False, dict(enumerate(_RAISED)))}


def firmware_of(version: str) -> Firmware:
    numbers = re.match(r"(\d+)\.(\d+)", version)
    major, commit = map(int, numbers.groups()) if numbers else (0, 0)
    if major not in _KNOWN or (major == 9 and 0 < commit < _FIRST_KNOWN_OF_9):
        known = f"ARTIQ 8, and 9 from 9.{_FIRST_KNOWN_OF_9}"
        raise DeviceError(f"the firmware's version is {version!r}, and xc knows only {known}. Nothing was loaded")
    installed = _installed_version()
    # ARTIQ's own rule, for which it only warns.
    is_beta = version.endswith(".beta") or (installed or "").endswith(".beta")
    if installed and (version != installed if is_beta else installed.partition(".")[0] != str(major)):
        raise DeviceError(
            f"the firmware's version is {version}, but ARTIQ {installed} is installed. Nothing was loaded"
        )
    return _KNOWN[major]


def _installed_version() -> str | None:
    try:
        return str(importlib.import_module("artiq").__version__)
    except (ImportError, AttributeError):
        return None
