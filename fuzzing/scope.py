"""What a generated expression or statement may use."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any


class Kind(Enum):
    """The types of generated values."""

    INT = auto()
    BOOL = auto()
    FLOAT = auto()
    STR = auto()
    # int | None
    OPTIONAL = auto()
    # int | float
    NUMBER = auto()
    # int | str | list[int] | None
    MIXED = auto()
    INTS = auto()
    BYTES = auto()
    # list[list[int]]
    ROWS = auto()
    # dict[int, int]
    COUNTS = auto()
    # dict[str, list[int]]
    GROUPS = auto()
    # tuple[int, list[int]]
    PAIR = auto()
    # An instance of the program's class or of its subclass.
    OBJECT = auto()
    OBJECTS = auto()
    # From int to int.
    FUNCTION = auto()


@dataclass(frozen=True)
class Variable:
    name: str
    kind: Kind
    # Counters of loops are left alone, so that the loops end.
    assignable: bool = True


@dataclass(frozen=True)
class Function:
    name: str
    parameters: tuple[Kind, ...]
    # None for a generator of ints.
    result: Kind | None


@dataclass
class Scope:
    kinds: list[Kind]
    variables: list[Variable] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    # What `return` gives, where it is allowed to give something.
    result: Kind | None = None
    in_generator: bool = False
    in_loop: bool = False

    def inner(self, *variables: Variable, **changes: Any) -> "Scope":
        """The scope of a block, whose new names the code after it does not use."""
        return replace(self, variables=[*self.variables, *variables], functions=[*self.functions], **changes)

    def of_kind(self, kind: Kind) -> list[Variable]:
        return [variable for variable in self.variables if variable.kind is kind]
