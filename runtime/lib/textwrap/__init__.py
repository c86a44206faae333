"""Wrapping and indenting text."""

from textwrap._wrapper import TextWrapper
from typing import Any


def wrap(text: str, width: int = 70, **kwargs: Any) -> list[str]:
    return TextWrapper(width=width, **kwargs).wrap(text)


def fill(text: str, width: int = 70, **kwargs: Any) -> str:
    return TextWrapper(width=width, **kwargs).fill(text)


def shorten(text: str, width: int, **kwargs: Any) -> str:
    return TextWrapper(width=width, max_lines=1, **kwargs).fill(" ".join(text.split()))


def dedent(text: str) -> str:
    lines = [line if line.lstrip(" \t") else "" for line in text.split("\n")]
    margin = None
    for line in lines:
        if line:
            if margin is None:
                margin = line[: len(line) - len(line.lstrip(" \t"))]
            while not line.startswith(margin):
                margin = margin[:-1]
    return "\n".join([line[len(margin or "") :] for line in lines])


def indent(text: str, prefix: str, predicate: Any = None) -> str:
    lines = text.splitlines(True)
    return "".join(
        [prefix + line if (line.strip() if predicate is None else predicate(line)) else line for line in lines]
    )
