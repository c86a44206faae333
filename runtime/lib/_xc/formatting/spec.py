"""The format mini-language: [[fill]align][sign][z][#][0][width][grouping][.precision][kind]."""

from typing import NoReturn

from _xc.formatting.literals import NOTHING, digits_end, length_of, number_between, symbol_at
from _xc.formatting.padding import centred, padded
from _xc.intrinsics import Const, cold, make, value

NO_PRECISION = -1


@value
class Spec:
    """The fields of a literal specification are literals, so only the code that it asks for is compiled."""

    fill: Const
    align: Const
    sign: Const
    positive_zero: Const
    alternate: Const
    width: Const
    grouping: Const
    precision: Const
    kind: Const

    def pad(self, prefix: str, body: str) -> str:
        if self.width == 0:
            return prefix + body
        if self.align == "=":
            return padded(prefix, self.fill, body, self.width)
        if self.align == ">":
            return padded("", self.fill, prefix + body, self.width)
        if self.align == "<":
            return padded(prefix + body, self.fill, "", self.width)
        return centred(prefix + body, self.fill, self.width, 0)


def parse_spec(text: Const, default_kind: Const, type_name: str) -> Spec:
    fill = " "
    align = NOTHING
    index = 0
    if symbol_at(text, 1) in "<>=^":
        fill = text[0]
        align = text[1]
        index = 2
    elif symbol_at(text, 0) in "<>=^":
        align = text[0]
        index = 1
    has_fill = index == 2
    sign = NOTHING
    if symbol_at(text, index) in "+- ":
        sign = text[index]
        index = index + 1
    positive_zero = symbol_at(text, index) == "z"
    if positive_zero:
        index = index + 1
    alternate = symbol_at(text, index) == "#"
    if alternate:
        index = index + 1
    if not has_fill and symbol_at(text, index) == "0":
        fill = "0"
        if align == NOTHING and default_kind != "s":
            align = "="
    if align == NOTHING:
        align = "<" if default_kind == "s" else ">"
    width_end = digits_end(text, index)
    width = number_between(text, index, width_end)
    grouping = grouping_at(text, width_end)
    index = width_end if grouping == NOTHING else width_end + 1
    precision = NO_PRECISION
    if symbol_at(text, index) == ".":
        precision = precision_at(text, index + 1)
        index = digits_end(text, index + 1)
    kind = kind_at(text, index, default_kind, grouping, type_name)
    return make(Spec, fill, align, sign, positive_zero, alternate, width, grouping, precision, kind)


def grouping_at(text: Const, index: Const) -> str:
    grouping = symbol_at(text, index)
    if grouping not in ",_":
        return NOTHING
    following = symbol_at(text, index + 1)
    if following in ",_" and following != grouping:
        raise ValueError("Cannot specify both ',' and '_'.")
    return grouping


def precision_at(text: Const, index: Const) -> int:
    end = digits_end(text, index)
    if end == index:
        raise ValueError("Format specifier missing precision")
    return number_between(text, index, end)


def kind_at(text: Const, index: Const, default_kind: Const, grouping: Const, type_name: str) -> str:
    if length_of(text) > index + 1:
        invalid_spec(text, type_name)
    kind = text[index] if index < length_of(text) else default_kind
    if grouping != NOTHING and kind not in "deEfFgG%\0" and (grouping == "," or kind not in "boxX"):
        cannot_group(grouping, kind)
    return kind


def format_text(text: str, specification: Const, type_name: str) -> str:
    spec = parse_spec(specification, "s", type_name)
    if spec.kind != "s":
        unknown_kind(spec.kind, type_name)
    if spec.sign == " ":
        raise ValueError("Space not allowed in string format specifier")
    if spec.sign != NOTHING:
        raise ValueError("Sign not allowed in string format specifier")
    if spec.positive_zero:
        raise ValueError("Negative zero coercion (z) not allowed in string format specifier")
    if spec.alternate:
        raise ValueError("Alternate form (#) not allowed in string format specifier")
    if spec.align == "=":
        raise ValueError("'=' alignment not allowed in string format specifier")
    return spec.pad("", text if spec.precision == NO_PRECISION else text[: spec.precision])


@cold
def invalid_spec(text: str, type_name: str) -> NoReturn:
    raise ValueError(f"Invalid format specifier '{text}' for object of type '{type_name}'")


@cold
def cannot_group(grouping: str, kind: str) -> NoReturn:
    raise ValueError(f"Cannot specify '{grouping}' with '{shown_symbol(kind)}'.")


@cold
def unknown_kind(kind: str, type_name: str) -> NoReturn:
    raise ValueError(f"Unknown format code '{shown_symbol(kind)}' for object of type '{type_name}'")


def shown_symbol(symbol: str) -> str:
    return symbol if 32 < ord(symbol) < 128 else "\\" + hex(ord(symbol))[1:]
