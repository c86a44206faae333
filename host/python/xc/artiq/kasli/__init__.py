"""The core for a Kasli with its stock firmware: a preview that no board has run. See docs/artiq.md."""

import importlib
from typing import Any


def __getattr__(name: str) -> Any:
    """`Core` is a subclass of ARTIQ's, and the rest of the package does without ARTIQ."""
    if name != "Core":
        raise AttributeError(f"module 'xc.artiq.kasli' has no attribute '{name}'")
    return importlib.import_module("xc.artiq.kasli._core").Core
