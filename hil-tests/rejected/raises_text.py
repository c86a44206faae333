"""Only exceptions can be raised."""


def check(level):
    if level > 5:
        raise "too high"  # error: BaseException


check(7)
