# test: every processor
# Copies take other paths by their length, their alignment and their overlap.
def digest(check, items):
    for item in items:
        check = (check * 31 + item) & 0xFFFFFF
    return check


PATTERN = bytes(range(1, 60))
for length in [*range(12), 15, 16, 17, 22, 35]:
    within = between = joined = 0
    for source in range(6):
        for target in range(6):
            array = bytearray(PATTERN[: length + 8])
            view = memoryview(array)
            view[target : target + length] = view[source : source + length]
            within = digest(within, array)
            array[target : target + length] = PATTERN[source + 9 : source + 9 + length]
            between = digest(between, array)
        joined = digest(joined, PATTERN[:source] + PATTERN[source + 1 : source + 1 + length] + PATTERN[-source:])
    # What lies past the end is no part of a comparison or a hash.
    first, second = (PATTERN + b"a")[:length], (PATTERN[:length] + b"zzz")[:length]
    print(length, within, between, joined, first == second, hash(first) == hash(second), first == second[:-1] + b"\0")


def rows(count):
    items = [[number] for number in range(count)]
    copies = items[1:], items + items, list(items), [*items, [9]]
    items.clear()
    items.append([7])
    return items, copies


for count in (0, 3, 40):
    items, copies = rows(count)
    print(items, [digest(0, [row[0] for row in copy]) for copy in copies])
