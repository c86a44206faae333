"""Finds a live function's text, and the names in it."""

import __future__

import ast
import contextlib
import functools
import linecache
import re
import sys
import traceback
import types
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

# The compiler keeps the names that begin with this for itself.
RESERVED_PREFIX = "$"
_NAME_TAKERS = {"getattr", "hasattr", "setattr", "delattr", "attrgetter", "methodcaller"}


@dataclass(frozen=True)
class Source:
    line: int
    text: str
    # The globals and builtins that it may use, and those that it assigns.
    names: frozenset[str]
    assigned_names: frozenset[str]
    annotation_names: frozenset[str]
    # Those that occur only as the class in a `raise`.
    only_raised_names: frozenset[str]
    attributes: frozenset[str]
    assigned_attributes: frozenset[str]
    # Those that it assigns on what looks like a class, and those that it names in quotes.
    class_attributes: frozenset[str]
    optional_attributes: frozenset[str]
    literal_defaults: frozenset[str]
    # The names and attributes that occur as anything but the callee of a call whose result is dropped.
    valued_names: frozenset[str]
    # Which of `getattr` and its kin it gives a name that is no literal, and its strings, which may be such names.
    name_takers: frozenset[str]
    texts: frozenset[str]


class NoSource(Exception):
    pass


def source_of(function: types.FunctionType, lines: Sequence[str] = ()) -> Source:
    code = function.__code__
    lines = lines or linecache.getlines(code.co_filename, function.__globals__)
    line, text = _lambda_text(code, lines) if code.co_name == "<lambda>" else _def_text(code, lines)
    return _analyse(code, line, text)


def lines_given_to_exec(code: types.CodeType) -> list[str]:
    """Python keeps no such text, but a variable of a caller's may. Only one that compiles to this very code counts."""
    scopes = [scope for frame, _ in traceback.walk_stack(None) for scope in (frame.f_locals, frame.f_globals)]
    values = [*sys.orig_argv, *(value for scope in scopes for value in list(scope.values()))]
    word = "lambda" if code.co_name == "<lambda>" else f"def {code.co_name}"
    for text in dict.fromkeys(value for value in values if type(value) is str and word in value):
        with contextlib.suppress(SyntaxError, ValueError):
            flags = code.co_flags & __future__.annotations.compiler_flag
            if code in nested_code(compile(text, code.co_filename, "exec", flags)):
                return (text + "\n").splitlines(keepends=True)
    return []


