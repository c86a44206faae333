"""The kernel and its RPCs add to the same containers, and the kernel uses the host's iterators and managers."""

from collections.abc import Iterator

from xc import kernel


class Shutter:
    def __enter__(self):
        print("open")

    def __exit__(self, kind, error, traceback):
        print("closed by", repr(error), type(traceback).__name__)
        return True


class Squares:
    def __getitem__(self, index) -> int:
        return [0, 1, 4][index]


class Scan:
    def __init__(self):
        self.shots, self.trace, self.rows, self.by_name = 0, None, [], {}

    def count(self):
        self.shots += 1

    def acquire(self):
        self.rows.append([0.5])
        self.by_name["host"] = [0.5]

    def points(self, count) -> Iterator[float]:
        for index in range(count):
            print("making", index)
            yield index / 2

    @kernel
    def run(self, shutter, squares):
        row = self.trace = [1.0]
        self.rows.append(row)
        self.by_name["kernel"] = row
        for point in self.points(2):
            self.count()
            self.acquire()
            row.append(point + self.shots)
        with shutter:
            raise KeyError(sum(squares))
        print(self.rows, self.by_name, self.rows[0] is row)


scan = Scan()
scan.run(Shutter(), Squares())
print(vars(scan), scan.trace is scan.rows[0])
