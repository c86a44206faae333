"""Finds a live function's text, and the names in it."""

import __future__

import ast
import contextlib
import functools
import linecache
import operator
import re
import sys
import traceback
import types
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

# The compiler keeps the names that begin with this for itself.
RESERVED_PREFIX = "$"
_HEADER = re.compile(r"\s*(?:async\s+)?def\s+(\w+)")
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
    headers = ((at, _HEADER.match(lines[at])) for at in range(code.co_firstlineno - 1, len(lines)))
    start = next((at for at, header in headers if header and header[1] == code.co_name), None)
    if start is None:
        raise NoSource
    indentation = len(lines[start]) - len(lines[start].lstrip())
    end = max(start + 1, max(filter(None, map(operator.itemgetter(1), code.co_positions())), default=0))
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
    found = _Mentions({name for inner in nested_code(code) for name in inner.co_names})
    found.walk(function)
    return Source(
        line,
        text,
        frozenset(found.names & found.used | found.assigned_names),
        frozenset(found.assigned_names),
        frozenset(name for annotation in found.annotations for name in _names_in(annotation)),
        frozenset(found.names - found.unraised_names),
        frozenset(found.attributes | found.assigned_attributes | found.optional_attributes),
        frozenset(found.assigned_attributes),
        frozenset(found.class_attributes),
        frozenset(found.optional_attributes),
        _literal_defaults(function.args),
        frozenset(found.valued_names),
        frozenset(found.name_takers),
        frozenset(found.texts),
    )


class _Mentions:
    """Gathers the parts of a `Source`. This is most of what a survey costs, so the commonest nodes come first."""

    def __init__(self, used: set[str]) -> None:
        self.used = used
        self.names, self.assigned_names, self.unraised_names = set[str](), set[str](), set[str]()
        self.attributes, self.assigned_attributes = set[str](), set[str]()
        self.class_attributes, self.optional_attributes = set[str](), set[str]()
        self.valued_names, self.name_takers, self.texts = set[str](), set[str](), set[str]()
        self.annotations: list[ast.expr] = []
        # The callees of calls whose result is dropped, and the classes in `raise` statements.
        self._dropped, self._raised = set[ast.expr](), set[ast.expr]()

    def walk(self, function: ast.AST) -> None:
        pending: list[Any] = [function]
        while pending:
            node = pending.pop()
            if type(node) is ast.Name:
                self._name(node)
            elif type(node) is ast.Attribute:
                self._attribute(node)
                pending.append(node.value)
            elif type(node) is ast.Constant:
                if type(node.value) is str:
                    self.texts.add(node.value)
            elif type(node) is ast.Call:
                self._call(node)
                pending += node.func, *node.args, *node.keywords
            elif type(node) is list:
                pending += node
            elif isinstance(node, ast.AST) and node._fields:
                self._other(node)
                pending += [getattr(node, field) for field in node._fields]

    def _name(self, node: ast.Name) -> None:
        self.names.add(node.id)
        if node not in self._dropped:
            self.valued_names.add(node.id)
        if node not in self._raised:
            self.unraised_names.add(node.id)

    def _attribute(self, node: ast.Attribute) -> None:
        spellings = _spellings(node.attr, self.used)
        if node not in self._dropped:
            self.valued_names.add(node.attr)
        if type(node.ctx) is ast.Load:
            self.attributes.update(spellings)
        else:
            self.assigned_attributes.update(spellings)
            if type(node.ctx) is ast.Store and _looks_like_a_class(node.value):
                self.class_attributes.update(spellings)

    def _call(self, node: ast.Call) -> None:
        name = _last_name(node.func)
        if name in _NAME_TAKERS or name == "format":
            _add_quoted_attributes(node, self.optional_attributes, self.assigned_attributes)
            self.name_takers.update([name] if _computes_a_name(node) else ())

    def _other(self, node: ast.AST) -> None:
        match node:
            case ast.Expr(value=ast.Call(func=callee)):
                self._dropped.add(callee)
            case ast.Raise(exc=ast.Call(func=raised)) | ast.Raise(exc=ast.expr() as raised):
                self._raised.add(raised)
            case ast.Global(names=names) | ast.Nonlocal(names=names):
                self.assigned_names.update(names)
            case ast.arg(annotation=written) | ast.AnnAssign(annotation=written) | ast.FunctionDef(returns=written):
                self.annotations += [written] if written else []
            case ast.MatchClass(kwd_attrs=names):
                self.attributes.update(names)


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


def _names_in(annotation: ast.expr) -> Iterator[str]:
    for node in ast.walk(annotation):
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
