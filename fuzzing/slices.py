"""Programs of slices, bytes, characters, short loops and constant tables, with aliases that change them meanwhile."""

import re
from random import Random

from fuzzing.statements import Lines, indented

# A function is written only if the program names it.
HELPERS = {
    "total": "def total<id>(items):\n    check = 0\n    for item in items:\n        check = (check * 31 + item) & 0xFFFFF\n    return check",
    "ends": "def ends<id>(items):\n    return (items[0], items[-1], len(items)) if len(items) else None",
    "spoil": "def spoil<id>(items):\n    for index in range(len(items)):\n        items[index] ^= 5\n    return len(items)",
    "late": "def late<id>(items, other):\n    other[0] = 77\n    return sum(items)",
    "keep": "kept<id> = []\ndef keep<id>(items):\n    kept<id>.append(items)\n    return [list(each) for each in kept<id>]",
    "feed": "def feed<id>(items, other):\n    for item in items:\n        other[-1] = item\n        yield item + other[0]",
    "Box": "class Box<id>:\n    def __init__(self, items):\n        self.items = items\n    def poke(self):\n        self.items[1] = 99",
    "table": "def table<id>():\n    return <table>",
    "FIXED": "FIXED<id> = <table>",
    "graph": "def graph<id>():\n    return <graph>",
    "GRAPH": "GRAPH<id> = <graph>",
    "Pair": "class Pair<id>:\n    def __init__(self, left, right):\n        self.left, self.right = left, right\n"
    "    def __getitem__(self, index):\n        return self.right if index else self.left",
    "struct": "import struct",
    "heapq": "import heapq",
}
START = """\
n = note(<small>)
data, array = bytes(<bytes>), bytearray(<bytes>)
numbers = <list>
twin, others, text = <twin>, <others>, <text>"""
FORMS = {
    "small": "0|1|2|3|4",
    "number": "<small>|<small>|n|n + 1|-1|-2|-n|9|len(array) - 2",
    "byte": "0|7|128|255|n|n * 60|(n - 2) & 255",
    "bounds": "<number>:|:<number>|<number>:<number>|1:5|:|::2|::-1",
    "bytes": "[<byte>, 2, <byte>, 4, 250, 6]|range(3, 9)|b'abcdefgh'|(n + step for step in range(6))|[1, 2, 3, 4, 5, 6, 7]",
    "list": "[<byte>, 3, 1, <byte>, 5]|[step * 3 for step in range(6)]|list(data)|[n] * 5|[9, 8, 7, 6, 5]",
    "twin": "array|array|bytearray(array)|array if n else bytearray(4)",
    "others": "numbers|numbers|numbers[:]",
    "text": "'set 12 -7'|' a,é 3.5, '|'7,0.25,x'|f'{n} {n / 8} 0x{n:x}'|'n\\u00a0b ' * n",
    "table": "[3, 1, 4, 1, 5, 9]|[step * step for step in range(9)]|[step - 4 for step in (2, 70000, 5)]|[7] * 4"
    "|bytearray([1, 2, 3, 200])|bytearray(step * 9 for step in range(12))|list(range(5, 0, -1))",
    "frozen": "tuple(step * 1000 for step in range(7))|bytes([5, 6, 7, 8, 9])|bytes(step ^ 3 for step in range(20))|data",
    "mutable": "array|array|twin|numbers|others",
    "whole": "data|data|<mutable>|<mutable>|<frozen>",
    "binary": "data|array|twin|data[<bounds>]|array[<bounds>]|struct.pack('>HB', n * 300, <byte>)|bytes([<byte>, n])|b'xy'",
    "part": "<whole>[<bounds>]|<whole>[<bounds>]|<whole>[<bounds>][<bounds>]|data[<bounds>] + <binary>",
    "short": "tuple(item * n // 3 for item in (n, 5, <byte>))|[array[step] for step in range(3)]"
    "|tuple(array[n + step] for step in range(4))|[item + 1 for item in numbers if item & 1]|[item >> 1 for item in <part>]",
    "read": "total<id>(it)|total<id>(it)|ends<id>(it)|it[<number>]|len(it)|sum(it)|list(it)|<byte> in it|max(it)|it == <part>"
    "|late<id>(it, <mutable>)|keep<id>(it)|list(feed<id>(it, <mutable>))|total<id>(it[<bounds>])",
    "unpacked": "struct.unpack('<H', it[:2])|struct.unpack_from('>hB', it, <number>)|struct.unpack('>bi', it[<number>:][:5])"
    "|int.from_bytes(it[:3], 'little')|it.find(b'\\x04')|it.startswith(b'a')|hash(bytes(it)) == hash(bytes(list(it)))",
    "change": "pass|pass|<mutable>[<number>] = <byte>|spoil<id>(<mutable>)|<mutable>.append(<byte>)|del <mutable>[:<small>]"
    "|array[<small>:<number>] = <binary>|twin += <binary>[:3]|array.extend(array[<bounds>])|<mutable>.reverse()|Box<id>(<mutable>).poke()"
    "|struct.pack_into('<h', twin, <number>, -n)|memoryview(twin)[1:3][0] = 1|data += <binary>|data = data[-5:]|numbers = numbers[-4:]",
    "step": "it = <part>; <change>; print(<read>)|it = <part>; print(<read>); <change>; print(<read>)"
    "|it = <binary>[<bounds>]; <change>; print(<unpacked>)|it = <short>; <change>; print(<read>)"
    "|it = <mutable>[<bounds>]; print(spoil<id>(it), <read>)|for item in <part>:;     <change>;     print(item)"
    "|it = <part>; for _ in range(2):;     print(<read>);     <change>|it = <part>; if n & 1:;     <change>; print(<read>)"
    "|first, *it = <whole>; <change>; print(first, <read>)|*it, numbers[0] = numbers; print(<read>)"
    "|it = table<id>(); <tamper>; print(<read>, total<id>(table<id>()))|it = FIXED<id>; <tamper>; print(<read>, FIXED<id>[n])"
    "|for word in text.split(<separator>):;     print(word, <parsed>)"
    "|it = [(item & 3, item) for item in <part>]; heapq.heapify(it); heapq.heappush(it, (n, 0)); print(heapq.heappop(it), it)"
    "|it = graph<id>(); <deep>; print(total<id>(it[n & 1]), total<id>(graph<id>()[0]), it is graph<id>())"
    "|it = GRAPH<id>; <deep>; print(total<id>(it[n & 1]), len(GRAPH<id>[1]), it[0] is it[1], 3 in it[0])"
    "|for it in <letters>:;     print(<letter>)|it = text[<number>]; print(<letter>, <letter>)"
    "|it = memoryview(<viewed>)[<bounds>]; <change>; print(sum(it), bytes(it[<bounds>]))"
    "|it = <start>; for step in range(n * 4):;     <before>;     it = <grown>;     print(it, old)"
    "|it = <wide>; print(<field>, <field>)|it = <binary>; print(<recoded>, <recoded>)"
    "|it = <register>; for item in <part>:;     <fed>;     for turn in range(<turns>):;         it = <shifted>;     print(it)"
    "|it = <binary> + <binary>; <change>; it = it + <binary> + <binary>; print(<read>)"
    "|it = text[<bounds>] + text + text[<bounds>]; print(it, len(it), it == text + text)"
    "|it = <copied>; <change>; print(<read>)|it = <copied>; it.clear(); it += <part>; print(<read>, numbers)"
    "|it = [[item] for item in <part>]; print(it[<bounds>] + it, list(it), it.clear(), it)"
    "|it = <frozen>; print(it[<number>], (4, 70000, -1)[<number>], ('a', 'é')[n & 1])",
    "register": "0|0xFFFF|n * 77|-n|0xFFFFFFFF",
    "fed": "it ^= item|it = (it ^ item << 8) & 0xFFFF|it = (it ^ item) & 0xFF|it = item|it = (it + item) & 0xFFFFFFFF",
    "turns": "8|8|8|5|7|16|n + 5",
    "polynomial": "0x31|0x1021|0xA001|0xEDB88320|n",
    "shifted": "it >> 1 ^ <polynomial> if it & 1 else it >> 1|(it << 1 ^ <polynomial> if it & <top> else it << 1) & <mask>"
    "|it >> 1 ^ -(it & 1) & <polynomial>|(it << 1 ^ (it >> 7 ^ it >> 5) & 1) & <mask>|(it << 1 ^ item >> turn & 1) & <mask>"
    "|it >> 1 ^ <polynomial> if (it ^ item >> turn) & 1 else it >> 1|((it << 1) + <polynomial> * (it >> 7 & 1)) & <mask>",
    "top": "0x80|0x8000|0x80000000|0x81",
    "mask": "0xFF|0xFFFF|0xFFFFFFFF|0x7E",
    "copied": "list(numbers)|numbers + others|numbers[<bounds>]|sorted(<part>)|[*numbers, <byte>]|[min(numbers), max(<part>)]",
    "row": "[1, 3]|[3, 70000, -5]|[]|[step * 2 for step in range(4)]|[step for step in range(9) if step % 3]",
    "graph": "[<row>, <row>]|{0: <row>, 1: <row>}|(<row>, <row>, 2.5, None, 'é')|[<row>] * 2|Pair<id>(<row>, <row>)"
    "|{key: <row> for key in range(3)}|{0: <row>, 1: <row>, 'a': [4]}|[{3, 4}, {9}]|[Pair<id>(<row>, [5]).left, <row>]",
    "deep": "pass|pass|pass|it[n & 1].clear()|Box<id>(it[0]).items.pop()|(n, it)[1][1].remove(3)|keep<id>(it[0])|[it[1], {n}][0].clear()",
    "letters": "text|text|reversed(text)|text[<bounds>]|'aß€😀0 '",
    "letter": "ord(it)|it == ','|'é' != it|it == text[0]|it in '0123é,'|it in text|it.isdigit()|it.isalpha()|it.isspace()"
    "|it == ''|it == '12'|it + it|it < 'b'|text.strip(it)|text.replace(it, '-')|text.count(it)",
    "start": "old = data[<bounds>]|old = text[<bounds>]|old = bytes([n, 2])|old = f'{n}é'",
    "before": "pass|pass|old = it|old = it if step == 2 else old|old = it[1:]",
    "grown": "it + it[:1]|it + old[:2]|it[1:] + it[:2]|(it + old)[-5:]|it[:-1]|it + it[-9:]",
    "viewed": "data|bytearray(array)|bytes(twin)",
    "wide": "n|-n * 37|(n + 1) << 9 * n + 3|0x7FFFFFFF + n - 2|-(0x4000000000000000 >> n)|round((n - 2) * 0.75)|round(n * 1e9 / 3)",
    "field": "f'{it:5d}'|f'{it:03d}'|f'{it:022d}'|f'{it:04X}'|f'{it:>3x}'|'%02x/%d%%' % (it, it)|'%-4d:%7d' % (it, n)|hex(it)"
    "|'{}{:08b}.'.format(text, it)|str(it).rjust(4, 'é')",
    "recoded": "it.hex()|bytes.fromhex(it.hex(' '))|int.from_bytes(it[:n + 1], 'big', signed=True)|it.replace(b'\\x04', b'ab')"
    "|it.split(b'\\x02')|it.find(it[1:3], 1)|b'-'.join([it, it[1:]])|it.decode('latin-1').encode()|it * n",
    "tamper": "pass|pass|it[n] = 1|spoil<id>(it)|Box<id>(it).poke()|[it][0].append(2)|(n, it)[1][0] = 6|late<id>(data, it if n else array)",
    "separator": "|','|' '|None, 1",
    "parsed": "len(word)|int(word)|float(word)|int(word, 16)|{'12': 1, 'é': 2}.get(word)",
}


def slices_program(seed: int) -> Lines:
    random = Random(seed)
    main = fill(random, START).splitlines()
    for _ in range(3):
        step = [line.removeprefix(" ") for line in fill(random, "<step>").split(";")]
        # A name for each step keeps it to one type.
        step = [re.sub(r"\bit\b", f"it{len(main)}", line) for line in step]
        main += ["try:", *indented(step), "except Exception as error:", "    report(error)"]
    main.append("print(data, array, twin, numbers, others)")
    # Only code in a loop is inlined far enough for its slices to be borrowed.
    body = "\n".join(["def main<id>():", *indented(main), "for _ in range(2):", "    main<id>()"])
    # A helper may name those after it.
    for name, text in HELPERS.items():
        if re.search(rf"\b{name}(<id>|\.)", body):
            body = f"{fill(random, text)}\n{body}"
    return body.replace("<id>", str(seed)).splitlines()


def fill(random: Random, text: str) -> str:
    def chosen(match: re.Match[str]) -> str:
        return fill(random, random.choice(FORMS[match[1]].split("|"))) if match[1] in FORMS else match[0]

    return re.sub(r"<(\w+)>", chosen, text)
