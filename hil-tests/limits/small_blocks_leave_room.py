# test: --heap 11K
"""Little is live, so a large block must always be found, whatever sizes were freed before."""

state = 7
slots = [b""] * 36
failures = 0
for turn in range(30000):
    state = (state * 48271) % 0x7FFFFFFF
    slots[state % 36] = bytes(1 + (state >> 9) % 124)
    if turn % 50 == 0:
        try:
            large = bytearray(2000 + state % 64)
            large[state % 2000] = 1
            state += sum(large[:8])
            del large
        except MemoryError:
            failures += 1
print(failures, sum(map(len, slots)))
