# 40x40 integer matrix product on lists of lists.
def matmul(a, b, c, n):
    for i in range(n):
        for j in range(n):
            acc = 0
            for k in range(n):
                acc += a[i][k] * b[k][j]
            c[i][j] = acc


def main():
    n = 40
    a = [[(i * 7 + j * 3) & 63 for j in range(n)] for i in range(n)]
    b = [[((i * 5) ^ j) - 90 for j in range(n)] for i in range(n)]
    c = [[0 for j in range(n)] for i in range(n)]
    check = 0
    for _ in range(10):
        matmul(a, b, c, n)
        for i in range(n):
            for j in range(n):
                check = (check * 31 + c[i][j]) & 0xFFFFFF
                a[i][j] = check & 63
    print(check)


main()
