"""Lists the attributes that CPython gives the library's classes, and the names that a star takes from its modules.

A missing attribute that is on the list is refused, where any other raises `AttributeError`.
Run it with CPython 3.11 after adding a module. With `--check` it only says whether the list is current.
"""

import dataclasses
import enum
import functools
import importlib
import re
import sys
import types
from collections.abc import Iterator
from pathlib import Path

import numpy

ROOT = Path(__file__).parent.parent
LIBRARY = ROOT / "runtime/lib"
ATTRIBUTES = ROOT / "compiler/midend/src/semantics/cpython_attributes.txt"
EXPORTS = ROOT / "compiler/frontend/src/parsed/cpython_exports.txt"

# Values of the classes that no module names.
SAMPLES: list[object] = [
    *[None, NotImplemented, ..., sys, sys.stdout, lambda: None, (item for item in "a"), functools.cache(abs)],
    *[{}.keys(), {}.values(), {}.items(), iter(int, 0), types.MethodType(abs, 0)],
    *map(iter, [[], (), "é", b"", bytearray(), range(0), set(), {}, {}.values(), {}.items()]),
    *[reversed([0]), reversed({0: 0}), reversed({0: 0}.values()), reversed({0: 0}.items())],
]


def main() -> None:
    for output, table in (ATTRIBUTES, attributes()), (EXPORTS, exports()):
        text = "".join(f"{name} {' '.join(sorted(names))}\n" for name, names in sorted(table.items()) if names)
        if "--check" not in sys.argv:
            output.write_text(text)
        elif output.read_text() != text:
            sys.exit(f"{output.name} is out of date: run scripts/{Path(__file__).name}")


def exports() -> dict[str, set[str]]:
    """Only the names that the library's source has, so that the list is the same on every system."""
    found = {}
    for name, module, source in standard_modules():
        names = getattr(module, "__all__", [it for it in vars(module) if not it.startswith("_")])
        found[name] = set(names) & set(re.findall(r"\w+", source))
    return found


def attributes() -> dict[str, set[str]]:
    found = {"object": set(dir(object)) | {"__dict__", "__module__", "__weakref__", "__annotations__"}}
    for cls in [*public_classes(), *map(type, SAMPLES), types.TracebackType]:
        inherited = set(dir(cls.__base__ if issubclass(cls, BaseException) else object)) | found["object"]
        found.setdefault(cls.__name__, set()).update(set(dir(cls)) - inherited)
    for cls in numpy.ndarray, numpy.dtype, numpy.iinfo, numpy.finfo, numpy.generic, numpy.integer, numpy.floating:
        found[f"numpy.{cls.__name__}"] = set(dir(cls)) - found["object"]
    found["function"] |= {"__self__", "__objclass__", "__text_signature__"}
    found["method"] |= found["function"]
    found["Enum"] |= set(dir(enum.EnumType)) | set(vars(enum.Enum("Sample", "A"))) - {"A"}
    found["Enum"] -= {"__call__", "__contains__", "__getitem__", "__iter__", "__len__", "__reversed__", "__bool__"}
    found["Enum"] -= {"__or__", "__ror__"}
    # A dataclass has no base in the library.
    found["object"] |= {name for name in vars(dataclasses.make_dataclass("Sample", [])) if "dataclass" in name} | {
        "__match_args__"
    }
    return found


def public_classes() -> Iterator[type]:
    for _, module, source in standard_modules():
        for name, value in vars(module).items():
            if isinstance(value, type) and not name.startswith("_") and name in source:
                yield value


def standard_modules() -> Iterator[tuple[str, types.ModuleType, str]]:
    """CPython's modules, each with the source of the library's."""
    for path in sorted(LIBRARY.rglob("*.py")):
        parts = [part for part in path.relative_to(LIBRARY).with_suffix("").parts if part != "__init__"]
        if not any(part.startswith("_") for part in parts) and parts[0] in sys.stdlib_module_names:
            name = ".".join(parts)
            yield name, importlib.import_module(name), path.read_text()


main()
