"""The methods of `str` that depend on what its characters are."""

from typing import Any

from _xc.binary.ascii_case import capitalized_case, lower_case, swapped_case, title_case, upper_case
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, Memory, fresh, inline, memory_length, mistake
from _xc.text.builder import Builder
from _xc.text.utf8 import LAST_CODE, ascii_text, code_at, is_ascii, is_known_character, known_code, next_offset
from _xc.unicode.cases import add_capitalized, add_folded, add_lower, add_swapped, add_titled, add_upper, converted
from _xc.unicode.classes import (
    continues_name,
    is_alphabetic,
    is_alphanumeric,
    is_any_digit,
    is_decimal,
    is_lower_case,
    is_numeric,
    is_printable,
    is_title_case,
    is_upper_case,
    is_whitespace,
    starts_name,
)


class Letters:
    @inline
    def _all(self, test: Any) -> bool:
        return test(known_code(self._data)) if is_known_character(self._data) else all_pass(self._data, test)

    def _any(self, test: Any) -> bool:
        data = self._data
        offset = 0
        while offset < memory_length(data) and not test(code_at(data, offset)):
            offset = next_offset(data, offset)
        return offset < memory_length(data)

    def isascii(self) -> bool:
        return is_ascii(self)

    @inline
    def isalpha(self) -> bool:
        return self._all(is_alphabetic)

    @inline
    def isalnum(self) -> bool:
        return self._all(is_alphanumeric)

    @inline
    def isdecimal(self) -> bool:
        return self._all(is_decimal)

    @inline
    def isdigit(self) -> bool:
        return self._all(is_any_digit)

    @inline
    def isnumeric(self) -> bool:
        return self._all(is_numeric)

    @inline
    def isspace(self) -> bool:
        return self._all(is_whitespace)

    def isprintable(self) -> bool:
        return self._length == 0 or self._all(is_printable)

    def isidentifier(self) -> bool:
        return self._all(continues_name) and starts_name(code_at(self._data, 0))

    def islower(self) -> bool:
        return self._any(is_lower_case) and not self._any(is_upper_case) and not self._any(is_title_case)

    def isupper(self) -> bool:
        return self._any(is_upper_case) and not self._any(is_lower_case) and not self._any(is_title_case)

    def istitle(self) -> bool:
        seen = in_word = False
        for letter in self._loop():
            code = ord(letter)
            lower = is_lower_case(code)
            cased = lower or is_upper_case(code) or is_title_case(code)
            if cased and lower != in_word:
                return False
            in_word = cased
            seen = seen or cased
        return seen

    @inline
    def _recased(self, convert_ascii: Any, add: Any) -> str:
        return ascii_text(convert_ascii(self._units())) if is_ascii(self) else converted(self._plain(), add)

    def upper(self) -> str:
        return self._recased(upper_case, add_upper)

    def lower(self) -> str:
        return self._recased(lower_case, add_lower)

    def casefold(self) -> str:
        return self._recased(lower_case, add_folded)

    def swapcase(self) -> str:
        return self._recased(swapped_case, add_swapped)

    def capitalize(self) -> str:
        return self._recased(capitalized_case, add_capitalized)

    def title(self) -> str:
        return self._recased(title_case, add_titled)

    def translate(self, table: Any, /) -> str:
        builder = Builder()
        for letter in self._loop():
            try:
                image = table[ord(letter)]
            except LookupError:
                image = letter
            add_translation(builder, image)
        return builder.text()

    @staticmethod
    @fresh
    def maketrans(sources: Any, images: Any = ABSENT, deleted: Any = ABSENT, /) -> Any:
        table = {}
        if images is ABSENT:
            if not isinstance(sources, dict):
                mistake(TypeError, "if you give only one argument to maketrans it must be a dict")
            for key, image in sources.items():
                table[translation_key(key)] = image
            return table
        if not isinstance(images, str):
            mistake(TypeError, "maketrans() argument 2 must be str, not {}", images)
        if not isinstance(sources, str):
            mistake(TypeError, "first maketrans argument must be a string if there is a second argument")
        if sources._length != images._length:
            fail(ValueError, "the first two maketrans arguments must have equal length")
        for source, image in zip(sources, images):
            table[ord(source)] = ord(image)
        if deleted is not ABSENT:
            if not isinstance(deleted, str):
                mistake(TypeError, "maketrans() argument 3 must be str, not {}", deleted)
            for source in deleted:
                table[ord(source)] = None
        return table


def all_pass(data: Memory, test: Any) -> bool:
    offset = 0
    while offset < memory_length(data):
        if not test(code_at(data, offset)):
            return False
        offset = next_offset(data, offset)
    return offset > 0


def add_translation(builder: Builder, image: Any) -> None:
    if isinstance(image, str):
        builder.add(image._plain())
    elif isinstance(image, int):
        if not 0 <= image <= LAST_CODE:
            fail(ValueError, "character mapping must be in range(0x110000)")
        builder.add(chr(image))
    elif image is not None:
        mistake(TypeError, "character mapping must return integer, None or str")


def translation_key(key: Any) -> Any:
    if isinstance(key, int):
        return key
    if not isinstance(key, str):
        mistake(TypeError, "keys in translate table must be strings or integers")
    if key._length != 1:
        fail(ValueError, "string keys in translate table must be of length 1")
    return ord(key)
