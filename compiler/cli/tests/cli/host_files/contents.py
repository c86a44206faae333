"""Reading and writing files, to compare with CPython."""

import io
import random


def attempt(action):
    try:
        print(repr(action()))
    except (OSError, ValueError) as error:
        print(type(error).__name__, error)


def raw(name):
    with open(name, "rb") as file:
        return file.read()


with open("notes.txt", "w", encoding="utf-8") as file:
    print("first", 1.5, file=file)
    print(file.write("é\r\nthird\rlast"), file.tell(), file.name, file.mode, file.writable(), file, file.buffer)
    attempt(file.read)
print(file.closed, raw("notes.txt"))
attempt(lambda: file.write("late"))
for newline in (None, "", "\n", "\r\n"):
    print(open("notes.txt", newline=newline).readlines())
with open("notes.txt") as file:
    print(repr(file.readline()), file.tell(), repr(file.read(2)), file.tell(), file.seek(0), repr(next(file)))
    attempt(file.tell)
    attempt(lambda: file.seek(-1, io.SEEK_END))
    attempt(lambda: file.write("x"))
with open("notes.txt", "a+", newline="\r\n") as file:
    print(file.tell(), file.write("\nmore"), repr(file.read()), file.seek(0), repr(file.read()))
with open("notes.txt", "r+") as file:
    print(file.write("FIRST"), file.flush(), repr(file.readline()), file.seek(8), file.truncate(), raw("notes.txt"))

with open("latin.txt", "x", encoding="latin-1", errors="replace") as file:
    file.write("µ€\n")
attempt(lambda: open("latin.txt").read())
attempt(lambda: open("latin.txt").readline())
print(open("latin.txt", encoding="latin-1").read(), open("latin.txt", errors="replace").read())
for _ in range(2):
    with open("marked.csv", "a", encoding="utf-8-sig") as file:
        file.write("a,b\n")
print(raw("marked.csv"), repr(open("marked.csv", encoding="utf-8-sig").read()))

with open("lines.txt", "w", buffering=1) as file:
    file.write("seen\n")
    print(raw("lines.txt"))
with open("plain.bin", "wb", buffering=0) as direct:
    print(direct.write(bytearray(b"abc")), raw("plain.bin"), direct, isinstance(direct, io.RawIOBase))

for mode in ("", "rw", "rbt", "q", "rr", "x", "w+b"):
    attempt(lambda: open("plain.bin", mode).close())
for name in ("absent", "", ".", "notes.txt/", "notes.txt/x", "a\0b", "n" * 300):
    attempt(lambda: open(name).close())

random.seed(2)
with open("random.bin", "w+b", buffering=16) as binary:
    results = []
    for _ in range(300):
        step, size = random.randrange(7), random.randrange(40)
        if step < 2:
            result = repr(binary.write(bytes(random.randrange(8, 24) for _ in range(size))))
        elif step < 4:
            result = repr(binary.read(size) if step == 2 else binary.readline(size))
        elif step == 4:
            result = repr(binary.seek(size * 3) + binary.seek(-(size // 4), io.SEEK_CUR))
        elif step == 5:
            room = bytearray(size)
            result = repr((binary.readinto(room), room))
        else:
            result = repr(binary.truncate(100 + size))
        results.append(result + str(binary.tell()))
    print(results)
print(raw("random.bin"))

large = bytes(range(256)) * 600
with open("large.bin", "wb") as binary:
    binary.write(large)
with open("large.bin", "rb") as binary:
    print(
        binary.peek()[:2],
        binary.read(3),
        binary.read(100_000) == large[3:100_003],
        binary.read(200_000) == large[100_003:],
    )
with open("long.txt", "w") as file:
    file.writelines(f"{number} €\n" for number in range(3000))
    file.write("é" * 20_000)
print(sum(len(line) for line in open("long.txt")))

# Each of these is closed as it is dropped, or the handles would run out.
for number in range(200):
    open("dropped.txt", "a").write(str(number))
print(raw("dropped.txt"))
