import maths
import numpy as np

samples = np.ones(4, np.float32)
maths.amplify(samples[1:], 2, 2.5)
print(maths.scale(1 << 40, -3), maths.halve(5), samples, samples[1])
print(repr(maths.total(b"abc", 3)), maths.total(bytearray([200, 100]), length=2))
print(maths.is_odd(2**64 - 1), maths.is_odd(3, negate=True))
for misuse in (lambda: maths.scale(1, 128), lambda: maths.amplify(samples[::2], 2, 1)):
    try:
        misuse()
    except (OverflowError, ValueError) as error:
        print(error)
