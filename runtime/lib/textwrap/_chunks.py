"""Cutting text into the pieces between which a line may break: runs of spaces, words, and parts of words."""

from _xc.binary.octets import find_byte
from _xc.text.characters import MINUS, UNDERSCORE, is_space
from _xc.unicode.classes import is_alphanumeric, is_decimal

# Stands before and after a word.
NOTHING = 0x20


def chunks_of(text: str, breaks_on_hyphens: bool) -> list[str]:
    units, chunks = text._units(), []
    start = 0
    for end in range(1, units.length() + 1):
        if end == units.length() or is_space(units.at(end)) != is_space(units.at(start)):
            run = text._piece(start, end)
            if breaks_on_hyphens and "-" in run:
                add_parts(chunks, run)
            else:
                chunks.append(run)
            start = end
    return chunks


def add_parts(chunks: list[str], word: str) -> None:
    # The last three also serve for what lies before the start.
    codes = [ord(letter) for letter in word] + [NOTHING] * 3
    start = 0
    while start < len(word):
        end = dash_end(codes, start)
        if end == start:
            end += 1
            while end < len(word) and dash_end(codes, end) == end and not joins_words(codes, end):
                end += 1
            end += joins_words(codes, end)
        chunks.append(word[start:end])
        start = end


def is_word_character(code: int) -> bool:
    return code == UNDERSCORE or is_alphanumeric(code)


def is_letter_like(code: int) -> bool:
    return is_word_character(code) and not is_decimal(code)


def dash_end(codes: list[int], start: int) -> int:
    """The end of two or more hyphens between words, or else the start."""
    before, end = codes[start - 1], start
    if not is_word_character(before) and find_byte(b"!\"'&.,?"._span(), before) < 0:
        return start
    while codes[end] == MINUS:
        end += 1
    return end if end - start >= 2 and is_word_character(codes[end]) else start


def joins_words(codes: list[int], index: int) -> bool:
    """Whether it is a hyphen with two letters on each side, which may have another hyphen between them."""
    return codes[index] == MINUS and has_two_letters(codes, index, -1) and has_two_letters(codes, index, 1)


def has_two_letters(codes: list[int], index: int, step: int) -> bool:
    second = index + (3 if codes[index + 2 * step] == MINUS else 2) * step
    return is_letter_like(codes[index + step]) and is_letter_like(codes[second])


def ends_sentence(chunk: str) -> bool:
    bare = chunk[:-1] if chunk.endswith(('"', "'")) else chunk
    return len(bare) >= 2 and bare[-1] in ".!?" and "a" <= bare[-2] <= "z"
