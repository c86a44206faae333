"""Reads the crate stm32-metapac, whose data are Rust literals."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from svd import crate

VERSION = "21.0.0"

# A struct of the crate's, by its fields' names.
Record = dict[str, Any]


@cache
def source() -> Path:
    return crate("stm32-metapac", VERSION) / "src"


def chips(pattern: str) -> Iterator[Record]:
    """Each has its `name`, and by their names its `pins`, `peripherals` and `interrupts`."""
    for folder in sorted((source() / "chips").iterdir()):
        if re.fullmatch(pattern, folder.name):
            included = re.findall(r"metadata_\d+\.rs", (folder / "metadata.rs").read_text())
            yield {"name": folder.name[:11].upper(), **die(included[0])}


@cache
def die(file: str) -> Record:
    statics = re.findall(r"static (\w+): [^=]*= (.*?\]);", (source() / "chips" / file).read_text(), re.DOTALL)
    lists = {name: literal(text) for name, text in statics}
    return {
        "pins": {pin["name"] for pin in lists["PINS"]},
        "peripherals": {each["name"]: each for each in lists["PERIPHERALS"]},
        "interrupts": {each["name"]: each["number"] for each in lists["INTERRUPTS"]},
    }


@cache
def registers(kind: str, version: str, block: str) -> dict[str, tuple[int, dict[str, int]]]:
    """Each register's offset and its fields' masks, by names in capitals. An array stands for its first item."""
    text = (source() / f"registers/{kind}_{version}.rs").read_text()
    data = literal(text[text.index("= IR {") + 2 :].rstrip().rstrip(";"))
    blocks = {each["name"].upper(): each for each in data["blocks"]}
    fieldsets = {each["name"].upper(): each for each in data["fieldsets"]}

    def inherited(table: dict[str, Record], name: str | None, key: str) -> list[Record]:
        record = table[name.upper().replace("_", "")] if name else None
        return inherited(table, record["extends"], key) + record[key] if record else []

    def masks(item: Record) -> dict[str, int]:
        fields = inherited(fieldsets, item["inner"].get("fieldset"), "fields")
        return {field["name"].upper(): mask(field) for field in fields}

    return {item["name"].upper(): (item["byte_offset"], masks(item)) for item in inherited(blocks, block, "items")}


def mask(field: Record) -> int:
    """Of a field that is in several parts, only the first."""
    place = field["bit_offset"]
    low, high = place["ranges"][0] if "ranges" in place else (place["offset"], place["offset"] + field["bit_size"] - 1)
    return int((2 << high) - (1 << low))


def literal(text: str) -> Any:
    """A struct becomes a dict, `Some(x)` and other wrappers x, and any other variant its name."""

    def as_json(token: re.Match[str]) -> str:
        match token.lastgroup:
            case "string":
                return token[0] if re.fullmatch(r'"\w*"', token[0]) else '""'
            case "key":
                return f'"{token["key"]}":'
            case "struct":
                return "{"
            case "range":
                return f"[{token[0].replace('..=', ',')}]"
            case "number":
                return str(int(token[0], 0))
            case "word":
                return {"None": "null", "true": "true", "false": "false"}.get(token[0], f'"{token[0]}"')
        return ""

    tokens = (
        r'(?P<string>"(?:[^"\\]|\\.)*")|(?P<key>\w+):(?!:)|(?P<struct>[\w:]+ \{)|[\w:]+\(|,?\s*\)|&|,(?=\s*[\]}])'
        r"|(?P<range>\d+\.\.=\d+)|(?P<number>\d\w*)|(?P<word>[\w:]+)"
    )
    return json.loads(re.sub(tokens, as_json, text, flags=re.DOTALL))
