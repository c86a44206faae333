# A beacon's messages in Morse code, as the times for which its lamp is on and off.
CODES = {
    "A": ".-",
    "B": "-...",
    "C": "-.-.",
    "D": "-..",
    "E": ".",
    "F": "..-.",
    "G": "--.",
    "H": "....",
    "I": "..",
    "J": ".---",
    "K": "-.-",
    "L": ".-..",
    "M": "--",
    "N": "-.",
    "O": "---",
    "P": ".--.",
    "Q": "--.-",
    "R": ".-.",
    "S": "...",
    "T": "-",
    "U": "..-",
    "V": "...-",
    "W": ".--",
    "X": "-..-",
    "Y": "-.--",
    "Z": "--..",
}
MESSAGES = ["cq cq de beacon", "battery low", "door open", "all is well"]


def timings(message, unit):
    for word in message.upper().split():
        for letter in word:
            for mark in CODES[letter]:
                yield True, unit if mark == "." else 3 * unit
                yield False, unit
            yield False, 2 * unit
        yield False, 4 * unit


check = 0
for turn in range(800):
    for is_on, duration in timings(MESSAGES[turn % 4], 40 + turn % 30):
        check = (check * 31 + duration + is_on) & 0xFFFFFF
print(check)
