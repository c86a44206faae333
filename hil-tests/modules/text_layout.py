import string
import textwrap
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass, field
from pprint import PrettyPrinter, isreadable, isrecursive, pformat, pp, pprint


def show(action):
    try:
        print(ascii(action()))
    except (IndexError, KeyError, ValueError) as error:
        print(type(error).__name__, error)


TEXT = "A well-known sensor--the BME280--reads\ttempérature.  It is e-mail-free. Supercalifragilistic!\nDone."
for width in 8, 25:
    print(textwrap.wrap(TEXT, width))
print(textwrap.fill(TEXT, 30, initial_indent="* ", subsequent_indent="  ", max_lines=3, fix_sentence_endings=True))
print(textwrap.wrap(TEXT, 9, break_long_words=False, break_on_hyphens=False, drop_whitespace=False))
print(textwrap.shorten(TEXT, 24, placeholder="..."), textwrap.shorten("a  b", 5), textwrap.wrap(""))
show(lambda: textwrap.wrap(TEXT, 0))
show(lambda: textwrap.dedent("\n    a\n      b\n  \t\n    c\n"))
show(lambda: textwrap.indent("a\n\nb\n", "> "))


class Percent(string.Template):
    delimiter = "%"


class Dotted(string.Template):
    idpattern = r"[a-z.]+"


class Lenient(string.Formatter):
    def get_value(self, key, args, kwargs):
        return kwargs.get(key, "?") if isinstance(key, str) else super().get_value(key, args, kwargs)


template = string.Template("$who owes ${n}0 é$$ to $who")
show(lambda: template.substitute({"who": "Al", "n": 1}, n=2))
show(lambda: template.substitute(who="Al"))
show(lambda: string.Template("a\né $ ${b").substitute())
print(string.Template("$a $b ${ $").safe_substitute(a=1.5), template.get_identifiers(), template.is_valid())
print(Percent("%a $a %%").substitute(a=1), Dotted("$a.b ${c}").substitute({"a.b": 1, "c": 2}))
print(string.Formatter().format("{} {!r:>{w}} {{}}", 1, "a", w=5), Lenient().format("{0} {a} {b}", 1, a=2))
print(list(string.Formatter().parse("a{{b{0.x!s:>3}c")))
show(lambda: string.Formatter().format("{1}", 0))


@dataclass
class Board:
    name: str
    pins: list
    secret: int = field(default=0, repr=False)


nested = {"pins": list(range(12)), "name": "a long name with spaces\nand a second line", 3: (None,), "b": {"x": {1.5}}}
pprint(nested, width=30)
pprint(nested, width=30, indent=3, compact=True, sort_dicts=False)
pp(nested, depth=1)
pprint([Board("pico", [1000000, 2]), namedtuple("Point", "x y")(1, 2), 1000000], width=20, underscore_numbers=True)
narrow = PrettyPrinter(width=16)
narrow.pprint(OrderedDict(b=1, a=2))
narrow.pprint(defaultdict(int, b=1, a=2))
narrow.pprint(Counter("abbccc"))
narrow.pprint(deque(["one", "two"], 3))
narrow.pprint(frozenset({"one", "two", "three"}))
narrow.pprint(bytearray(b"0123456789"))
narrow.pprint("one two three four")
ring = []
ring.append(ring)
print(pformat(ring)[:20], isrecursive(ring), isreadable(ring), isreadable(nested))
