"""Reads an INI file into typed settings, with layers and clear complaints."""

TEXT = """
; the lab's rig
[DEFAULT]
retries = 3
[laser]
power: 12.5
enabled = yes
modes = cw, pulsed
  , chirp
[stage]
retries = 0x10
home = ${laser.power}
bad line
"""


class ConfigError(Exception):
    def __init__(self, message, line=None):
        super().__init__(message)
        self.line = line

    def __str__(self):
        where = "" if self.line is None else "line {}: ".format(self.line)
        return where + self.args[0]


def guess(text):
    for convert in (lambda t: int(t, 0), float, {"yes": True, "no": False}.__getitem__):
        try:
            return convert(text)
        except (ValueError, KeyError):
            continue
    return [guess(t.strip()) for t in text.split(",")] if "," in text else text


def parse(text, on_error=None):
    sections, current, key = {}, None, None
    for number, raw in enumerate(text.splitlines(), 1):
        line = raw.strip()
        if not line or line[0] in ";#":
            continue
        if line.startswith("[") and line.endswith("]"):
            current = sections.setdefault(line[1:-1], {})
        elif raw[0].isspace() and key:
            current[key] += line
        elif (cut := min((i for i in map(line.find, "=:") if i >= 0), default=-1)) > 0:
            key = line[:cut].rstrip().lower()
            current[key] = line[cut + 1 :].lstrip()
        else:
            error = ConfigError(f"cannot read {line!r}", number)
            if on_error is None:
                raise error
            on_error(error)
    return sections


def resolve(sections):
    defaults = sections.pop("DEFAULT", {})

    def expand(value):
        if value.startswith("${"):
            section, _, key = value.removeprefix("${").removesuffix("}").rpartition(".")
            return expand(sections[section][key])
        return value

    return {name: {k: guess(expand(v)) for k, v in (defaults | body).items()} for name, body in sections.items()}


problems = []
for name, body in resolve(parse(TEXT, problems.append)).items():
    print(name, body)
print(*problems)
try:
    parse(TEXT)
except ConfigError as e:
    print(e.line, repr(e))
