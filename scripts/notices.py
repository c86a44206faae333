#!/usr/bin/env python3
"""Prints the licences of the libraries that are linked into xc, and into the firmware that it makes."""

import json
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
LICENCE_NAMES = ("licen", "copying", "copyright", "notice", "unlicense")
DEBIAN_COPYRIGHTS = {"LLVM and lld": "llvm-22-dev", "zlib": "zlib1g-dev", "Zstandard": "libzstd-dev"}


def main() -> None:
    users_by_text: defaultdict[str, list[str]] = defaultdict(list)
    for name, package in DEBIAN_COPYRIGHTS.items():
        users_by_text[Path("/usr/share/doc", package, "copyright").read_text().strip()].append(name)
    for manifest, place in ("compiler/cli", ""), ("runtime", " (in firmware)"):
        for crate in linked_crates(ROOT / manifest / "Cargo.toml"):
            for text in licence_texts(crate):
                users_by_text[text].append(f"{crate['name']} {crate['version']}{place}")
    print("xc holds the libraries below, and Rust's own (MIT OR Apache-2.0).")
    for text, users in users_by_text.items():
        print("", "=" * 100, *users, "-" * 100, text, sep="\n")


def linked_crates(manifest: Path) -> list[dict[str, Any]]:
    command = ["cargo", "metadata", "--locked", "--format-version=1", f"--manifest-path={manifest}"]
    metadata = json.loads(subprocess.check_output(command))
    nodes = {node["id"]: node for node in metadata["resolve"]["nodes"]}
    reached, waiting = set(), [metadata["resolve"]["root"]]
    while waiting:
        crate = waiting.pop()
        if crate not in reached:
            reached.add(crate)
            # The other kinds are for builds and tests.
            waiting += [use["pkg"] for use in nodes[crate]["deps"] if None in [k["kind"] for k in use["dep_kinds"]]]
    return [crate for crate in metadata["packages"] if crate["id"] in reached and crate["source"]]


def licence_texts(crate: dict[str, Any]) -> Iterator[str]:
    folder = Path(crate["manifest_path"]).parent
    files = [
        path for path in sorted(folder.iterdir()) if path.is_file() and path.name.lower().startswith(LICENCE_NAMES)
    ]
    for path in files:
        yield path.read_text(errors="replace").strip()
    if not files:
        yield f"Licensed under {crate['license']}. The text is at {crate['repository']}"


if __name__ == "__main__":
    main()
