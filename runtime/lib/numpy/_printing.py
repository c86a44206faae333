"""`str` and `repr` of arrays: the shown elements become words of one width, which are then laid out in lines."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.intrinsics import has_single_floats, never_inline
from _xc.numbers.floats import is_finite, is_nan, is_negative
from _xc.numerals.digits import Digits, rounded_digits, shortest_digits, single_digits
from _xc.numerals.floats import positional

from numpy._scalars import bool_, complex128, float32, float64, int64


class Options:
    def __init__(self) -> None:
        self.precision = 8
        self.threshold = 1000
        self.edgeitems = 3
        self.linewidth = 75
        self.suppress = False

    def changed(self, precision: Any, threshold: Any, edgeitems: Any, linewidth: Any, suppress: Any) -> "Options":
        new = Options()
        new.precision = self.precision if precision is None else to_index(precision)
        new.threshold = self.threshold if threshold is None else int(min(threshold, 1 << 62))
        new.edgeitems = self.edgeitems if edgeitems is None else to_index(edgeitems)
        new.linewidth = self.linewidth if linewidth is None else int(min(linewidth, 1 << 62))
        new.suppress = self.suppress if suppress is None else bool(suppress)
        return new


current = Options()


def set_printoptions(
    precision: Any = None, threshold: Any = None, edgeitems: Any = None, linewidth: Any = None, suppress: Any = None
) -> None:
    global current
    current = current.changed(precision, threshold, edgeitems, linewidth, suppress)


class printoptions:
    def __init__(
        self,
        precision: Any = None,
        threshold: Any = None,
        edgeitems: Any = None,
        linewidth: Any = None,
        suppress: Any = None,
    ) -> None:
        self._other = current.changed(precision, threshold, edgeitems, linewidth, suppress)

    def __enter__(self) -> None:
        global current
        current, self._other = self._other, current

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        self.__enter__()


def array_str(a: Any) -> str:
    return array_text(a, current, " ", 0, 0) if a.ndim else str(a._result())


def array2string(
    a: Any,
    max_line_width: Any = None,
    precision: Any = None,
    suppress_small: Any = None,
    separator: str = " ",
    prefix: str = "",
    *,
    threshold: Any = None,
    edgeitems: Any = None,
) -> str:
    options = current.changed(precision, threshold, edgeitems, max_line_width, suppress_small)
    return array_text(a, options, separator, len(prefix), 0)


def array_repr(arr: Any) -> str:
    text = "array(" + array_text(arr, current, ", ", 6, 1)
    extras = ""
    if (arr.size == 0 and arr.ndim != 1) or arr.size > current.threshold:
        extras = "shape=" + str(arr.shape)
    scalar = arr._type
    if arr.size == 0 or not (scalar is float64 or scalar is int64 or scalar is bool_ or scalar is complex128):
        extras += (", dtype=" if extras else "dtype=") + scalar._name
    if not extras:
        return text + ")"
    fits = len(text) - text.rfind("\n") + len(extras) + 2 <= current.linewidth
    return text + (", " if fits else ",\n      ") + extras + ")"


def array_text(array: Any, options: Options, separator: str, indent: int, suffix: int) -> str:
    if array.size == 0:
        return "[]"
    edge = options.edgeitems if array.size > options.threshold else array.size
    shown = []
    gather_shown(array, edge, shown)
    words = words_of(shown, array._type, options)
    if array.ndim == 0:
        return words[0].strip()
    words.reverse()
    return laid_out(words, list(array.shape), edge, separator, indent + 1, options.linewidth - suffix)


def gather_shown(array: Any, edge: int, shown: Any) -> None:
    if array.ndim == 0:
        shown.append(array._result())
    else:
        for index in range(len(array)):
            if index < edge or index >= len(array) - edge:
                gather_shown(array._row(index), edge, shown)


def words_of(shown: Any, scalar: Any, options: Options) -> list[str]:
    if scalar is bool_:
        return [" True" if item else "False" for item in shown]
    if scalar._kind == "f":
        return float_words([item._value_ for item in shown], scalar is float32, "", options)
    if scalar._kind == "c":
        reals = float_words([item._value_.real for item in shown], False, "", options)
        imaginaries = float_words([item._value_.imag for item in shown], False, "+", options)
        return [real + (imag.rstrip() + "j").ljust(len(imag) + 1) for real, imag in zip(reals, imaginaries)]
    return aligned([item.__str__() for item in shown])


def aligned(words: list[str]) -> list[str]:
    width = 0
    for word in words:
        width = max(width, len(word))
    return [word.rjust(width) for word in words]


@never_inline
def float_words(numbers: list[float], single: bool, plus: str, options: Options) -> list[str]:
    scientific = needs_exponents(numbers, single, options.suppress)
    places, exponent_width = 0, 2
    for x in numbers:
        if is_finite(x):
            digits = shown_digits(x, single, scientific, options.precision)
            places = max(places, digits.count - (1 if scientific else digits.point))
            if abs(digits.point - 1) >= 100:
                exponent_width = 3
    words = []
    for x in numbers:
        sign = "-" if is_negative(x) and not is_nan(x) else plus
        if not is_finite(x):
            words.append(sign + ("nan" if is_nan(x) else "inf"))
        elif scientific:
            digits = shown_digits(x, single, True, options.precision)
            if digits.count <= places:
                digits = rounded_digits(x, places + 1, False)
            exponent = ("e-" if digits.point < 1 else "e+") + str(abs(digits.point - 1)).rjust(exponent_width, "0")
            words.append(sign + positional(Digits(digits.data, digits.count, 1), places, True) + exponent)
        else:
            digits = shown_digits(x, single, False, options.precision)
            own = max(digits.count - digits.point, 0)
            words.append(sign + positional(digits, own, True) + " " * (places - own))
    return aligned(words)


def needs_exponents(numbers: list[float], single: bool, suppress: bool) -> bool:
    least, most = 0.0, 0.0
    for x in numbers:
        if is_finite(x) and x != 0.0:
            least, most = abs(x) if least == 0.0 else min(least, abs(x)), max(most, abs(x))
    if most == 0.0 or most >= (1e6 if single else 1e8):
        return most != 0.0
    if single:
        return not suppress and bool(float32(least) < 1e-4 or float32(most) / least > 1000.0)
    return not suppress and (least < 1e-4 or most / least > 1000.0)


def shown_digits(x: float, single: bool, scientific: bool, precision: int) -> Digits:
    digits = single_digits(x) if single or has_single_floats() else shortest_digits(x)
    if digits.count - (1 if scientific else digits.point) <= precision:
        return digits
    return rounded_digits(x, precision + 1 if scientific else precision, not scientific)


@never_inline
def laid_out(words: list[str], shape: list[int], edge: int, separator: str, indent: int, width: int) -> str:
    """Takes its words from the end of the list. Each level of brackets indents by one, and narrows the line by one."""
    count = min(shape[0], 2 * edge + 1)
    gap = edge if shape[0] > 2 * edge else -1
    text, column = "[", indent
    for index in range(count):
        if len(shape) > 1:
            if index:
                text += separator.rstrip() + "\n" * (len(shape) - 1) + " " * indent
            text += "..." if index == gap else laid_out(words, shape[1:], edge, separator, indent + 1, width - 1)
            continue
        word = "..." if index == gap else words.pop()
        if column + len(word) > width - 1 and column > indent:
            text, column = text.rstrip() + "\n" + " " * indent, indent
        text += word + separator if index < count - 1 else word
        column += len(word) + len(separator)
    return text + "]"
