"""A backtracking matcher for regular expressions, and a template engine that uses it."""


def parse(pattern):
    position = 0

    def peek():
        return pattern[position] if position < len(pattern) else None

    def take():
        nonlocal position
        position += 1
        return pattern[position - 1]

    def either():
        node = sequence()
        while peek() == "|":
            take()
            node = ("or", node, sequence())
        return node

    def sequence():
        parts = []
        while peek() not in (None, "|", ")"):
            node = atom()
            if peek() in ("*", "+", "?"):
                low, high = {"*": (0, None), "+": (1, None), "?": (0, 1)}[take()]
                node = ("repeat", node, low, high)
            parts.append(node)
        return ("all", parts)

    def atom():
        c = take()
        if c == "(":
            node = either()
            take()
            return node
        if c == "\\":
            return ("test", {"d": str.isdigit, "w": str.isalnum}[take()])
        return ("test", (lambda _: True) if c == "." else c.__eq__)

    return either()


def ends(node, text, i):
    match node:
        case "test", accepts:
            if i < len(text) and accepts(text[i]):
                yield i + 1
        case "or", left, right:
            yield from ends(left, text, i)
            yield from ends(right, text, i)
        case "all", []:
            yield i
        case "all", [first, *rest]:
            for j in ends(first, text, i):
                yield from ends(("all", rest), text, j)
        case "repeat", inner, low, high:
            if high != 0:
                for j in ends(inner, text, i):
                    yield from ends(("repeat", inner, max(low - 1, 0), high and high - 1), text, j)
            if not low:
                yield i


def substitute(pattern, replacement, text):
    tree, out, i = parse(pattern), [], 0
    while i < len(text):
        j = next(ends(tree, text, i), i)
        out.append(text[i] if j == i else replacement(text[i:j]) if callable(replacement) else replacement)
        i = max(j, i + 1)
    return "".join(out)


values = {"name": "rig", "volts": 3.3}
print(substitute(r"{\w+}", lambda m: str(values.get(m[1:-1], m)), "{name} at {volts} V, {other}"))
print(substitute(r"-?\d+(e\d)?|nan", "#", "x=-12e3, y=7, z=nan"))
