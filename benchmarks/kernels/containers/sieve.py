# Sieve of Eratosthenes below about 20000, 20 times.
def count_primes(flags, n):
    for i in range(n):
        flags[i] = True
    count = 0
    for i in range(2, n):
        if flags[i]:
            count += 1
            for j in range(i * i, n, i):
                flags[j] = False
    return count


def main():
    flags = [True] * 20000
    total = 0
    for r in range(20):
        total += count_primes(flags, 20000 - r * 10)
    print(total)


main()
