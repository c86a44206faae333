# 40x40 integer matrix product on lists of lists.
from numpy import int32


def matmul(a: list[list[int32]], b: list[list[int32]], c: list[list[int32]], n: int32):
    for i in range(n):
        for j in range(n):
            acc: int32 = 0
            for k in range(n):
                acc += a[i][k] * b[k][j]
            c[i][j] = acc


def main():
    n: int32 = 40
    a: list[list[int32]] = [[(i * 7 + j * 3) & 63 for j in range(n)] for i in range(n)]
    b: list[list[int32]] = [[((i * 5) ^ j) - 90 for j in range(n)] for i in range(n)]
    c: list[list[int32]] = [[0 for j in range(n)] for i in range(n)]
    check: int32 = 0
    for _ in range(10):
        matmul(a, b, c, n)
        for i in range(n):
            for j in range(n):
                check = (check * 31 + c[i][j]) & 0xFFFFFF
                a[i][j] = check & 63
    print(check)


main()
