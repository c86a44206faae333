"""Enumerations. The frontend calls `_begin`, and then `_define` for each member of a class body."""

from typing import Any

from _xc.intrinsics import (
    ABSENT,
    allocate,
    class_of,
    form,
    inline,
    is_overridden,
    is_subclass,
    lang,
    mistake,
    shared,
    unsupported,
)
from _xc.model.objects import function

auto = form()


@lang("Enum")
@shared
class Enum:
    _name_: Any

    @inline
    def __new__(cls, *arguments: Any) -> Any:
        return allocate(cls)

    @classmethod
    def _begin(cls) -> None:
        cls._members = []
        cls._named = []

    @classmethod
    def _define(cls, name: str, raw: Any) -> Any:
        if class_of(raw) is function:
            unsupported("an enum cannot be given a function that is made at run time", "define a method with 'def'")
        arguments = raw if isinstance(raw, tuple) and not is_subclass(cls, tuple) else (raw,)
        member = cls.__new__(cls, *arguments)
        if not isinstance(member, (int, float)) and not hasattr(member, "_value_"):
            member._value_ = raw
        member._name_ = name
        if is_overridden(member, "__init__"):
            member.__init__(*arguments)
        earlier = cls._member_with(member._value_)
        if earlier is not None:
            member = earlier
        elif member._is_canonical():
            cls._members.append(member)
        cls._named.append((name, member))
        return member

    @inline
    def _is_canonical(self) -> bool:
        return True

    @classmethod
    def _member_with(cls, raw: Any) -> Any:
        for _, member in cls._named:
            if member._value_ == raw:
                return member
        return None

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: Any) -> Any:
        return max(last_values) + 1 if last_values else start

    @classmethod
    def _construct(cls, value: Any, names: Any = ABSENT, **options: Any) -> Any:
        if names is not ABSENT:
            unsupported("this enum cannot be made by a call", "give it literal names, or write a `class` statement")
        if isinstance(value, cls):
            return value
        member = cls._member_with(value)
        if member is None:
            member = cls._missing_(value)
        if member is None:
            raise ValueError(repr(value) + " is not a valid " + cls.__qualname__)
        return member

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    @property
    @inline
    def name(self) -> Any:
        return self._name_

    @property
    @inline
    def value(self) -> Any:
        return self._value_

    @name.setter
    def name(self, name: Any) -> None:
        mistake(AttributeError, "<enum 'Enum'> cannot set attribute 'name'")

    @value.setter
    def value(self, value: Any) -> None:
        mistake(AttributeError, "<enum 'Enum'> cannot set attribute 'value'")

    def __repr__(self) -> str:
        return "<" + class_of(self).__name__ + "." + self._name_ + ": " + repr(self._value_) + ">"

    def __str__(self) -> str:
        return class_of(self).__name__ + "." + self._name_

    def __format__(self, spec: str) -> str:
        return format(str(self), spec) if spec else str(self)

    @classmethod
    def _class_iter(cls) -> Any:
        return iter(cls._members)

    @classmethod
    def _class_reversed(cls) -> Any:
        return reversed(cls._members)

    @classmethod
    def _class_len(cls) -> int:
        return len(cls._members)

    @classmethod
    def _class_contains(cls, item: Any) -> bool:
        if not isinstance(item, Enum):
            raise TypeError(f"unsupported operand type(s) for 'in': '{class_of(item).__qualname__}' and 'EnumType'")
        return isinstance(item, cls) and any(member is item for _, member in cls._named)

    @classmethod
    def _class_getitem(cls, key: Any) -> Any:
        for name, member in cls._named:
            if name == key:
                return member
        raise KeyError(key)

    @classmethod
    def _class_repr(cls) -> str:
        return "<enum '" + cls.__name__ + "'>"

    @classmethod
    def _class_members(cls) -> Any:
        return dict(cls._named)


class IntEnum(int, Enum):
    __repr__ = Enum.__repr__

    def __str__(self) -> str:
        return repr(self._value_)

    __format__ = int.__format__


class StrEnum(str, Enum):
    __repr__ = Enum.__repr__

    def __str__(self) -> str:
        return self._value_

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: Any) -> Any:
        return name.lower()


