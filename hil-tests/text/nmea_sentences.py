# test: every processor, failed allocations
"""Checks and reads the sentences of a GPS receiver."""


class BadSentence(ValueError):
    pass


def fields_of(sentence):
    if not sentence.startswith("$") or sentence[-3:-2] != "*":
        raise BadSentence("no frame")
    total = 0
    for character in sentence[1:-3]:
        total ^= ord(character)
    if total != int(sentence[-2:], 16):
        raise BadSentence(f"checksum is {total:02X}")
    return sentence[1:-3].split(",")


def degrees(text, hemisphere):
    if not text:
        return None
    point = text.index(".")
    value = int(text[: point - 2]) + float(text[point - 2 :]) / 60
    return round(-value if hemisphere in "SW" else value, 5)


def framed(body):
    total = 0
    for byte in body.encode():
        total ^= byte
    return f"${body}*{total:02X}"


bodies = ["GPGLL,5130.50,N,00007.60,W", "GPGLL,,,,", "GPGLL,33x1.0,S,15112.0,E", "GPGLL,3351.0,S"]
for sentence in [framed(body) for body in bodies] + ["$GPGLL*00", "noise", "$A*zz"]:
    try:
        _, latitude, north, longitude, east = fields_of(sentence)
        print(degrees(latitude, north), degrees(longitude, east))
    except BadSentence as error:
        print("dropped:", error)
    except ValueError as error:
        print("garbled:", error)
