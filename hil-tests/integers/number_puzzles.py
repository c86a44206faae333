"""Short answers to puzzles, in a terse functional style."""

from functools import cache, reduce
from itertools import accumulate, chain, combinations, count, islice, takewhile
from math import comb, factorial, isqrt, prod
from operator import mul, xor


def primes():
    crossed = {}
    for n in count(2):
        if n not in crossed:
            yield n
            crossed[n * n] = [n]
        else:
            for p in crossed.pop(n):
                crossed.setdefault(n + p, []).append(p)


factors = lambda n, p=2: (
    [] if n == 1 else [n] if p * p > n else [p] + factors(n // p, p) if n % p == 0 else factors(n, p + 1)
)
collatz = cache(lambda n: 1 if n == 1 else 1 + collatz(3 * n + 1 if n & 1 else n >> 1))
subsets = lambda s: chain.from_iterable(combinations(s, k) for k in range(len(s) + 1))


def fib(a=0, b=1):
    while 1:
        yield a
        a, b = b, a + b


def roman(n):
    out = ""
    for value, letters in zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1), "M CM D CD C XC L XL X IX V IV I".split()
    ):
        q, n = divmod(n, value)
        out += q * letters
    return out


print(next(islice(primes(), 200, None)), factors(2 * 2 * 3 * 97 * 101), max(range(1, 60), key=collatz))
print(
    sum(f for f in takewhile((4_000_000).__gt__, fib()) if ~f & 1),
    [*accumulate(range(1, 8), mul)],
    reduce(xor, b"checksum"),
)
print([s for s in subsets([3, 5, 7, 8]) if sum(s) == 15], comb(40, 20), sum(map(int, str(factorial(20)))), roman(1994))
print(max(p for a in range(99, 80, -1) for b in range(a, 80, -1) if (s := str(p := a * b)) == s[::-1]))
print(
    [(a, b, c) for a in range(1, 21) for b in range(a, 21) if (c := isqrt(a * a + b * b)) ** 2 == a * a + b * b],
    prod(()),
)
