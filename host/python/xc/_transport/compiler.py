"""Runs the compiler, and keeps what it made on disk."""

import contextlib
import hashlib
import json
import os
import shutil
import subprocess
import sysconfig
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from xc._errors import CompileError, DeviceError

_MOST_CACHED = 512


class Used(TypedDict):
    """What of its schema a kernel uses. Each field comes with the number of its table."""

    fields: list[tuple[int, str]]
    rpcs: list[int]
    attends: bool
    # The files and lines that can allocate between two of a Kasli's outputs.
    timed_allocations: list[tuple[str, int]]


@dataclass(frozen=True)
class Image:
    key: str
    elf: bytes
    used: Used


def find_binary() -> Path:
    package = Path(__file__).resolve().parents[1]
    beside = [package / "xc", Path(sysconfig.get_path("scripts")) / "xc"]
    if package.parents[1].name == "host":
        beside.insert(0, package.parents[2] / "target" / "release" / "xc")
    for candidate in (os.environ.get("XC_BINARY"), *beside, shutil.which("xc")):
        if candidate and os.path.isfile(candidate):
            return Path(candidate)
    raise DeviceError("cannot find the xc command: put it on PATH, or name it in XC_BINARY")


def cache_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("XC_CACHE_DIR") or Path(base) / "xc" / "kernels")


class Compiler:
    def __init__(self, target: str, flags: list[str]) -> None:
        self._target, self._flags = target, flags
        self.compilations = 0

    def image(self, schema: dict[str, Any]) -> Image:
        binary, request = find_binary(), json.dumps(schema)
        key = self._key(binary, request)
        image = _read_entry(key)
        if image is None:
            image = self._compile(binary, key, request)
            # A cache that cannot be written only costs time.
            with contextlib.suppress(OSError):
                _write_entry(image)
        return image

    def _key(self, binary: Path, request: str) -> str:
        library = os.environ.get("XC_LIBRARY")
        files = [binary, *(Path(library).rglob("*.py") if library else ()), *filter(Path.is_file, [Path(self._target)])]
        stamps = [(str(file), file.stat().st_mtime_ns, file.stat().st_size) for file in files]
        return hashlib.sha256(json.dumps([stamps, self._flags, request]).encode()).hexdigest()

    def _compile(self, binary: Path, key: str, request: str) -> Image:
        self.compilations += 1
        with tempfile.TemporaryDirectory(prefix="xc-") as folder:
            output = Path(folder) / "image.elf"
            finished = subprocess.run(
                [binary, "embed", output, *self._flags], input=request.encode(), capture_output=True
            )
            if finished.returncode != 0:
                reason = finished.stderr.decode(errors="replace").strip().removeprefix("error: ")
                raise DeviceError(reason or f"the compiler stopped with status {finished.returncode}")
            answer = json.loads(finished.stdout)
            if answer["used"] is None:
                errors = [
                    text for text, report in zip(answer["texts"], answer["reports"]) if report["severity"] == "error"
                ]
                raise CompileError(
                    "the kernel does not compile\n" + "\n\n".join(errors or answer["texts"]), answer["reports"]
                )
            return Image(key, output.read_bytes(), answer["used"])


def inspect_snapshot(image: Image, snapshot: bytearray) -> bytes:
    """The frames that say what a copy of a program's stack shows."""
    with tempfile.NamedTemporaryFile(prefix="xc-") as file:
        Path(file.name).write_bytes(image.elf)
        finished = subprocess.run([find_binary(), "inspect", file.name], input=snapshot, capture_output=True)
    if finished.returncode != 0:
        raise DeviceError(finished.stderr.decode(errors="replace").strip().removeprefix("error: "))
    return finished.stdout


def _read_entry(key: str) -> Image | None:
    """An entry is a digest of its key and the rest, a line of JSON, and the ELF file."""
    try:
        entry = (cache_folder() / key).read_bytes()
    except OSError:
        return None
    if entry[:32] != hashlib.sha256(key.encode() + entry[32:]).digest():
        return None
    used, _, elf = entry[32:].partition(b"\n")
    return Image(key, elf, json.loads(used))


def _write_entry(image: Image) -> None:
    folder, body = cache_folder(), json.dumps(image.used).encode() + b"\n" + image.elf
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=folder, prefix=f"{image.key}.", delete=False) as file:
        file.write(hashlib.sha256(image.key.encode() + body).digest() + body)
    os.replace(file.name, folder / image.key)
    entries = [entry for entry in folder.iterdir() if len(entry.name.partition(".")[0]) == len(image.key)]
    if len(entries) > _MOST_CACHED:
        for entry in sorted(entries, key=lambda entry: entry.stat().st_mtime)[: _MOST_CACHED // 4]:
            entry.unlink()
