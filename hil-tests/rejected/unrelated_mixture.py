"""A dict that mixes types on purpose excuses no mixture elsewhere."""

settings = {"port": 1, "name": "x"}
print(settings["port"] + 1, settings["name"].upper())

limit = 10 if len(settings) > 1 else "none"
print(limit + 1)  # error: str

step = 2 if len(settings) > 1 else "none"


def advance(position):
    return position + step  # error: str


print(advance(3))
