"""A text buffer with commands that can be undone, and transactions."""

from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Protocol


class Command(Protocol):
    def apply(self, lines: list[str]) -> "Command": ...


@dataclass
class Insert:
    at: int
    text: str

    def apply(self, lines: list[str]) -> Command:
        lines.insert(self.at, self.text)
        return Delete(self.at)


@dataclass
class Delete:
    at: int

    def apply(self, lines: list[str]) -> Command:
        return Insert(self.at, lines.pop(self.at))


@dataclass
class Batch:
    parts: list[Command] = field(default_factory=list)

    def apply(self, lines: list[str]) -> Command:
        return Batch([part.apply(lines) for part in self.parts][::-1])


class Editor:
    def __init__(self, text: str = "") -> None:
        self.lines = text.splitlines()
        self._undo: list[Command] = []
        self._redo: list[Command] = []

    def do(self, command: Command) -> "Editor":
        self._undo.append(command.apply(self.lines))
        del self._redo[:]
        return self

    def _move(self, source: list[Command], target: list[Command]) -> None:
        with suppress(IndexError):
            target.append(source.pop().apply(self.lines))

    def undo(self) -> None:
        self._move(self._undo, self._redo)

    def redo(self) -> None:
        self._move(self._redo, self._undo)

    @contextmanager
    def transaction(self):
        mark = len(self._undo)
        try:
            yield self
        except Exception:
            while len(self._undo) > mark:
                self.undo()
            raise
        else:
            self._undo[mark:] = [Batch(list(reversed(self._undo[mark:])))]

    def __repr__(self) -> str:
        return f"{self.__class__.__name__}(lines={self.lines!r})"


editor = Editor("one\ntwo")
with editor.transaction() as e:
    e.do(Insert(0, "zero")).do(Delete(2))
print(editor, editor._undo)
try:
    with editor.transaction():
        editor.do(Delete(0)).do(Delete(9))
except IndexError as error:
    print(error, editor)
for action in (editor.undo, editor.undo, editor.redo):
    action()
    print(editor.lines)
