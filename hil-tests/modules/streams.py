"""Streams that need no file."""

import contextlib
import io
import os
import random
import sys


def attempt(action):
    try:
        print(repr(action()))
    except (ValueError, OSError, BufferError) as error:
        print(type(error).__name__, error)


def digest(results):
    total = 0
    for byte in "".join(results).encode():
        total = (total * 31 + byte) % 1_000_003
    return total


def exercise(stream, pieces):
    """Random steps, of which CPython gives the same results."""
    results = []
    for _ in range(150):
        step, size = random.randrange(9), random.randrange(-1, 12)
        if step < 3:
            result = repr(stream.write(random.choice(pieces)))
        elif step < 5:
            result = repr(stream.read(size) if step == 3 else stream.readline(size))
        elif step < 7:
            result = repr(stream.seek(random.randrange(40)))
        elif step == 7:
            result = repr(stream.readlines(size))
        else:
            result = repr(stream.truncate(30 + size))
        results.append(result + str(stream.tell()))
    stream.seek(0)
    return digest(results + [repr(stream.read())])


random.seed(1)
NEWLINES = [None, "", "\n", "\r", "\r\n"]
TEXTS = ["ab", "é\n", "\r\n", "€x\r", "😀", "line\nnext"]
for newline in NEWLINES:
    print(repr(newline), exercise(io.StringIO("a\r\nb\rc\n", newline), TEXTS))
print(exercise(io.BytesIO(b"start\n"), [text.encode() for text in TEXTS]))

text = io.StringIO()
print("volts", 3.3, sep="=", file=text)
text.writelines(["a\n", "b"])
print(repr(text.getvalue()), text.seek(0), list(text), text.seek(0, io.SEEK_END), text.isatty())
attempt(lambda: text.seek(-1))
attempt(lambda: text.seek(1, 1))
attempt(text.fileno)
with text:
    pass
attempt(text.getvalue)

data = io.BytesIO(bytearray(b"0123456789"))
room = bytearray(4)
print(data.readinto(room), room, data.seek(-3, io.SEEK_END), data.readinto(memoryview(room)[2:]), room, data.read1())
view = data.getbuffer()
view[0] = 65
attempt(lambda: data.write(b"more"))
view.release()
print(data.getvalue(), data.close(), data.closed)
attempt(data.read)


class Trickle(io.RawIOBase):
    """A few bytes at a time, so that characters and line endings arrive in halves."""

    def __init__(self, source):
        self.source = source
        self.written = []

    def readable(self):
        return True

    def writable(self):
        return True

    def readinto(self, buffer):
        count = min(len(buffer), len(self.source), 3)
        buffer[:count] = self.source[:count]
        self.source = self.source[count:]
        return count

    def write(self, data):
        self.written.append(bytes(data[:5]))
        return len(self.written[-1])


def wrapped(source, encoding, errors, newline):
    return io.TextIOWrapper(io.BufferedReader(Trickle(source)), encoding, errors, newline)


for newline in NEWLINES:
    source = "".join(random.choice(TEXTS) for _ in range(200)).encode()
    stream = wrapped(source, "utf-8", "strict", newline)
    results = [repr(stream.read(size) if size % 3 == 0 else stream.readline(size)) for size in list(range(-1, 9)) * 9]
    print(repr(newline), digest(results), digest([repr(line) for line in stream]))
for encoding, errors in [("utf-8", "strict"), ("utf-8-sig", "replace"), ("ascii", "ignore"), ("latin-1", "strict")]:
    stream = wrapped(b"\xef\xbb\xbfa\xe2\x82\xacb\xe2\x82c\xff\nd\xc3", encoding, errors, None)
    attempt(lambda: [stream.read(2), stream.readline(3), stream.read()])

raw = Trickle(b"one\ntwo")
print(raw.readline(), raw.read(), raw.read(1))
with io.TextIOWrapper(io.BufferedWriter(raw), "utf-8-sig", newline="\r\n") as writer:
    print("é", file=writer)
    print(raw.written)
    attempt(writer.read)
    attempt(writer.tell)
print(raw.written, raw.closed)


console = sys.stdout


class Shout(io.TextIOBase):
    def write(self, text):
        return console.write(text.upper())


print("by hand", file=Shout())
attempt(Shout().read)
with contextlib.redirect_stdout(io.StringIO()) as outer:
    print("outer", 1)
    with contextlib.redirect_stdout(Shout()):
        print("inner")
    sys.stdout.write("direct")
print(repr(outer.getvalue()))
for stream in (sys.stdout, text, data, raw):
    print([isinstance(stream, cls) for cls in (io.IOBase, io.TextIOBase, io.BufferedIOBase, io.TextIOWrapper)])
print(type(sys.stdout).__name__, sys.stdout.fileno(), sys.stderr.name, sys.stdout.writable(), flush=True)
sys.stdout.buffer.write(b"bytes\n")
sys.stdout.flush()
os.write(1, b"by number\n")
sys.stderr.close()
attempt(lambda: print(1, file=sys.stderr))
print(sys.stderr.closed, sys.stdout.closed)

sys.stdin = io.StringIO("typed\nrest")
print(input("> "), sys.stdin.read())
sys.stdin = sys.__stdin__
