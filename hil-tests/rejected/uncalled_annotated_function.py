"""Annotations let xc check a function that nothing calls yet."""


def label(channel: int) -> str:
    return "ch" + channel  # error: str


def average(samples: list[int]) -> int:
    return sum(samples) / len(samples)  # error: float
