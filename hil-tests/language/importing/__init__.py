"""A package that loads its parts on demand."""

__version__ = "1.2"
listed = "a variable"
_HOMES = {"Queue": "queues", "Ring": "rings"}


def __getattr__(name):
    if name not in _HOMES:
        raise AttributeError(name)
    value = getattr(__import__(_HOMES[name], globals(), None, [name], 1), name)
    globals()[name] = value
    return value
