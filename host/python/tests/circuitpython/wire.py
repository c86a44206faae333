"""The far side of the fake buses. It prints the traffic, and answers each read from a script or with noise.

The same file serves CPython, and xc as part of its library.
"""

# After so many events a step prints only their digest.
SHOWN = 30

answers = {0: b""}
serial_input = bytearray()
reads = 0
events = 0
digest = 0
noise = 1


def step(name, script, serial=b""):
    """`script` has the answer to the step's first read under 1, and so on. An answer repeats to fill its read."""
    global reads, events, noise
    print("--", name, digest)
    answers.clear()
    for number, data in script:
        answers[number] = data
    serial_input.extend(serial)
    reads = events = 0
    noise = sum(name.encode())


def note(what, subject, data=b""):
    global events, digest
    events += 1
    for byte in what.encode() + data:
        digest = (digest * 31 + byte + subject) % 1_000_000_007
    if events <= SHOWN:
        print(" ", what, subject, data[:24].hex())


def answer(what, subject, count):
    global reads, noise
    reads += 1
    data = bytearray(count)
    given = answers.get(reads, b"")
    for index in range(count):
        noise = (noise * 1_103_515_245 + 12_345) % 2**31
        data[index] = given[index % len(given)] if given else noise >> 16 & 0xFF
    note(what, subject, bytes(data))
    return bytes(data)


def receive(count):
    """What has come in on the UART, up to `count` bytes or else to the end of a line."""
    if count < 0:
        count = serial_input.find(b"\n") + 1 or len(serial_input)
    data = bytes(serial_input[:count])
    del serial_input[:count]
    note("uart read", count, data)
    return data or None
