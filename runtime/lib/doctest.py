"""Lets a module that imports `doctest` at its top be used. Its examples cannot be run."""

from typing import Any, NoReturn

from _xc.intrinsics import unsupported


def testmod(*arguments: Any, **keywords: Any) -> NoReturn:
    unsupported("the examples in docstrings cannot be run", "run them with CPython")


run_docstring_examples = testmod
testfile = testmod
