"""How the package's modules depend on each other. Imports in functions and for type checking count too."""

import ast
import graphlib

from conftest import PACKAGE

FILES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (PACKAGE / "xc").rglob("*.py")
}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            submodules = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in FILES else node.module for name in submodules)


IMPORTS = {module: FILES.keys() & imported_by(path) for module, path in FILES.items()}


def test_there_is_no_cycle():
    order = list(graphlib.TopologicalSorter(IMPORTS).static_order())
    assert order.index("xc._shapes") < order.index("xc._program") < order.index("xc")


def test_embedding_wire_and_transport_know_nothing_of_each_other():
    parts = {"_embedding", "_wire", "_transport"}
    for module, imported in IMPORTS.items():
        if own := parts.intersection(module.split(".")):
            assert {word for name in imported for word in name.split(".")} & parts <= own, module
