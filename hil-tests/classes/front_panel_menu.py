# test: failed allocations
"""Navigates a multilingual front-panel menu tree and renders it for a narrow display."""

COLUMNS = 22
LCD_CODES = {"°": 0xDF, "µ": 0xE4, "Ω": 0xF4, "ä": 0xE1, "ö": 0xEF, "ü": 0xF5, "ß": 0xE2}


class Item:
    def __init__(self, title, *children):
        self.title = title
        self.parent = None
        self.children = list(children)
        for child in self.children:
            child.parent = self

    def value_text(self):
        return "→" if self.children else ""

    def adjust(self, delta):
        pass

    def ancestors(self):
        node = self
        while node is not None:
            yield node
            node = node.parent

    def walk(self, depth=0):
        yield depth, self
        for child in self.children:
            yield from child.walk(depth + 1)


class Number(Item):
    def __init__(self, title, value, unit, step=0.5):
        super().__init__(title)
        self.value, self.unit, self.step = value, unit, step

    def value_text(self):
        return f"{self.value:g}{self.unit}"

    def adjust(self, delta):
        self.value += delta * self.step


class Choice(Item):
    def __init__(self, title, options):
        super().__init__(title)
        self.options = options.split("|")

    def value_text(self):
        return self.options[0]

    def adjust(self, delta):
        self.options = self.options[delta:] + self.options[:delta]


root = Item(
    "Menü",
    Item("Kühlung", Number("Sollwert", -4.5, "°C"), Number("Fühler", 10.0, "kΩ", step=2.5)),
    Item("Meßgröße", Number("Pulslänge", 0.25, "µs", 0.125)),
    Choice("Sprache", "Deutsch|Français|Русский|日本語"),
)

cursor = root
for key in "E E + + N - B N E - - B N - - N B B".split():
    if key == "E" and cursor.children:
        cursor = cursor.children[0]
    elif key == "B":
        cursor = cursor.parent or cursor
    elif key == "N" and (parent := cursor.parent):
        cursor = parent.children[(parent.children.index(cursor) + 1) % len(parent.children)]
    elif key in ("+", "-"):
        cursor.adjust(int(key + "1"))
        print(" › ".join(reversed([n.title for n in cursor.ancestors()])), "=", cursor.value_text())

print("┌" + cursor.title.upper().center(COLUMNS, "─") + "┐")
for depth, item in root.walk():
    label = " " * depth + item.title
    print(f"│{label}{item.value_text():·>{COLUMNS - len(label)}}│")
print("└" + "─" * COLUMNS + "┘")

for text in ("Meßgröße", "-3.5°C", "日本語", "ok 🔋"):
    utf8 = text.encode()
    lcd = bytes(ord(c) if c.isascii() else LCD_CODES.get(c, 0x3F) for c in text)
    print(repr(text), len(text), len(utf8), text[::-1], text.upper(), lcd, utf8[:4].decode("utf-8", "replace"))
print(sorted(item.title for _, item in root.walk()))
