"""Host scripts with shared objects, numpy's types, exceptions and RPCs that change things.

Each must print what it does in CPython with decorators that do nothing.
"""
