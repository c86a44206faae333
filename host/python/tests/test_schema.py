"""The script's names and strings stay data, and what the schema cannot foresee is an error that says what to write."""

import enum
import functools
import json
import os
import re
import subprocess
from collections.abc import Iterator

import numpy as np
import pytest

import xc
from xc import kernel
from xc._embedding.description import describe
from xc._roles import Rules

TEXT = "'\"\\\n) + class_0 + _1 + ("
NAMES = ["property", "classmethod", "object", "function_0", "class_0", "rpc_0", "_0", "_1", "_xc_args"]


def test_names_and_strings_are_never_taken_for_code(device):
    Odd = enum.Enum(TEXT, {"not a name": 1, "class": TEXT})
    members = {name: index for index, name in enumerate(NAMES)}
    members.update(
        TEXT=TEXT, MODE=Odd["class"], level=property(lambda self: 5), twice=classmethod(kernel(lambda cls: 2))
    )
    Holder = type(TEXT, (), members)
    holder = Holder()
    vars(holder)["x'] = ['"] = 7

    def echo(**keywords) -> str:
        return repr(keywords)

    def run(holder, names, later, **keywords):
        found = [getattr(holder, name) for name in names]
        return (
            found,
            holder.TEXT,
            holder.MODE.value,
            holder.level,
            holder.twice(),
            type(holder).__name__,
            later(),
            keywords,
        )

    arguments, keywords = (holder, NAMES, functools.partial(echo, **{"a=1, b": 2})), {"c)": 3}
    assert kernel(run)(*arguments, **keywords) == run(*arguments, **keywords)


def test_a_class_may_need_one_that_is_found_later(device):
    class Mode(enum.Enum):
        FAST = 2

    class Settings:
        kernel_invariants = {"DEFAULT"}
        DEFAULT = Mode.FAST

    assert kernel(lambda settings: settings.DEFAULT.value)(Settings()) == 2


def test_a_constant_that_a_function_found_later_assigns_is_written_back(device):
    class Limits:
        MOST = 1

        @kernel
        def run(self):
            return self.MOST, self.raise_it()

        @kernel
        def raise_it(self):
            Limits.MOST = 2

    assert (Limits().run(), Limits.MOST) == ((1, None), 2)


def test_no_message_points_into_the_glue(device):
    @kernel
    def run(function):
        return 1

    with pytest.raises(xc.CompileError, match="einsum") as raised:
        run(np.einsum)
    assert {report["file"] for report in raised.value.reports} == {__file__}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"given": [["class", 7]]}, "there is no class number 7"),
        ({"slots": []}, "there is no slot number"),
        ({"tables": []}, "not that of the variables"),
        ({"given": [["variable", "x"]]}, "there is no variable 'x'"),
        ({"given": [["library_module", "os; exit()"]]}, "is not the name of a module"),
        ({"given": [["library", ["math", "$glue_serve"]]]}, "which is reserved"),
        ({"given": [["int", "1 + 1"]]}, "invalid digit"),
        ({"glue": "print(1)"}, "unknown field `glue`"),
    ],
)
def test_the_compiler_refuses_a_wrong_schema(tmp_path, change, words):
    schema = describe(kernel(lambda: 1), (), {}, Rules(), set()).schema | change
    command = [os.environ["XC_BINARY"], "embed", tmp_path / "image.elf"]
    finished = subprocess.run(command, input=json.dumps(schema), capture_output=True, text=True, timeout=300)
    assert finished.returncode == 2 and "the kernel's schema" in finished.stderr and words in finished.stderr


UNFORESEEN = """
    import numpy, xc
    level = 0
    {module}
    class Rig:
        gain = 1
        {rig}
        def __init__(self):
            self.points, self.pair = [1], (1, 2)
        def change(self){result}:
            return eval({change!r}, globals(), vars())
        @xc.kernel
        def run(self):
            given = self.change()
            try:
                return {read}
            except AttributeError:
                return "missing"
    with xc.Device("riscv32", optimisation="0"):
        print(repr(Rig().run()))
"""


@pytest.mark.parametrize(
    ("change", "read", "advice", "shown"),
    [
        ("vars(self).update(offset=2)", "self.offset", "write 'offset: int | None' in the class Rig", "2"),
        ("self.points.append('a')", "self.points", "write 'points: list[int | str]' in the class Rig", "[1, 'a']"),
        (
            "setattr(self, 'pair', (1, [0.5]))",
            "self.pair",
            "write 'pair: tuple[int, int | list[float]]' in the class Rig",
            "(1, [0.5])",
        ),
        ("setattr(Rig, 'gain', 'high')", "Rig.gain", "write 'gain: int | str' in the class Rig", "'high'"),
        ("globals().update(level=None)", "level", "write 'level: int | None' in its module", "None"),
        (
            "numpy.ones(1, 'f4')",
            "given",
            "annotate change with '-> numpy.ndarray[tuple[int], numpy.dtype[numpy.float32]] | None'",
            "array([1.], dtype=float32)",
        ),
    ],
)
def test_an_unforeseen_type_is_an_error_whose_annotation_works(script, change, read, advice, shown):
    blanks = {"module": "", "rig": "", "result": " -> None", "change": change, "read": read}
    printed, error = script(UNFORESEEN.format(**blanks)).communicate(timeout=300)
    assert (printed, error.splitlines()[-1].rpartition("kernel: ")[2]) == ("", advice)
    blank = "result" if "->" in advice else "rig" if "class" in advice else "module"
    blanks[blank] = re.search("'(.*)'", advice)[1]
    assert script(UNFORESEEN.format(**blanks)).communicate(timeout=300) == (shown + "\n", "")


class Fault(Exception):
    code = 1


class Overload(Fault):
    code = 2


def test_an_exception_has_the_attributes_that_no_constructor_shows(device):
    def fail(error):
        error = {"tagged": Fault, "derived": Overload}.get(error) or type("Late", (Fault,), {"code": 3})
        error = error()
        vars(error)["channel"] = 3
        raise error

    def run(error):
        try:
            fail(error)
        except Fault as fault:
            return fault.code, getattr(fault, "channel", None)

    assert [kernel(run)(error) for error in ("tagged", "derived")] == [(1, 3), (2, 3)]
    with pytest.raises(xc.TransferError, match="^Late.code .* except clause"):
        kernel(run)("late")


def test_what_only_the_library_reads_of_an_exception_is_not_watched(device):
    def channels() -> Iterator[int]:
        yield 4

    @kernel
    def run():
        def each():
            yield from channels()

        return list(each())

    assert run() == [4]
