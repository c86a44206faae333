"""`str`."""

from lib_report import fails, show

TEXT = "aé€😀 bé"
WORDS = ["", " ", "abc", "ABC", "Abc Déf", "ǅa", "ß", "ΟΔΟΣ", "12", "²", "½", "a1_", "1a", "\n", "\u3000", "İ"]


# Indices and slices
show(len(TEXT), TEXT[3], TEXT[-1], TEXT[::-1], list(reversed(TEXT)))
fails(lambda: TEXT[7])
fails(lambda: TEXT[-8])
fails(lambda: TEXT[1.0])
fails(lambda: TEXT[::0])
fails(lambda: TEXT["a":])
show([TEXT[a:b:c] for a in (None, -99, 2, -2) for b in (None, 0, 99) for c in (None, 2, -3)])
show(TEXT * 2, -1 * TEXT, TEXT + "", "€" in TEXT, "" in "", sorted(["é", "z", "", "😀", "\uffff", "zz"]))
fails(lambda: TEXT + 1)
fails(lambda: TEXT * 1.0)
fails(lambda: 1 in TEXT)
fails(lambda: TEXT < b"")

# Searching
show(
    [
        (TEXT.find(s, a, b), TEXT.rfind(s, a, b), TEXT.count(s, a, b), TEXT.startswith(s, a, b), TEXT.endswith(s, a, b))
        for s in ("", "é", "x")
        for a, b in ((None, None), (1, 2), (7, 9), (8, 9), (4, 2), (-3, -1))
    ]
)
show(TEXT.index("b"), TEXT.rindex("é"), TEXT.startswith(("x", "aé")), TEXT.endswith(()), "aaaa".count("aa"))
fails(lambda: TEXT.index("x"))
fails(lambda: TEXT.find(1))
fails(lambda: TEXT.startswith(1))
fails(lambda: TEXT.startswith(("x", 1)))
show([TEXT.replace(old, "--", n) for old in ("", "é", "x") for n in (-1, 0, 1)], "".replace("", "a"))
show(TEXT.removeprefix("aé"), TEXT.removesuffix(""))
fails(lambda: TEXT.replace(1, ""))

# Cutting
show([(s.split(), s.split(None, 1), s.rsplit(None, 1), s.split(None, 0)) for s in ("", "  ", " a\u3000b\x1c c ")])
show([(s.split("é"), s.rsplit("é", 1)) for s in ("", "é", TEXT)], "aaa".rsplit("aa"), "a b".split(maxsplit=0))
fails(lambda: TEXT.split(""))
show("a\r\nb\rc\n\n\x0bd\u2028e\x85".splitlines(), "a\r\nb".splitlines(keepends=True), "".splitlines())
show([(TEXT.partition(s), TEXT.rpartition(s)) for s in ("é", "x")])
fails(lambda: TEXT.partition(""))
show(TEXT.strip("éa"), " \t\xa0a ".lstrip(), "xxx".rstrip("x"), " a ".strip(""))
fails(lambda: TEXT.strip(1))
show("é".join(TEXT), ",".join([]), "".join(c for c in "ab"))
fails(lambda: ",".join(["a", 1]))
fails(lambda: ",".join(1))

# Layout
show([("é".center(n, "€"), "ab".center(n), "é".ljust(n), "é".rjust(n, "*")) for n in (-1, 2, 5)])
show([s.zfill(4) for s in ("", "-", "+é", "12345")], "é\tb\n\tc".expandtabs(4), "\t".expandtabs(0))
fails(lambda: "a".center(3, "ab"))

# Letters
show([(s.upper(), s.lower(), s.title(), s.capitalize(), s.swapcase(), s.casefold()) for s in WORDS])
show("they're 1st".title())
show(
    [
        "".join(
            str(int(flag))
            for flag in (
                s.isalpha(),
                s.isalnum(),
                s.isdecimal(),
                s.isdigit(),
                s.isnumeric(),
                s.isspace(),
                s.isupper(),
                s.islower(),
                s.istitle(),
                s.isidentifier(),
                s.isprintable(),
                s.isascii(),
            )
        )
        for s in WORDS
    ]
)
show(TEXT.translate(str.maketrans("aé", "éa", " ")), TEXT.translate({97: "xy", 98: None}), str.maketrans({"a": 1}))
fails(lambda: str.maketrans("a", ""))
fails(lambda: "a".translate({97: -1}))

# Characters and quoting
show(["'", '"', "'\"", "\\\t\r\0\x7f\x80\xa0\xad\u200b\U000e0001"], ascii(TEXT), ord("😀"), chr(0x10FFFF))
fails(lambda: chr(-1))
fails(lambda: chr(0x110000))
fails(lambda: ord("ab"))
fails(lambda: ord(""))
fails(lambda: ord(1))

# Encodings
show(TEXT.encode(), "é".encode("latin-1"), TEXT.encode("ascii", "replace"), TEXT.encode("ascii", errors="ignore"))
show(TEXT.encode("ascii", "backslashreplace"))
fails(lambda: TEXT.encode("ascii"))
fails(lambda: "a€".encode("latin1"))
show(
    [
        data.decode("utf-8", "replace")
        for data in (b"\xc3", b"\xc0\x80", b"\xed\xa0\x80", b"\xf0\x9f\x98a", b"\xf4\x90\x80\x80")
    ]
)
show(str(b"\xe9", "latin-1"), str(b"a"))
fails(lambda: b"a\xff".decode())
fails(lambda: b"\xe2\x82".decode())
fails(lambda: b"\xe2(".decode())
fails(lambda: b"\x80".decode("ascii"))
fails(lambda: str("a", "utf-8"))
fails(lambda: str(1, "utf-8"))
fails(lambda: TEXT.upper(1))
fails(lambda: TEXT.center())
fails(lambda: TEXT.split(",", 1, 2))
fails(lambda: TEXT.strip(chars="a"))
fails(lambda: str.upper(1))
