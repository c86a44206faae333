"""Each port of `machine` against `interface.pyi`, by their syntax, so that drivers which nothing calls are checked too."""

import ast
from functools import cache

import pytest
from conftest import ROOT

LIBRARY = ROOT / "runtime" / "lib"
PORTS = LIBRARY / "machine" / "_ports"
INTERFACE = ast.parse((PORTS / "interface.pyi").read_text()).body
PERIPHERALS = {node.name: node.body for node in INTERFACE if isinstance(node, ast.ClassDef)}
OWN = [node for node in INTERFACE if not isinstance(node, ast.ClassDef) and getattr(node, "name", "") != "optional"]


def file_of(module):
    stem = LIBRARY.joinpath(*module.split("."))
    return next((path for path in (stem / "__init__.py", stem.with_suffix(".py")) if path.exists()), None)


@cache
def bindings(module):
    """The statement that binds each name."""
    found = {}
    for node in ast.parse(file_of(module).read_text()).body:
        if isinstance(node, ast.ImportFrom):
            found |= {alias.asname or alias.name: (node.module, alias.name) for alias in node.names}
        elif isinstance(node, ast.Assign):
            found |= {target.id: node.value for target in node.targets}
        elif isinstance(node, ast.AnnAssign):
            found[node.target.id] = node.value
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            found[node.name] = node
    return found


def meanings(module, name):
    """All that a name may be on some chip: a module's name, a definition, or an expression."""
    binding = bindings(module).get(name)
    if isinstance(binding, tuple):
        return [".".join(binding)] if file_of(".".join(binding)) else meanings(*binding)
    return [] if binding is None else values(module, binding)


def values(module, node):
    if isinstance(node, ast.IfExp):
        return values(module, node.body) + values(module, node.orelse)
    if isinstance(node, ast.Name):
        return meanings(module, node.id)
    if isinstance(node, ast.Attribute):
        owners = [owner for owner in values(module, node.value) if isinstance(owner, str)]
        return [meaning for owner in owners for meaning in meanings(owner, node.attr)] or [node]
    return [node]


def is_none(meaning):
    return isinstance(meaning, ast.Constant) and meaning.value is None


def parameters(function):
    """Whether each takes a constant."""
    return [getattr(parameter.annotation, "id", "") == "Const" for parameter in function.args.args]


def faults(module, declarations):
    for declared in declarations:
        if isinstance(declared, ast.AnnAssign) and declared.value is None and not meanings(module, declared.target.id):
            yield f"{module} lacks {declared.target.id}"
        if not isinstance(declared, ast.FunctionDef):
            continue
        defined = [meaning for meaning in meanings(module, declared.name) if not is_none(meaning)]
        if not defined and not declared.decorator_list:
            yield f"{module} lacks {declared.name}"
        for function in defined:
            wanted = parameters(declared)
            if not isinstance(function, ast.FunctionDef) or len(parameters(function)) != len(wanted):
                yield f"{module}.{declared.name} must be a function of ({ast.unparse(declared.args)})"
            elif any(must and not does for must, does in zip(wanted, parameters(function))):
                yield f"{module}.{declared.name} must take `Const`"


@pytest.mark.parametrize("port", sorted(path.parent.name for path in PORTS.glob("*/__init__.py")))
def test_a_port_matches_the_interface(port):
    package = f"machine._ports.{port}"
    found = list(faults(package, OWN))
    assert meanings(package, "gpio") and meanings(package, "system")
    for peripheral, declarations in PERIPHERALS.items():
        for driver in meanings(package, peripheral):
            if isinstance(driver, str):
                found += faults(driver, declarations)
            elif not is_none(driver):
                found.append(f"{package}.{peripheral} must be a module or None")
    assert found == []
