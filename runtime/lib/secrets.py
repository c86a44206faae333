"""Random numbers and tokens from `os.urandom`."""

import base64
import hmac
import os
from random import SystemRandom
from typing import Any

from _xc.control.raising import fail

DEFAULT_ENTROPY = 32

compare_digest = hmac.compare_digest


def choice(seq: Any) -> Any:
    return SystemRandom().choice(seq)


def randbits(k: int) -> int:
    return SystemRandom().getrandbits(k)


def randbelow(exclusive_upper_bound: int) -> int:
    if exclusive_upper_bound <= 0:
        fail(ValueError, "Upper bound must be positive.")
    return SystemRandom().randrange(exclusive_upper_bound)


def token_bytes(nbytes: Any = None) -> bytes:
    return os.urandom(DEFAULT_ENTROPY if nbytes is None else nbytes)


def token_hex(nbytes: Any = None) -> str:
    return token_bytes(nbytes).hex()


def token_urlsafe(nbytes: Any = None) -> str:
    return base64.urlsafe_b64encode(token_bytes(nbytes)).rstrip(b"=").decode()
