"""What a function's bytecode shows about the identity of objects."""

import dis
import enum
import itertools
import types
from collections.abc import Iterator, Sequence

_MOST_POSITIONS = 8
_PLAIN = (type, enum.Enum, types.FunctionType, types.ModuleType)


def tests_identity(function: types.FunctionType) -> bool:
    """Whether it may ask if two containers are one, and not only about `None`, a class or an enum's member."""
    for code in _nested(function.__code__):
        steps = list(dis.get_instructions(code))
        if "id" in code.co_names and any(step.opname == "LOAD_GLOBAL" and step.argval == "id" for step in steps):
            return True
        for owner, operand, step in zip(steps, steps[1:], steps[2:]):
            if step.opname == "IS_OP" and not _is_plain(function, owner, operand):
                return True
    return False


def _is_plain(function: types.FunctionType, owner: dis.Instruction, operand: dis.Instruction) -> bool:
    if operand.opname == "LOAD_GLOBAL":
        return isinstance(function.__globals__.get(operand.argval, object), _PLAIN)
    if operand.opname == "LOAD_ATTR" and owner.opname == "LOAD_GLOBAL":
        return isinstance(function.__globals__.get(owner.argval), enum.EnumMeta)
    return operand.opname == "LOAD_CONST"


def position_given_back(function: object, arguments: Sequence[object], result: object) -> int | None:
    """Of the argument that an RPC has returned, if `reply` in `runtime/lib/_xc/host/calls.py` can take that."""
    if isinstance(result, list | dict | set | bytearray) or type(result).__name__ == "ndarray":
        position = next((at for at, argument in enumerate(arguments[:_MOST_POSITIONS]) if argument is result), None)
        return position if position is not None and returns_a_parameter(function) else None
    return None


def returns_a_parameter(function: object) -> bool:
    if not isinstance(function, types.FunctionType):
        return False
    parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
    pairs = itertools.pairwise(dis.get_instructions(function))
    return any(
        load.opname == "LOAD_FAST" and load.argval in parameters and then.opname == "RETURN_VALUE"
        for load, then in pairs
    )


def _nested(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _nested(constant)
