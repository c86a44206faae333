# Recursive in-place quicksort of 4000 integers, 10 times.
def quicksort(xs, lo, hi):
    if lo >= hi:
        return
    pivot = xs[(lo + hi) // 2]
    i = lo
    j = hi
    while i <= j:
        while xs[i] < pivot:
            i += 1
        while xs[j] > pivot:
            j -= 1
        if i <= j:
            xs[i], xs[j] = xs[j], xs[i]
            i += 1
            j -= 1
    quicksort(xs, lo, j)
    quicksort(xs, i, hi)


def main():
    xs = [0] * 4000
    seed = 1
    check = 0
    for _ in range(10):
        for i in range(len(xs)):
            seed = (seed * 1237 + 12345) & 0xFFFFF
            xs[i] = seed >> 4
        quicksort(xs, 0, len(xs) - 1)
        for x in xs:
            check = (check * 31 + x) & 0xFFFFFF
    print(check)


main()
