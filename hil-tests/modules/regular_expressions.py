import re


def show(action):
    try:
        print(ascii(action()))
    except re.error as error:
        print("error", ascii(str(error)), error.pos)
    except (IndexError, ValueError) as error:
        print(type(error).__name__, error)


FIELD = r"(?P<key>\w+)=(?P<value>[^;]*)(;)?"
field = re.compile(FIELD, re.I | re.M)
found = field.search("  größe=12;b=")
assert found is not None
print(found, found.groups(), found.groupdict(), found.span("value"), found[1], found.group(2, 1), found.regs)
print(found.lastindex, found.lastgroup, found.pos, found.endpos, found.re == field, found.expand(r"\2:\g<key>\n"))
print(int(found.group("value")) + 1, found.group(1).upper())
print(field, field.flags, field.groups, dict(field.groupindex), field.pattern, isinstance(field, re.Pattern))
print([(m.start(), m.end(), m.groups("-")) for m in field.finditer("é=1;b=")], field.match("xé=1", 1, 3))
show(lambda: found.group(4))
print(re.I, re.I | re.A, repr(re.NOFLAG), int(re.S), re.X & 64 == re.VERBOSE, isinstance(re.M, int))

print(sum(int(digits) for digits in re.findall(r"-?\d+", "12 -4 ٣")), " ".join(re.findall(r"<(.+?)>", "<a><b>")))
print(re.findall(r"(a)|(b)", "ab"), re.findall(r"\b|x", "ax b"), re.findall(r"(?m)^\w$", "a\nbc\nd\n"))
print([part.upper() for part in re.split(r"\s*,\s*", "a , b,c", maxsplit=1)], re.split(r"(-)|_|", "a-b_"))
print(re.sub(r"(\w)(\d)", r"\2\1\\", "a1 b2"), re.subn("x*", "-", "axb"), re.sub("a", "é", "aaa", count=2))
print(re.sub(r"[aeiou]", lambda m: m.group().upper(), "regular"), re.escape("a.b-c d_é"), re.escape(b"1+1"))
print(re.fullmatch("a|ab", "ab"), re.match("b", "ab"), re.search(r"(?<=a)b(?!c)", "abc ab"))
print(re.match(r"(['\"]).*?\1", "'a\"b' 'c'"), re.match(r"(<)?\w+(?(1)>|$)", "<a>"), re.match(r"(?>a*)a|a++b", "aab"))
print(re.findall("(?i)straße|σ+|[k-s]", "STRAẞE ςΣ K"), re.findall(r"\w+", "aéb", re.ASCII))
print(re.match(r"(a|b*)*c", "abbc"), re.match(r"(?:(a)|b){2,3}?$", "abb"), re.search(r"(?s:.)\Z", "a\n"))
print(re.match(r"\d+ \. # the point" "\n" r" \d*", "3.14", re.VERBOSE))
print(re.findall(rb"\xff(.)", bytearray(b"\xff\x01\xff\x80")), re.search(b"b+", memoryview(b"aabbc")[1:]))
print(re.sub(b"(\r)?\n", rb"[\1\377]", b"a\r\nb\n"), re.split(b",", b"1,2"))

# A matcher that recursed for each turn would run out of stack.
long = re.fullmatch(r"(?:(a)|b)*", "ab" * 20_000)
print(long and long.span(1))

for pattern in [
    "a**",
    "*",
    "(a",
    "a)",
    "[a",
    "[z-a]",
    r"\q",
    r"(a)\2",
    "(?P<1>a)",
    "a(?i)",
    "(?<=a+)",
    "a\n(?",
    "a{2,1}",
]:
    show(lambda: re.compile(pattern))
show(lambda: re.compile("("))
show(lambda: re.compile("a", re.LOCALE))
for template in [r"\2", r"\g<name>", r"\g<", r"\q", r"\-\0\g<0>"]:
    show(lambda: re.sub("(a)", template, "a"))
words = ["c++", "a.b"]
print(re.findall("|".join(map(re.escape, words)), "c++ axb a.b"))
