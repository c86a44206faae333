"""Recovers an SVD file's description from the crate that svd2rust made of it, for a maker that publishes only that."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

PERIPHERAL = re.compile(r"pub type (\w+) =\s*crate::Periph<(\w+)::RegisterBlock, (\w+)>")
INTERRUPT = re.compile(r"^ +(\w+) += (\d+),", re.MULTILINE)
ACCESSOR = re.compile(
    r'#\[doc = "(0x\w+)(?:\.\.(0x\w+))? - .*\s+#\[inline\(always\)\]\s+'
    r"pub const fn (\w+)\(&self(, n: usize)?\) -> &(\w+)"
)
FIELD = re.compile(r'#\[doc = "Bits? (\d+)(?::(\d+))?\b.*\s+#\[inline\(always\)\]\s+pub fn (\w+)\(')


def device(crate: Path) -> Element:
    source, root = crate / "src", Element("device")
    peripherals = SubElement(root, "peripherals")
    for name, module, base in PERIPHERAL.findall((source / "lib.rs").read_text()):
        peripheral = node("peripheral", name=name, baseAddress=base)
        SubElement(peripheral, "registers").extend(members(source / f"{module}.rs"))
        peripherals.append(peripheral)
    # The crate does not say whose each interrupt is.
    core = node("peripheral", name="CORE", baseAddress=0)
    for name, number in INTERRUPT.findall((source / "interrupt.rs").read_text()):
        core.append(node("interrupt", name=name, value=number))
    peripherals.append(core)
    return root


def members(block: Path) -> Iterator[Element]:
    text = block.read_text()
    for start, end, name, is_array, kind in ACCESSOR.findall(text):
        renamed = re.search(rf"pub use (?:\w+::)*(\w+) as {kind};", text)
        module = (renamed[1] if renamed else kind).lower()
        # A name that is one of Rust's keywords ends in an underscore.
        path = block.with_suffix("") / f"{name if name == module + '_' else module}.rs"
        if not path.exists():
            continue
        inner = path.read_text()
        is_cluster = "pub type R " not in inner and "pub type W " not in inner
        member = node("cluster" if is_cluster else "register", name=name + "%s" * bool(is_array), addressOffset=start)
        if is_array and (length := re.search(rf"\b{name}: \[\w+; (\d+)\]", text)):
            count = int(length[1])
            member.extend(node("array", dim=count, dimIncrement=(int(end, 0) - int(start, 0)) // count))
        member.extend(members(path) if is_cluster else register(inner))
        yield member


def register(text: str) -> Iterator[Element]:
    if reset := re.search(r"`reset\(\)` method sets .* to value (\w+)", text):
        yield from node("register", resetValue=reset[1])
    fields = Element("fields")
    fields.extend(node("field", name=name, lsb=low, msb=high or low) for low, high, name in FIELD.findall(text))
    yield fields


def node(tag: str, **children: object) -> Element:
    element = Element(tag)
    for name, value in children.items():
        SubElement(element, name).text = str(value)
    return element
