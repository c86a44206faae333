"""Statements that CPython refuses before it runs anything."""


def stop():
    nonlocal running  # error: nonlocal
    break  # error: loop


return 0  # error: return
