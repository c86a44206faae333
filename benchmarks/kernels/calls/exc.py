# 200000 guarded reads; about 1 in 64 raises through two frames.
class Overrange(Exception):
    pass


def read(raw):
    if raw >= 4032:
        raise Overrange()
    return raw - 2048


def scaled(raw):
    return read(raw) * 3 >> 1


def main():
    seed = 1
    check = 0
    faults = 0
    for _ in range(200000):
        seed = (seed * 1237 + 12345) & 0xFFFFF
        try:
            check = (check * 31 + scaled(seed >> 8)) & 0xFFFFFF
        except Overrange:
            faults += 1
    print(check + faults)


main()
