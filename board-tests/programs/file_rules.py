"""Where littlefs differs from Linux. CPython prints the same."""

import os
import random


def attempt(action):
    try:
        print(repr(action()))
    except OSError as error:
        print(type(error).__name__, error.errno, error.filename)


def contents(name):
    with open(name, "rb") as file:
        return file.read()


def paths():
    os.makedirs("a/b")
    open("a/file", "w").close()
    for path in ("a/file/", "a/file/..", "a/file/x", "absent/../a", "a/./b/../file", "a//b/", "", "a/" + "n" * 256):
        attempt(lambda: os.stat(path).st_mode >> 12)
        attempt(lambda: open(path, "a").close())
        attempt(lambda: os.mkdir(path))
    attempt(lambda: open("a", "x"))
    attempt(lambda: os.remove("a/b"))
    attempt(lambda: os.rmdir("a/b/."))
    for old, new in (
        ("a", "a/b/c"),
        ("a/b", "a"),
        ("a/b", "a/file"),
        ("a/file", "new/"),
        ("a/file", "a/./file"),
        (".", "b"),
    ):
        attempt(lambda: os.rename(old, new))
    os.chdir("a/b")
    os.rename("../../a", "../../moved")
    print(os.getcwd().endswith("/moved/b"), sorted(os.listdir("..")))
    os.chdir("../..")


def open_files(size):
    with open("log", "wb") as log, open("log", "rb", buffering=0) as reader, open("log", "ab", buffering=0) as second:
        log.write(b"a" * size)
        log.flush()
        second.write(b"b")
        print(reader.read()[-3:], os.stat("log").st_size)
        os.rename("log", "old")
        second.write(b"c")
        print(contents("old")[-3:], os.path.exists("log"))
        os.remove("old")
        # These would reuse the blocks of a file that had been forgotten.
        for _ in range(3):
            with open("filler", "wb") as filler:
                filler.write(b"z" * 12_000)
        second.write(b"d")
        print(reader.seek(0), reader.read() == b"a" * size + b"bcd", os.path.exists("old"))


def seeks_at_the_ends_of_blocks():
    data = bytes(number % 251 for number in range(9000))
    with open("blocks", "wb") as file:
        file.write(data)
    with open("blocks", "rb", buffering=0) as file:
        for end in 4096, 8188:
            for step in 4, 3600, 4000:
                file.seek(end - 10)
                file.read(10)
                file.seek(end + step)
                print(file.read(4) == data[end + step : end + step + 4], end=" ")
    os.remove("blocks")


def random_changes():
    random.seed(5)
    with open("random", "w+b", buffering=0) as file:
        for turn in range(60):
            step, size = random.randrange(4), random.choice((3, 400, 512, 513, 4096, 6000))
            file.seek(random.choice((0, 500, 4090, 4096)))
            if step == 0:
                file.truncate(size)
            elif step == 1:
                file.write(bytes([turn + 1]) * size)
            else:
                data = file.read(size)
                print(len(data), sum(data), end=" ")
    print(sum(contents("random")))


paths()
open_files(10)
open_files(5000)
seeks_at_the_ends_of_blocks()
random_changes()