def nested_code(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from nested_code(constant)


def _def_text(code: types.CodeType, lines: Sequence[str]) -> tuple[int, str]:
    header = re.compile(rf"\s*(async\s+)?def\s+{re.escape(code.co_name)}\b")
    start = next((at for at in range(code.co_firstlineno - 1, len(lines)) if header.match(lines[at])), None)
    if start is None:
        raise NoSource
    indentation = len(lines[start]) - len(lines[start].lstrip())
    end = max(start + 1, *(last or 0 for _, last, _, _ in code.co_positions()))
    while end < len(lines):
        rest = lines[end].lstrip()
        if rest and rest[0] not in "#)" and len(lines[end]) - len(rest) <= indentation:
            break
        end += 1
    return start + 1, "".join(lines[start:end])


def _lambda_text(code: types.CodeType, lines: Sequence[str]) -> tuple[int, str]:
    whole = "".join(lines)
    places = [(line, column) for line, _, column, end in code.co_positions() if line and column is not None and end]

    def holds_code(node: ast.Lambda) -> bool:
        first, last = (node.body.lineno, node.body.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)
        return node.lineno == code.co_firstlineno and all(first <= place <= last for place in places)

    try:
        candidates = [node for node in ast.walk(ast.parse(whole)) if isinstance(node, ast.Lambda) and holds_code(node)]
    except SyntaxError:
        raise NoSource from None
    if not candidates:
        raise NoSource
    return code.co_firstlineno, f"({ast.get_source_segment(whole, candidates[-1])})"


@functools.lru_cache(maxsize=1024)
def _analyse(code: types.CodeType, line: int, text: str) -> Source:
    try:
        statement = ast.parse("if 1:\n" + text if text[0].isspace() else text).body[0]
    except SyntaxError:
        raise NoSource from None
    statement = statement.body[0] if isinstance(statement, ast.If) else statement
    function = statement.value if isinstance(statement, ast.Expr) else statement
    assert isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    used = {name for inner in nested_code(code) for name in inner.co_names}
    names, assigned_names, attributes, assigned_attributes = set[str](), set[str](), set[str](), set[str]()
    annotations: list[ast.expr | None] = []
    other_names, class_attributes, optional_attributes = set[str](), set[str](), set[str]()
    raised: set[ast.expr] = set()
    valued_names, name_takers, texts = set[str](), set[str](), set[str]()
    dropped: set[ast.expr] = set()
    for node in ast.walk(function):
        if isinstance(node, ast.Name | ast.Attribute) and node not in dropped:
            valued_names.add(_last_name(node))
        if isinstance(node, ast.Name):
            names.add(node.id)
            other_names.update(() if node in raised else [node.id])
        elif isinstance(node, ast.Raise) and node.exc:
            raised.add(node.exc.func if isinstance(node.exc, ast.Call) else node.exc)
        elif isinstance(node, ast.Attribute):
            (attributes if isinstance(node.ctx, ast.Load) else assigned_attributes).update(_spellings(node.attr, used))
            if isinstance(node.ctx, ast.Store) and _looks_like_a_class(node.value):
                class_attributes.update(_spellings(node.attr, used))
        elif isinstance(node, ast.Global | ast.Nonlocal):
            assigned_names.update(node.names)
        elif isinstance(node, ast.arg | ast.AnnAssign):
            annotations.append(node.annotation)
        elif isinstance(node, ast.FunctionDef):
            annotations.append(node.returns)
        elif isinstance(node, ast.MatchClass):
            attributes.update(node.kwd_attrs)
        elif isinstance(node, ast.Call):
            _add_quoted_attributes(node, optional_attributes, assigned_attributes)
            name_takers.update([_last_name(node.func)] if _computes_a_name(node) else ())
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            dropped.add(node.value.func)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            texts.add(node.value)
    return Source(
        line,
        text,
        frozenset(names & used | assigned_names),
        frozenset(assigned_names),
        frozenset(name for annotation in annotations for name in _names_in(annotation)),
        frozenset(names - other_names),
        frozenset(attributes | assigned_attributes | optional_attributes),
        frozenset(assigned_attributes),
        frozenset(class_attributes),
        frozenset(optional_attributes),
        _literal_defaults(function.args),
        frozenset(valued_names),
        frozenset(name_takers),
        frozenset(texts),
    )


def _last_name(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _computes_a_name(call: ast.Call) -> bool:
    taker = _last_name(call.func)
    is_literal = all(isinstance(name, ast.Constant) for name in call.args[1:2])
    return taker in _NAME_TAKERS and taker.endswith("attr") and not is_literal


def _looks_like_a_class(node: ast.expr) -> bool:
    """The compiler refuses a new class attribute that this has missed."""
    name = _last_name(node.func if isinstance(node, ast.Call) else node)
    return name in ("cls", "type", "__class__") or name.lstrip("_")[:1].isupper()


def _spellings(attribute: str, used: set[str]) -> list[str]:
    if not attribute.startswith("__") or attribute.endswith("__"):
        return [attribute]
    return [name for name in used if name.endswith(attribute)]


def _add_quoted_attributes(call: ast.Call, attributes: set[str], assigned: set[str]) -> None:
    callee, name = call.func, _last_name(call.func)
    if name in _NAME_TAKERS:
        texts = [item.value for item in call.args if isinstance(item, ast.Constant) and isinstance(item.value, str)]
        (assigned if name in ("setattr", "delattr") else attributes).update(
            part for text in texts for part in text.split(".") if not part.startswith(RESERVED_PREFIX)
        )
    elif name == "format" and isinstance(callee, ast.Attribute) and isinstance(callee.value, ast.Constant):
        attributes.update(re.findall(r"\.([^\W\d]\w*)", str(callee.value.value)))


def _names_in(annotation: ast.expr | None) -> Iterator[str]:
    for node in ast.walk(annotation) if annotation else ():
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from re.findall(r"[^\W\d]\w*", node.value)


def _literal_defaults(arguments: ast.arguments) -> frozenset[str]:
    positional = [*arguments.posonlyargs, *arguments.args]
    pairs = [
        *zip(reversed(positional), reversed(arguments.defaults)),
        *zip(arguments.kwonlyargs, arguments.kw_defaults),
    ]
    return frozenset(parameter.arg for parameter, default in pairs if isinstance(default, ast.Constant))
