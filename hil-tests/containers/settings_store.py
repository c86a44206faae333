# test: failed allocations
"""Parses an INI-style device configuration whose values are either numbers or words."""

from collections import defaultdict

TEXT = """
[radio]
channel = 11
Power   = -4
mode    = "long range"
# calibration
trim    = 0x1F

[logger]
target  : uart0
period  = 1_000
broken line
"""

Value = int | str
DEFAULTS: dict[str, Value] = {"radio.channel": 1, "radio.mode": "fast", "logger.level": "warn", "logger.period": 1000}


def parse_value(text: str) -> Value:
    try:
        return int(text, 0)
    except ValueError:
        return text.strip("\"'")


def parse(text: str) -> dict[str, Value]:
    found: dict[str, Value] = {}
    section = ""
    for number, raw in enumerate(text.split("\n")):
        line = raw.strip()
        if not line or line.startswith(("#", ";")):
            continue
        if line[0] + line[-1] == "[]":
            section = line[1:-1]
            continue
        try:
            key, value = line.replace(":", "=").split("=", maxsplit=1)
        except ValueError as e:
            print(f"line {number}: {e}")
        else:
            found[f"{section}.{key.rstrip().lower()}"] = parse_value(value.lstrip())
    return found


def stored_size(value: Value) -> int:
    if isinstance(value, str):
        return len(value) + 1
    return value.bit_length() // 8 + 1


def describe(value: Value | None) -> str:
    match value:
        case None:
            return "unset"
        case int(n) if n < 0:
            return f"minus {-n}"
        case int():
            return f"{value:#x}"
        case _:
            return value.title()


user = parse(TEXT)
settings = DEFAULTS | user
print(settings)
print("unknown:", sorted(user.keys() - DEFAULTS.keys()))
print("changed:", [k for k in DEFAULTS if settings[k] != DEFAULTS[k]])

sections: defaultdict[str, list[str]] = defaultdict(list)
for path, value in settings.items():
    section, key = path.rsplit(".", 1)
    sections[section].append(key)
    print(f"{path:.<18}{value!r:>14} {stored_size(value):2} {describe(value)}")
print(dict(sections), describe(settings.get("radio.key")))

backup = settings.copy()
settings["radio.mode"] = 3
del settings["radio.channel"]
settings.setdefault("radio.channel", 26)
settings.update({"logger.level": "debug"})
print(list(settings)[-2:], settings.popitem(), settings == backup)
print(sum(v for v in settings.values() if isinstance(v, int)))
