# test: failed allocations
"""Transforms a small e-paper icon and compresses its rows with PackBits run-length coding."""

from itertools import chain, groupby, repeat, zip_longest

ICON = """\
....####....
.##########.
.#........#.
.#..####..#.
.#........#.
.#.######.#.
.##########."""


def packbits(data):
    out, literal = bytearray(), bytearray()

    def flush():
        if literal:
            out.append(len(literal) - 1)
            out.extend(literal)
            literal.clear()

    for value, group in groupby(data):
        run = sum(1 for _ in group)
        if run < 3:
            literal.extend(repeat(value, run))
            continue
        flush()
        while run:
            n = min(run, 128)
            out += bytes([(1 - n) & 0xFF, value])
            run -= n
    flush()
    return bytes(out)


def unpackbits(blob):
    stream = iter(blob)
    for header in stream:
        if header < 128:
            for _ in range(header + 1):
                yield next(stream, 0)
        else:
            yield from [next(stream, 0)] * (257 - header)


rows = ICON.splitlines()
rotated = ["".join(row[x] for row in reversed(rows)) for x in range(len(rows[0]))]
inverted = [row.translate(str.maketrans("#.", " X")) for row in rows]
for a, b, c in zip_longest(rows, rotated, inverted, fillvalue=""):
    print(a.ljust(13), b, c.rjust(13) + "|")

print([(row.find("#"), row.rfind("#"), row.count("#")) for row in rows[:4]])
words = [int(row.replace(".", "0").replace("#", "1"), 2) for row in rows]
print(list(map(hex, words)), len(set(words)), list(dict.fromkeys(words)))

grey = bytes(255 if c == "." else 0 for c in chain.from_iterable(rows))
for name, data in dict(icon=grey, blank=bytes(300), ramp=bytes(range(6)), empty=b"").items():
    blob = packbits(data)
    print("%-6s%4d ->%3d %s %s" % (name, len(data), len(blob), bytes(unpackbits(blob)) == data, blob[:12].hex(":")))

canvas = [[0] * 4] * 2
layers = [row.copy() for row in canvas]
canvas[0][1] = layers[0][2] = 1
layers[1][::2] = [7, 9]
del layers[0][:1]
print(canvas, layers, canvas[0] is canvas[1])
