import struct


def head(major, n):
    if n < 24:
        return bytes([major << 5 | n])
    for code, fmt in enumerate("BHIQ", 24):
        if n < 1 << 8 * struct.calcsize(fmt) - (fmt == "Q") * 2:
            return struct.pack(">B" + fmt, major << 5 | code, n)
    raise OverflowError(n)


def dumps(x):
    if x is None or isinstance(x, bool):
        return bytes([{False: 0xF4, True: 0xF5, None: 0xF6}[x]])
    if isinstance(x, int):
        return head(0, x) if x >= 0 else head(1, ~x)
    if isinstance(x, float):
        return b"\xfb" + struct.pack(">d", x)
    if isinstance(x, bytes):
        return head(2, len(x)) + x
    if isinstance(x, str):
        raw = x.encode("utf-8")
        return head(3, len(raw)) + raw
    if isinstance(x, (list, tuple)):
        return head(4, len(x)) + b"".join(map(dumps, x))
    if isinstance(x, dict):
        return head(5, len(x)) + b"".join(dumps(k) + dumps(v) for k, v in x.items())
    raise TypeError(f"cannot encode {type(x).__name__}")


def loads(data):
    it = iter(data)

    def take(n):
        return bytes(next(it) for _ in range(n))

    def item():
        major, n = divmod(next(it), 32)
        if major == 7:
            return struct.unpack(">d", take(8))[0] if n == 27 else [False, True, None][n - 20]
        if n >= 24:
            n = int.from_bytes(take(1 << n - 24), "big")
        return [
            lambda: n,
            lambda: -1 - n,
            lambda: take(n),
            lambda: take(n).decode(),
            lambda: [item() for _ in range(n)],
            lambda: {item(): item() for _ in range(n)},
        ][major]()

    return item()


doc = {"id": 70000, "tags": ["µ", b"\x00\x01", None], "cal": {"gain": 1.5, "ok": True, "offset": -300}, 7: []}
blob = dumps(doc)
print(blob.hex(" ", 4), loads(blob) == doc, loads(blob), sep="\n")
try:
    dumps({1, 2})
except TypeError as e:
    print(e)
