# Mandelbrot escape counts in double precision (soft float on rv32imac).
def escape(cx, cy, limit):
    x = 0.0
    y = 0.0
    n = 0
    while n < limit and x * x + y * y <= 4.0:
        x, y = x * x - y * y + cx, 2.0 * x * y + cy
        n += 1
    return n


def main():
    check = 0
    for row in range(24):
        for col in range(32):
            n = escape(float(col) * 0.09 - 2.1, float(row) * 0.1 - 1.15, 50)
            check = (check * 31 + n) & 0xFFFFFF
    print(check)


main()
