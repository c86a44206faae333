"""What is read from the bytecode of the functions that stay on the host, whose source may not be there."""

import dis
import functools
import inspect
import types

_CACHE, _LOAD_CONST, _RETURN, _STORE_ATTR = map(dis.opmap.get, ("CACHE", "LOAD_CONST", "RETURN_VALUE", "STORE_ATTR"))
# Only from Python 3.12.
_RETURN_CONST = dis.opmap.get("RETURN_CONST")


@functools.lru_cache(maxsize=1024)
def gives_only_none(code: types.CodeType) -> bool:
    if code.co_flags & inspect.CO_GENERATOR:
        return False
    returns, has_none = [], False
    for offset, operation, argument in _steps(code):
        is_none = operation in (_LOAD_CONST, _RETURN_CONST) and code.co_consts[argument] is None
        if (operation == _RETURN_CONST and not is_none) or (operation == _RETURN and not has_none):
            return False
        returns += [offset] if operation == _RETURN else []
        has_none = is_none
    return set(returns).isdisjoint(getattr(dis, "findlabels")(code.co_code))


@functools.lru_cache(maxsize=1024)
def stored_attributes(code: types.CodeType) -> tuple[str, ...]:
    return tuple(code.co_names[argument] for _, operation, argument in _steps(code) if operation == _STORE_ATTR)


def _steps(code: types.CodeType) -> list[tuple[int, int, int]]:
    """Each offset, operation and argument, at a tenth of the cost of `dis.get_instructions`."""
    steps, high, raw = [], 0, code.co_code
    for offset in range(0, len(raw), 2):
        if raw[offset] == dis.EXTENDED_ARG:
            high = (high | raw[offset + 1]) << 8
        elif raw[offset] != _CACHE:
            steps.append((offset, raw[offset], high | raw[offset + 1]))
            high = 0
    return steps
