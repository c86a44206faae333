#!/usr/bin/env python3
"""Measures how soon `xc lsp` answers after an edit to a generated program, and its memory over many edits."""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil
from compile_time import HERE, generate
from lsprotocol import types

sys.path.insert(0, str(HERE.parent / "compiler/cli/tests/python"))

from editor_client import Editor  # noqa: E402

NAME = "main.py"
# How often a hover and a completion follow an edit.
QUESTIONS_EVERY = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--xc", default=HERE.parent / "target/release/xc", help="the compiler to measure")
    parser.add_argument("--lines", type=int, default=3_000)
    parser.add_argument("--edits", type=int, default=1_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        editor = Editor(Path(options.xc).resolve(), folder)
        measure(editor, generate(options.lines, folder)[0].read_text(), options.edits)
        editor.quit()


def measure(editor: Editor, program: str, edits: int) -> None:
    times: dict[str, list[float]] = {
        "diagnostics": [],
        "diagnostics, with a mistake": [],
        "hover": [],
        "completion": [],
    }
    for number in range(1, edits + 1):
        # Each edit is at the top, so that every position in the file changes.
        is_wrong = number % 2 == 1
        start = time.perf_counter()
        editor.edit(NAME, f"print({'stat' if is_wrong else 'str'}({number}))\n{program}print(str(state).upper())\n")
        assert len(editor.diagnostics(NAME)) == is_wrong
        times["diagnostics, with a mistake" if is_wrong else "diagnostics"].append(time.perf_counter() - start)
        if number % QUESTIONS_EVERY == 0:
            for name, parameters in ("hover", types.HoverParams), ("completion", types.CompletionParams):
                start = time.perf_counter()
                assert editor.ask(f"textDocument/{name}", parameters(**editor.at(NAME, "str(state).up|per")))
                times[name].append(time.perf_counter() - start)
        if number in (10, edits // 10, edits):
            server = psutil.Process(editor.process.pid)
            own, *workers = (process.memory_info().rss / 1e6 for process in [server, *server.children()])
            print(f"after {number} edits: the server has {own:.0f} MB, and its workers {sum(workers):.0f} MB")
    for name, seconds in times.items():
        median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
        print(f"{name}: median {1000 * median:.0f} ms, 95th percentile {1000 * slow:.0f} ms")


if __name__ == "__main__":
    main()
