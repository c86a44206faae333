# test: no oracle
"""What may not allocate keeps to 64 bits, in a program that goes beyond them elsewhere."""

from machine import no_alloc

bits = 0


@no_alloc
def mark(n):
    global bits
    bits |= 1 << n


for n in (3, 40, 70):
    try:
        mark(n)
    except Exception as e:
        print(type(e).__name__)
    print(bits, 1 << n, bits * 3**n)