class Flag(Enum):
    # Whether bits that no member has are kept, where a plain flag refuses them.
    _keeps_unknown = False

    @classmethod
    def _begin(cls) -> None:
        cls._members = []
        cls._named = []
        cls._combined = []

    def _is_canonical(self) -> bool:
        return self._value_.bit_count() == 1

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: Any) -> Any:
        return 1 << max(last_values).bit_length() if last_values else start

    @classmethod
    def _known_bits(cls) -> int:
        bits = 0
        for _, member in cls._named:
            bits |= member._value_
        return bits

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        if not isinstance(value, int):
            return None
        bits, known = int(value), cls._known_bits()
        if bits < 0:
            return cls(bits + max(1 << known.bit_length(), 1 << bits.bit_length() if cls._keeps_unknown else 0))
        if bits & ~known and not cls._keeps_unknown:
            width = max(bits.bit_length(), known.bit_length())
            given, allowed = f"{bits:0{width}b}", f"{known:0{width}b}"
            raise ValueError(f"{cls!r} invalid value {bits}\n    given 0b0 {given}\n  allowed 0b0 {allowed}")
        for member in cls._combined:
            if member._value_ == bits:
                return member
        member = allocate(cls)
        member._value_ = bits
        member._name_ = ""
        cls._combined.append(member)
        return member

    @property
    def name(self) -> Any:
        if self._name_:
            return self._name_
        cls, bits = class_of(self), self._value_
        parts = list(self)
        if any(bits >> bit & 1 and cls._member_with(1 << bit) is None for bit in range(bits.bit_length())):
            for _, member in cls._named:
                if member._value_ and member._value_ & bits == member._value_ and member not in parts:
                    parts.append(member)
        names, unknown = [member._name_ for member in parts], bits
        for member in parts:
            unknown &= ~member._value_
        if names and unknown:
            names.append(str(unknown))
        return "|".join(names) if names else None

    def __iter__(self) -> Any:
        for member in class_of(self)._members:
            if member._value_ & self._value_:
                yield member

    def __len__(self) -> int:
        return self._value_.bit_count()

    @inline
    def __bool__(self) -> bool:
        return self._value_ != 0

    def __contains__(self, other: Any) -> bool:
        if not isinstance(other, class_of(self)):
            kinds = f"'{class_of(other).__qualname__}' and '{class_of(self).__qualname__}'"
            raise TypeError("unsupported operand type(s) for 'in': " + kinds)
        return other._value_ & self._value_ == other._value_

    @inline
    def _bits_of(self, other: Any) -> Any:
        if isinstance(other, class_of(self)):
            return other._value_
        return int(other) if isinstance(self, int) and isinstance(other, int) else None

    def __or__(self, other: Any) -> Any:
        bits = self._bits_of(other)
        return NotImplemented if bits is None else class_of(self)(self._value_ | bits)

    def __and__(self, other: Any) -> Any:
        bits = self._bits_of(other)
        return NotImplemented if bits is None else class_of(self)(self._value_ & bits)

    def __xor__(self, other: Any) -> Any:
        bits = self._bits_of(other)
        return NotImplemented if bits is None else class_of(self)(self._value_ ^ bits)

    def __invert__(self) -> Any:
        cls = class_of(self)
        return cls(~self._value_ if cls._keeps_unknown else cls._known_bits() & ~self._value_)

    __ror__ = __or__
    __rand__ = __and__
    __rxor__ = __xor__

    def __repr__(self) -> str:
        name = self.name
        return f"<{class_of(self).__name__}{'' if name is None else '.' + name}: {self._value_}>"

    def __str__(self) -> str:
        name = self.name
        return f"{class_of(self).__name__}({self._value_})" if name is None else f"{class_of(self).__name__}.{name}"

    @classmethod
    def _class_repr(cls) -> str:
        return "<flag '" + cls.__name__ + "'>"


class IntFlag(Flag, int):
    _keeps_unknown = True

    __new__ = int.__new__
    __format__ = int.__format__

    def __str__(self) -> str:
        return repr(self._value_)


def unique(cls: Any) -> Any:
    aliases = [name + " -> " + member._name_ for name, member in cls._named if name != member._name_]
    if aliases:
        raise ValueError(f"duplicate values found in {cls!r}: " + ", ".join(aliases))
    return cls
