"""Keeps a search's progress in a file, so that it can be stopped at any time and resumed."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

Progress = TypeVar("Progress")


def resume(fresh: Progress, path: Path | None) -> Progress:
    """What the file holds, or `fresh` if there is none."""
    return type(fresh)(**json.loads(path.read_text())) if path and path.exists() else fresh


def save(progress: Any, path: Path) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text(json.dumps(asdict(progress)))
    partial.replace(path)
