"""`TextWrapper`."""

from textwrap._chunks import chunks_of, ends_sentence
from typing import Any

from _xc.control.raising import fail


class TextWrapper:
    def __init__(
        self,
        width: int = 70,
        initial_indent: str = "",
        subsequent_indent: str = "",
        expand_tabs: Any = True,
        replace_whitespace: Any = True,
        fix_sentence_endings: Any = False,
        break_long_words: Any = True,
        drop_whitespace: Any = True,
        break_on_hyphens: Any = True,
        tabsize: int = 8,
        *,
        max_lines: int | None = None,
        placeholder: str = " [...]",
    ) -> None:
        self.width = width
        self.initial_indent = initial_indent
        self.subsequent_indent = subsequent_indent
        self.expand_tabs = expand_tabs
        self.replace_whitespace = replace_whitespace
        self.fix_sentence_endings = fix_sentence_endings
        self.break_long_words = break_long_words
        self.drop_whitespace = drop_whitespace
        self.break_on_hyphens = break_on_hyphens
        self.tabsize = tabsize
        self.max_lines = max_lines
        self.placeholder = placeholder

    def fill(self, text: str) -> str:
        return "\n".join(self.wrap(text))

    def wrap(self, text: str) -> list[str]:
        self._check_width()
        # The next chunk is the last.
        waiting = self._chunks(text)[::-1]
        lines, most = [], self.max_lines
        while waiting:
            indent = self.subsequent_indent if lines else self.initial_indent
            room = self.width - len(indent)
            if lines and self._can_drop(waiting):
                waiting.pop()
            taken = self._take_line(waiting, room)
            if not taken:
                continue
            line = "".join(taken)
            is_all = len(waiting) == (1 if self._can_drop(waiting) else 0) and len(line) <= room
            if most is not None and len(lines) + 1 >= most and not is_all:
                self._add_last_line(lines, indent, taken)
                break
            lines.append(indent + line)
        return lines

    def _check_width(self) -> None:
        if self.width <= 0:
            fail(ValueError, f"invalid width {self.width!r} (must be > 0)")
        most = self.max_lines
        if most is not None:
            indent = self.subsequent_indent if most > 1 else self.initial_indent
            if len(indent) + len(self.placeholder.lstrip()) > self.width:
                fail(ValueError, "placeholder too large for max width")

    def _chunks(self, text: str) -> list[str]:
        if self.expand_tabs:
            text = text.expandtabs(self.tabsize)
        if self.replace_whitespace:
            for space in "\t\n\v\f\r":
                text = text.replace(space, " ")
        chunks = chunks_of(text, self.break_on_hyphens is True)
        if self.fix_sentence_endings:
            for index in range(1, len(chunks)):
                if chunks[index] == " " and ends_sentence(chunks[index - 1]):
                    chunks[index] = "  "
        return chunks

    def _can_drop(self, chunks: list[str]) -> bool:
        """The last of them."""
        return bool(self.drop_whitespace) and len(chunks) > 0 and chunks[-1].strip() == ""

    def _take_line(self, waiting: list[str], room: int) -> list[str]:
        taken, left = [], room
        while waiting and len(waiting[-1]) <= left:
            left -= len(waiting[-1])
            taken.append(waiting.pop())
        if waiting and len(waiting[-1]) > room:
            if self.break_long_words:
                word = waiting.pop()
                cut = self._break_in(word, left if room >= 1 else 1)
                taken.append(word[:cut])
                waiting.append(word[cut:])
            elif not taken:
                taken.append(waiting.pop())
        if self._can_drop(taken):
            taken.pop()
        return taken

    def _break_in(self, word: str, most: int) -> int:
        hyphen = word.rfind("-", 0, most) if self.break_on_hyphens and len(word) > most else -1
        return hyphen + 1 if hyphen > 0 and word[:hyphen].strip("-") else most

    def _add_last_line(self, lines: list[str], indent: str, taken: list[str]) -> None:
        """The placeholder follows as many words as leave room for it, here or on the line before."""
        room = self.width - len(self.placeholder)
        length = len(indent) + len("".join(taken))
        while taken and (length > room or not taken[-1].strip()):
            length -= len(taken.pop())
        if taken:
            lines.append(indent + "".join(taken) + self.placeholder)
        elif lines and len(lines[-1].rstrip()) <= room:
            lines[-1] = lines[-1].rstrip() + self.placeholder
        else:
            lines.append(indent + self.placeholder.lstrip())
