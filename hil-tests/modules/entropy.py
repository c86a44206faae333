"""`secrets` and `random.SystemRandom`. Each of these would fail by chance less than once in 10**12 runs."""

import random
import secrets

from lib_report import fails, show

show(sorted({secrets.randbelow(3) for _ in range(80)}), sorted({secrets.choice("ab") for _ in range(50)}))
show([max(secrets.randbits(bits) for _ in range(50)).bit_length() for bits in (0, 9, 63)])
show(len(secrets.token_bytes()), len(secrets.token_hex(5)), len(secrets.token_urlsafe(4)))
show(secrets.token_hex() == secrets.token_hex(), secrets.compare_digest("a", "a"))
fails(lambda: secrets.randbelow(0))
source = random.SystemRandom(1)
show(0.0 <= source.random() < 1.0, source.random() == random.SystemRandom(1).random())
fails(source.getstate)
