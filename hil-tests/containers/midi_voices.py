# test: every processor, failed allocations
"""Parses MIDI with running status, and shares three voices among the notes."""

NAMES = "C C# D D# E F F# G G# A A# B".split()


class Voice:
    note = None
    started = -1

    def __str__(self):
        if self.note is None:
            return "-"
        octave, step = divmod(self.note, 12)
        return f"{NAMES[step]}{octave - 1}:{440 * 2 ** ((self.note - 69) / 12):.1f}"


def messages(stream):
    found, status, data = [], None, []
    for byte in stream:
        if byte >= 0xF8:
            continue
        if byte & 0x80:
            status, data = byte >> 4, []
        elif status is not None:
            data.append(byte)
            if len(data) == (1 if status in (0xC, 0xD) else 2):
                found.append((status, *data))
                data = []
    return found


voices = [Voice() for _ in range(3)]
stream = bytes.fromhex("40 90 3c 64 40 f8 64 43 64 c0 05 90 48 50 40 00 80 43 00 90 45 7f")
for time, message in enumerate(messages(stream)):
    if message[0] == 0x9 and message[2]:
        voice = min(voices, key=lambda voice: (voice.note is not None, voice.started))
        voice.note, voice.started = message[1], time
    elif message[0] in (0x8, 0x9):
        for voice in voices:
            if voice.note == message[1]:
                del voice.note
    print(message, *voices)
