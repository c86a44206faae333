"""The base of CircuitPython's enumerations."""


class Choice:
    def __init__(self, name: str, /) -> None:
        self._name = name

    def __repr__(self) -> str:
        return self._name
