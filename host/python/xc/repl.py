"""`xc repl`. Each form is a kernel whose globals are read back, and are data in the next."""

import argparse
import ast
import code
import contextlib
import copy
import linecache
import readline
import symtable
import sys
import textwrap
import traceback
import types
from typing import Any

from xc._device import Device
from xc._errors import CompileError, Error
from xc._roles import LIBRARY_MODULES, Mark, Role, Rules
from xc._tracebacks import without_own_frames
from xc._transport.compiler import cache_folder

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_DEVICE_MODULES = ("machine", "utime")
_MOST_REMEMBERED = 1000


class _EverythingOnTheDevice(Rules):
    def mark_of(self, function: object) -> Mark | None:
        return Mark(Role.PORTABLE, function) if isinstance(function, types.FunctionType) else None


class Console(code.InteractiveConsole):
    def __init__(self, device: Device) -> None:
        self.namespace: dict[str, Any] = {"__name__": "__main__"}
        super().__init__(self.namespace)
        self._device, self._count = device, 0
        # Of modules that only the device has. Each form repeats them.
        self._imports: list[str] = []
        device._rules = _EverythingOnTheDevice()

    def runsource(self, source: str, filename: str = "<input>", symbol: str = "single") -> bool:
        try:
            if self.compile(source, filename, symbol) is None:
                return True
        except (SyntaxError, ValueError, OverflowError):
            self.showsyntaxerror(filename)
            return False
        before = _copied(self.namespace)
        try:
            self._run(source)
        except SystemExit:
            raise
        except BaseException as error:
            self.namespace.clear()
            self.namespace.update(before)
            _show(error)
        return False

    def _run(self, source: str) -> None:
        statements = ast.parse(source).body
        if not statements:
            return
        if all(map(_imports_for_the_device, statements)):
            self._run_body(textwrap.indent(source, "    "), [])
            self._imports += [f"    {ast.unparse(statement)}\n" for statement in statements]
            return
        if all(map(_is_definition, statements)):
            self._define(source)
            return
        names = sorted(
            symbol.get_name()
            for symbol in symtable.symtable(source, "<input>", "exec").get_symbols()
            if symbol.is_assigned() or symbol.is_imported()
        )
        is_expression = len(statements) == 1 and isinstance(statements[0], ast.Expr)
        body = (
            f"    _shown = (\n{source}\n)\n    if _shown is not None: print(repr(_shown))"
            if is_expression
            else _as_body(source)
        )
        self._run_body(body, names)

    def _run_body(self, body: str, assigned: list[str]) -> None:
        declaration = f"    global {', '.join(assigned)}\n" if assigned else ""
        self._define(f"def _form():\n{declaration}{''.join(self._imports)}{body}")
        self._device.run(self.namespace.pop("_form"), (), {})

    def _define(self, source: str) -> None:
        """On the host, where a definition only has to exist."""
        self._count += 1
        filename = f"<input {self._count}>"
        linecache.cache[filename] = (len(source), None, (source + "\n").splitlines(keepends=True), filename)
        exec(compile(source, filename, "exec"), self.namespace)


def _as_body(source: str) -> str:
    """A global cannot be annotated in a function, and a string over several lines must not be indented."""
    statements = ast.parse(source).body
    plain = [
        ast.Assign([it.target], it.value, lineno=1) if isinstance(it, ast.AnnAssign) and it.value else it
        for it in statements
    ]
    return textwrap.indent("\n".join(map(ast.unparse, plain)), "    ")


def _imports_for_the_device(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.ImportFrom):
        return statement.module in _DEVICE_MODULES
    return isinstance(statement, ast.Import) and all(alias.name in _DEVICE_MODULES for alias in statement.names)


def _is_definition(statement: ast.stmt) -> bool:
    return isinstance(statement, _DEFINITIONS) or (
        isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Lambda)
    )


def _copied(namespace: dict[str, Any]) -> dict[str, Any]:
    kept = {
        id(value): value
        for name, value in namespace.items()
        if isinstance(value, types.ModuleType)
        or name == "__builtins__"
        or type(value).__module__ in set(LIBRARY_MODULES) & {"struct", "typing"}
    }
    return copy.deepcopy(namespace, kept)


def _show(error: BaseException) -> None:
    if isinstance(error, CompileError):
        print(str(error).partition("\n")[2], file=sys.stderr)
        return
    if isinstance(error, Error | KeyboardInterrupt):
        print(f"{type(error).__name__}: {error}".removesuffix(": "), file=sys.stderr)
        return
    frames = traceback.extract_tb(without_own_frames(error).__traceback__)
    shown = [frame for frame in frames if frame.filename.startswith("<input") and frame.name != "_form"]
    lines = ["Traceback (most recent call last):\n", *traceback.format_list(shown)] if shown else []
    print(*lines, *traceback.format_exception_only(error), sep="", end="", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(prog="xc repl")
    parser.add_argument("--target")
    parser.add_argument("--probe")
    options = parser.parse_args()
    history = cache_folder().parent / "history"
    is_typed = sys.stdin.isatty()
    if is_typed:
        readline.set_history_length(_MOST_REMEMBERED)
        with contextlib.suppress(OSError):
            readline.read_history_file(history)
    else:
        sys.ps1 = sys.ps2 = ""
    with Device(options.target, options.probe, optimisation="0") as device:
        try:
            Console(device).interact(f"xc on {device.target}. Ctrl-D leaves." if is_typed else "", "")
        finally:
            with contextlib.suppress(OSError):
                if is_typed:
                    readline.write_history_file(history)


if __name__ == "__main__":
    main()
