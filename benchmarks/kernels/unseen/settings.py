# Reads a file of settings.
TEXT = """\
# Radio
channel = 11
power = -4   # dBm

retries=3
name = greenhouse
interval = 60000
"""


def load(text):
    numbers = {"channel": 0, "power": 0, "retries": 0, "interval": 0}
    name = ""
    for line in text.splitlines():
        line = line.split("#")[0].strip()
        if not line:
            continue
        key, _, value = line.partition("=")
        key, value = key.strip(), value.strip()
        if key in numbers:
            numbers[key] = int(value)
        elif key == "name":
            name = value
    return numbers, name


check = 0
for turn in range(500):
    numbers, name = load(TEXT[turn % 2 * 8 :])
    check = (check * 31 + sum(numbers.values()) + len(name) + turn) & 0xFFFFFF
print(check)
