"""Values that do not fit the annotations of a field and of a variable."""

from dataclasses import dataclass


@dataclass
class Channel:
    number: int
    name: str


print(Channel("left", 0))  # error: number
gains: list[int] = [0.5, 2.5]  # error: gains
