"""Makes a chip's description, in runtime/lib/machine/_chips, from its maker's SVD file.

A description holds only the names that its drivers write as `chip.NAME`, so run the family's script after using a new
one. They are in upper case. `P` is a peripheral such as UART0, and `K` is that or its kind, which is UART:

    P                        its address
    K_BASES, K_IRQS          the address and the first interrupt of each peripheral of a kind, in order
    K_COUNT                  how many there are
    IRQ_NAME                 an interrupt's number
    P_REGISTER               a register's address. One in a cluster is called CLUSTER_REGISTER
    K_REGISTER_OFFSET        its distance from its peripheral's address
    K_REGISTER_RESET_VALUE   what it holds after a reset
    K_REGISTER_FIELD         a field's mask
    K_REGISTER_FIELD_SHIFT   its lowest bit
    K_REGISTER_FIELD_VALUE   one of its named values, shifted into place

An array's items are numbered as in the file (CC0, CC1). Its name without a number (CC) stands for the first, and also
has K_ARRAY_COUNT and K_ARRAY_STRIDE.
"""

import functools
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

MACHINE = Path(__file__).parents[2] / "runtime/lib/machine"

Value = int | str | bytes | tuple["Value", ...]
Names = dict[str, Value]


@functools.cache
def crate(name: str, version: str) -> Path:
    """The folder of a crate, which Cargo downloads."""
    with tempfile.TemporaryDirectory() as folder:
        manifest = Path(folder, "Cargo.toml")
        package = '[package]\nname = "data"\nedition = "2021"\n[lib]\npath = "lib.rs"\n'
        manifest.write_text(f'{package}[dependencies]\n{name} = "={version}"\n')
        command = ["cargo", "metadata", "--format-version", "1", "--manifest-path", str(manifest)]
        packages = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["packages"]
    return next(Path(each["manifest_path"]).parent for each in packages if each["name"] == name)


def read(path: Path) -> Names:
    """Every name that the file gives."""
    return describe(ElementTree.parse(path).getroot())


def describe(device: Element) -> Names:
    peripherals = {text(each, "name"): each for each in device.iterfind("peripherals/peripheral")}
    names: Names = {}
    kinds: dict[str, list[tuple[int, int]]] = {}
    # In the order of their numbers, so that a kind's registers are those of its first peripheral.
    for name in sorted(peripherals, key=lambda name: (len(name), name)):
        peripheral = peripherals[name]
        base, kind = number(text(peripheral, "baseAddress")), name.upper().rstrip("0123456789")
        interrupts = {text(each, "name"): number(text(each, "value")) for each in peripheral.iterfind("interrupt")}
        names |= {f"IRQ_{interrupt.upper()}": value for interrupt, value in interrupts.items()}
        names[name.upper()] = base
        kinds.setdefault(kind, []).append((base, min(interrupts.values(), default=-1)))
        while peripheral.find("registers") is None and "derivedFrom" in peripheral.attrib:
            peripheral = peripherals[peripheral.attrib["derivedFrom"]]
        for member, value in members(peripheral.iterfind("registers/*"), "", 0):
            names.setdefault(f"{name.upper()}_{member}", value)
            names.setdefault(f"{kind}_{member}", value)
            if member.endswith("_OFFSET"):
                names.setdefault(f"{name.upper()}_{member.removesuffix('_OFFSET')}", base + value)
    for kind, found in kinds.items():
        names[f"{kind}_BASES"], names[f"{kind}_IRQS"] = zip(*found)
        names.setdefault(f"{kind}_COUNT", len(found))
    return names


def members(elements: Iterable[Element], prefix: str, start: int) -> Iterator[tuple[str, int]]:
    """The names that some registers and clusters give."""
    siblings = {text(each, "name"): each for each in elements if each.tag in ("register", "cluster")}
    for element in siblings.values():
        yield from array_shape(element, prefix)
        model = siblings.get(element.get("derivedFrom", ""), element)
        for name, step in items(element):
            offset = start + number(text(element, "addressOffset")) + step
            yield f"{prefix}{name}_OFFSET", offset
            if element.tag == "cluster":
                yield from members(model, f"{prefix}{name}_", offset)
                continue
            if reset := text(model, "resetValue"):
                yield f"{prefix}{name}_RESET_VALUE", number(reset)
            for field in model.iterfind("fields/field"):
                yield from field_names(field, f"{prefix}{name}_")


