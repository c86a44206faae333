# test: every processor, failed allocations
"""Keeps a counter in worn memory through power cuts, by writing records round a ring."""


class PowerCut(BaseException):
    pass


class Eeprom:
    def __init__(self, size):
        self.cells, self.wear, self.writes_left = bytearray(b"\xff" * size), [0] * size, -1

    def __setitem__(self, address, byte):
        if self.writes_left == 0:
            raise PowerCut
        self.writes_left -= 1
        self.wear[address] += self.cells[address] != byte
        self.cells[address] = byte


class Journal:
    RECORD = 4

    def __init__(self, memory):
        self.memory = memory
        starts = range(0, len(memory.cells), self.RECORD)
        valid = [(self.read(start), start) for start in starts if self.read(start) is not None]
        self.value, self.start = max(valid) if valid else (0, -self.RECORD)

    def read(self, start):
        *digits, check = self.memory.cells[start : start + self.RECORD]
        return int.from_bytes(bytes(digits), "big") if check == sum(digits) % 251 else None

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        if kind is None:
            self.start = (self.start + self.RECORD) % len(self.memory.cells)
            digits = self.value.to_bytes(3, "big")
            for offset, byte in enumerate(digits + bytes([sum(digits) % 251])):
                self.memory[self.start + offset] = byte


memory = Eeprom(16)
for budget in (9, 4, 3, 22, 0, 41):
    memory.writes_left = budget
    journal = Journal(memory)
    print("boot at", journal.value, end=", ")
    try:
        while True:
            with journal:
                journal.value += 100
    except PowerCut:
        print("cut at", journal.value)
print(memory.cells.hex(" ", 4), memory.wear)
