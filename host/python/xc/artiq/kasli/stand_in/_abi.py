"""What differs between boards and between versions of the firmware."""

from dataclasses import dataclass

BASE = 0x4506_0000
MEMORY_END = 0x5000_0000

_EXCEPTIONS_OF_8 = """RuntimeError RTIOUnderflow RTIOOverflow RTIODestinationUnreachable DMAError I2CError CacheError SPIError
ZeroDivisionError IndexError UnwrapNoneError SubkernelError"""
_EXCEPTIONS_OF_9 = """RTIOUnderflow RTIOOverflow RTIODestinationUnreachable DMAError I2CError CacheError SPIError
SubkernelError AssertionError AttributeError IndexError IOError KeyError NotImplementedError OverflowError RuntimeError
TimeoutError TypeError ValueError ZeroDivisionError LinAlgError UnwrapNoneError CXPError"""


class Panic(Exception):
    """The kernel's processor has faulted or its firmware has panicked. All that a host sees is a closed connection."""


@dataclass(frozen=True)
class Abi:
    version: int
    has_floats: bool

    @property
    def elf_flags(self) -> int:
        return 4 if self.has_floats else 0

    @property
    def low_word_offset(self) -> int:
        """Of the register `now`, whose high word comes first."""
        return 8 if self.has_floats else 4

    @property
    def takes_names_by_pointer(self) -> bool:
        return self.version < 9

    @property
    def exceptions(self) -> list[str]:
        """In the order of their numbers."""
        return (_EXCEPTIONS_OF_8 if self.version < 9 else _EXCEPTIONS_OF_9).split()
