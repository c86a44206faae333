"""Runs generated kernels: one at a time in ARTIQ, and many in one program in xc."""

import linecache
import sys
import types
from typing import Any

from fuzzing.kernels import marks
from fuzzing.kernels.generator import HEADER, kernel_source

_SEPARATOR = "True True True True True"


def in_artiq(seed: int) -> list[str] | None:
    """What the kernel shows, or `None` if ARTIQ refuses it."""
    from fuzzing.kernels.oracle import Refused, run_in_artiq

    marks.seen.clear()
    try:
        run_in_artiq(_program([seed]))
    except Refused:
        return None
    return marks.seen[:-1]


def in_xc(seeds: list[int]) -> list[list[str]]:
    return _split(shown_by_xc(_program(seeds)))


def shown_by_xc(kernel: Any, *arguments: Any) -> list[str]:
    from xc.artiq import Core

    core = Core(types.SimpleNamespace(get_device_db=dict))
    marks.seen.clear()
    try:
        core.run(kernel, arguments, {})
    finally:
        core.close()
    return marks.seen[:]


def _split(lines: list[str]) -> list[list[str]]:
    return [part.strip("\n").split("\n") for part in "\n".join(lines).split(_SEPARATOR)[:-1]]


def _program(seeds: list[int]) -> Any:
    calls = "".join(f"    CASE_{seed}.run()\n    see({_SEPARATOR.replace(' ', ', ')})\n" for seed in seeds)
    text = "\n".join([HEADER, *map(kernel_source, seeds), f"@kernel\ndef main():\n{calls}"])
    # Both compilers look for the source.
    module = sys.modules["generated_kernels"] = types.ModuleType("generated_kernels")
    path = module.__file__ = f"kernels_{seeds[0]}_{len(seeds)}.py"
    linecache.cache[path] = (len(text), None, text.splitlines(keepends=True), path)
    exec(compile(text, path, "exec"), vars(module))
    return module.main
