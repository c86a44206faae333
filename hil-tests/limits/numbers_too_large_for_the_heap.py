# test: no oracle, --heap 32K
"""These fail before any work is done."""

for count in (10**7, 10**12, 2**62):
    for action in (lambda: 1 << count, lambda: 7**count):
        try:
            print(action() > 0)
        except MemoryError:
            print("MemoryError")

try:
    print(2**10**9 > 0)
except MemoryError:
    print("MemoryError")