def field_names(field: Element, prefix: str) -> Iterator[tuple[str, int]]:
    if bit_range := text(field, "bitRange"):
        highest, lowest = map(int, re.findall(r"\d+", bit_range))
    elif text(field, "lsb"):
        highest, lowest = number(text(field, "msb")), number(text(field, "lsb"))
    else:
        lowest = number(text(field, "bitOffset"))
        highest = lowest + number(text(field, "bitWidth")) - 1
    for name, step in items(field):
        yield f"{prefix}{name}", (2 << highest) - (1 << lowest) << step
        yield f"{prefix}{name}_SHIFT", lowest + step
        for choice in field.iterfind("enumeratedValues/enumeratedValue[value]"):
            yield f"{prefix}{name}_{text(choice, 'name').upper()}", number(text(choice, "value")) << lowest + step


def items(element: Element) -> Iterator[tuple[str, int]]:
    """The names that an element goes by, each with its distance from the first."""
    yield item_name(element, ""), 0
    if count := text(element, "dim"):
        indices = text(element, "dimIndex")
        first = int(indices.split("-")[0]) if re.fullmatch(r"\d+-\d+", indices) else 0
        labels = indices.split(",") if "," in indices else [str(first + n) for n in range(number(count))]
        for position, label in enumerate(labels):
            yield item_name(element, label.strip()), position * number(text(element, "dimIncrement"))


def array_shape(element: Element, prefix: str) -> Iterator[tuple[str, int]]:
    if count := text(element, "dim"):
        yield f"{prefix}{item_name(element, '')}_COUNT", number(count)
        yield f"{prefix}{item_name(element, '')}_STRIDE", number(text(element, "dimIncrement"))


def item_name(element: Element, label: str) -> str:
    return re.sub(r"\[?%s\]?", label, text(element, "name")).replace("__", "_").strip("_").upper()


def text(element: Element, tag: str) -> str:
    return element.findtext(tag, "").strip()


def number(spelling: str) -> int:
    if spelling.startswith("#"):
        return int(spelling[1:].replace("x", "0"), 2)
    return int(spelling, 10 if spelling.isdigit() else 0)


def write(
    script: str, chips: dict[str, tuple[str, Names]], drivers: Iterable[str], port: str, shared: str = ""
) -> None:
    """Describes each chip, which is given by its module's name, with its source's credit and its names.

    `drivers` are patterns for the files that use the descriptions, from runtime/lib/machine.
    What all the chips agree on goes in the module `shared`, if there is one.
    With `--check` nothing is written, and the status says whether anything would change.
    """
    sources = [path.read_text() for pattern in drivers for path in MACHINE.glob(pattern)]
    used = sorted({name for source in sources for name in re.findall(r"\bchip\.([A-Z]\w*)", source)})
    if unknown := [name for name in used if not any(name in names for _, names in chips.values())]:
        sys.exit(f"no chip has {', '.join(unknown)}")
    first_credit, first = next(iter(chips.values()))
    same = [name for name in used if all(names.get(name) == first.get(name) for _, names in chips.values())]
    imports = f"from machine._ports import {port} as port  # noqa: F401\n"
    if shared:
        save(script, shared, first_credit, "", {name: first[name] for name in same})
        imports = f"from machine._chips.{shared} import *  # noqa: F403\n{imports}"
        used = [name for name in used if name not in same]
    for module, (credit, names) in chips.items():
        save(script, module, credit, imports + "\n", {name: names[name] for name in used if name in names})


def save(script: str, module: str, credit: str, imports: str, names: Names) -> None:
    header = f'"""Written by scripts/chips/{Path(script).name}.\n\n{credit}\n"""\n\n{imports}# fmt: off\n'
    content = header + "".join(f"{name} = {literal(value)}\n" for name, value in names.items())
    path = MACHINE / f"_chips/{module}.py"
    if "--check" not in sys.argv:
        path.write_text(content)
    elif path.read_text() != content:
        sys.exit(f"{path} is out of date: run {script}")


def literal(value: Value) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, int) and value > 255:
        return "0x" + f"{value:_X}"
    return repr(value)
