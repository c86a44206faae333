# A MIDI stream with running status, whose messages go to a handler for each kind.
class Synthesiser:
    def __init__(self):
        self.notes = [0] * 128
        self.volume = 100
        self.bend = self.status = 0
        self.pending = []
        self.handlers = {0x80: self.note_off, 0x90: self.note_on, 0xB0: self.control, 0xE0: self.pitch}

    def note_on(self, note, velocity):
        self.notes[note] = velocity * self.volume >> 7

    def note_off(self, note, _):
        self.notes[note] = 0

    def control(self, number, value):
        if number == 7:
            self.volume = value

    def pitch(self, low, high):
        self.bend = (high << 7 | low) - 8192

    def feed(self, byte):
        if byte & 0x80:
            self.status = byte & 0xF0
            self.pending.clear()
            return
        self.pending.append(byte)
        if len(self.pending) == 2:
            if self.status in self.handlers:
                self.handlers[self.status](*self.pending)
            self.pending.clear()


synthesiser = Synthesiser()
seed = 1
check = 0
for _ in range(40000):
    seed = (seed * 1237 + 12345) & 0xFFFFF
    synthesiser.feed(seed >> 12 | 0x80 if seed % 5 == 0 else seed >> 13)
    check = (check * 31 + synthesiser.notes[seed & 127] + synthesiser.bend) & 0xFFFFFF
print(check)
