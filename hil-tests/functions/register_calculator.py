# test: every processor, failed allocations
"""Evaluates integer register expressions typed at a debug console by recursive descent."""


class ParseError(Exception):
    pass


class Cursor:
    def __init__(self, text: str):
        self.text = text
        self.pos = 0

    def peek(self) -> str:
        while self.pos < len(self.text) and self.text[self.pos] == " ":
            self.pos += 1
        return self.text[self.pos] if self.pos < len(self.text) else ""

    def accept(self, symbol: str) -> bool:
        if self.peek() == symbol:
            self.pos += 1
            return True
        return False


def is_digit(ch: str) -> bool:
    return len(ch) == 1 and ord(ch) >= 48 and ord(ch) <= 57


def atom(c: Cursor) -> int:
    if c.accept("("):
        value = bitwise(c)
        if not c.accept(")"):
            raise ParseError(f"missing ) at column {c.pos}")
        return value
    if c.accept("-"):
        return -atom(c)
    if c.accept("~"):
        return ~atom(c)
    digits = ""
    while is_digit(c.peek()):
        digits += c.peek()
        c.pos += 1
    if digits == "":
        raise ParseError(f"number expected at column {c.pos}")
    return int(digits)


def product(c: Cursor) -> int:
    value = atom(c)
    while True:
        if c.accept("*"):
            value *= atom(c)
        elif c.accept("/"):
            value //= atom(c)
        elif c.accept("%"):
            value %= atom(c)
        else:
            return value


def total(c: Cursor) -> int:
    value = product(c)
    while c.peek() in ["+", "-"]:
        if c.accept("+"):
            value += product(c)
        elif c.accept("-"):
            value -= product(c)
    return value


def bitwise(c: Cursor) -> int:
    value = total(c)
    if c.accept("&"):
        return value & bitwise(c)
    if c.accept("|"):
        return value | bitwise(c)
    return value


LINES = [
    "72000000 / (16 * 115200)",
    "-7 / 2",
    "-7 % 3 + 7 % -3",
    "~5 & 255",
    "((1+2)*(3+4)-1)|64",
    "4 * (2 + ",
    "(8 - 3",
    "10 / (5 - 5)",
    "10 % 0",
    "--9 - -9",
]

for line in LINES:
    try:
        answer = bitwise(Cursor(line))
        print(f"{line:>26} = {answer} (0x{answer & 0xFFFF:04x})")
    except (ParseError, ZeroDivisionError) as error:
        print(f"{line:>26} ! {error}")
