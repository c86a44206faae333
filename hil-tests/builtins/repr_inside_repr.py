# test: every processor
# The list is not needed once its items are known, but the inner one must not take its address and pass for it.
class Point:
    def __repr__(self):
        return str([1, 2, 3])


def several(point, count):
    return [point for _ in range(count)]


def main():
    print(several(Point(), int(hex(1), 16)))


main()
