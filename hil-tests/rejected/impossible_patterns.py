"""Patterns that CPython refuses."""

IDLE = 0


def describe(state):
    match state:
        case IDLE:  # error: unreachable
            return "idle"
        case [first] | [_, second]:  # error: different names
            return "list"
        case (same, same):  # error: multiple assignments
            return "pair"


print(describe(1))
