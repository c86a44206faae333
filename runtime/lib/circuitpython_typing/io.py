"""Annotations for things that have a `value`."""

from typing import Any

ROValueIO = Any
ValueIO = Any
