"""The exceptions of `asyncio`."""

import builtins

TimeoutError = builtins.TimeoutError


class CancelledError(BaseException): ...


class InvalidStateError(Exception): ...


class BrokenBarrierError(RuntimeError): ...


class IncompleteReadError(EOFError):
    def __init__(self, partial: bytes, expected: int) -> None:
        super().__init__(f"{len(partial)} bytes read on a total of {expected} expected bytes")
        self.partial = partial
        self.expected = expected
