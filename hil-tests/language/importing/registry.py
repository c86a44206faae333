import sys

count = 0


def add(name, value):
    globals()[name] = value
    globals()["count"] += 1


def report():
    return made, count, "made" in globals(), "unmade" in globals(), globals().get("co" + "unt".lower())


def call(name):
    return getattr(sys.modules[__name__], "re" + name)()


def read_unmade():
    return unmade
