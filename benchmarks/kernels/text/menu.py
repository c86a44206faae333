# A menu on a character display, of which only the changed cells are sent.
class Item:
    def __init__(self, label, value, unit):
        self.label, self.value, self.unit = label, value, unit


class Display:
    def __init__(self):
        self.rows = [" " * 20 for _ in range(4)]
        self.check = 0

    def show(self, row, text):
        for column, (old, new) in enumerate(zip(self.rows[row], text)):
            if old != new:
                self.check = (self.check * 31 + row * 20 + column + ord(new)) & 0xFFFFFF
        self.rows[row] = text


items = [Item("Speed", 1200, "rpm"), Item("Heater", 45, "C"), Item("Timer", 90, "s"), Item("Offset", -3, "mm")]
display = Display()
for turn in range(500):
    chosen = turn // 8 % 4
    items[chosen].value += turn % 5 - 1
    for row, item in enumerate(items):
        display.show(row, "{}{:<9}{:>6} {:<3}".format(">" if row == chosen else " ", item.label, item.value, item.unit))
print(display.check)
