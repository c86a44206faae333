"""Runs each test on each board that has what it needs. README.md says how to add either."""

import functools
import os
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
sys.path.insert(0, str(ROOT / "host" / "python"))
os.environ.setdefault("XC_BINARY", str(ROOT / "target" / "checked" / "xc"))
os.environ["XC_CHECK_IL"] = "1"
# Where scripts/install-packages puts them.
for variable, path in ("XC_RENODE", "renode/bin/renode"), ("XC_RP2040JS", "rp2040js/node_modules/rp2040js"):
    if (ROOT / "target" / "emulators" / path).exists():
        os.environ.setdefault(variable, str(ROOT / "target" / "emulators" / path))

from xc.emulation import Board, Firmware  # noqa: E402

WIRINGS = {
    path.stem: SimpleNamespace(**runpy.run_path(str(path)), name=path.stem, path=path)
    for path in sorted((HERE / "boards").glob("*.py"))
}


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*names): run on the boards whose files define these")
    config.addinivalue_line("markers", "only(*boards): run on these boards")
    config.addinivalue_line("markers", "runs(function): the function of the program, if not the test's own name")


def pytest_generate_tests(metafunc):
    if "wiring" in metafunc.fixturenames:
        needed = [name for mark in metafunc.definition.iter_markers("needs") for name in mark.args]
        only = metafunc.definition.get_closest_marker("only")
        names = only.args if only else WIRINGS
        wirings = [WIRINGS[name] for name in names if all(hasattr(WIRINGS[name], it) for it in needed)]
        # Under xdist, the tests that share an image go to one worker.
        group = metafunc.module.__name__
        marks = {it.name: pytest.mark.xdist_group(f"{it.name}-{group}") for it in wirings}
        metafunc.parametrize("wiring", [pytest.param(it, id=it.name, marks=marks[it.name]) for it in wirings])


def function_of(test):
    mark = test.get_closest_marker("runs")
    return mark.args[0] if mark else test.originalname.removeprefix("test_")


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    """Compiles a program, or the text of one, for a board. It can import `wiring`, and what is in `programs`."""

    @functools.cache
    def build(program, name, flags=()):
        wiring, folder = WIRINGS[name], tmp_path_factory.mktemp(name)
        (folder / "wiring.py").write_text(wiring.path.read_text())
        if isinstance(program, str):
            (folder / "main.py").write_text(program)
            program = folder / "main.py"
        chip = getattr(wiring, "CHIP", None)
        target = getattr(wiring, "TARGET", None if chip else name)
        return Firmware(program, target, chip=chip, flags=["--path", folder, "--path", HERE, *flags])

    return build


@pytest.fixture
def start(compiled, wiring, tmp_path):
    """Gives a board with a whole program: a Path, or its text. The other keywords are Board's."""
    boards = []

    def start(program, flags=(), **options):
        boards.append(Board(compiled(program, wiring.name, tuple(flags)), **{"folder": tmp_path, **options}))
        return boards[-1]

    yield start
    for board in boards:
        board.close()


@pytest.fixture
def board(request, start, wiring):
    """For `test_x` of `test_y.py`, a board that runs the function `x` of `programs/y.py`."""
    sharers = [
        test
        for test in request.session.items
        if test.path == request.path and "board" in test.fixturenames and test.callspec.params["wiring"] is wiring
    ]
    module = request.path.stem.removeprefix("test_")
    calls = "".join(
        f"if sys.argv[1] == {name!r}:\n    checks.{name}()\n" for name in sorted(set(map(function_of, sharers)))
    )
    return start(f"import sys\nimport programs.{module} as checks\n{calls}", arguments=[function_of(request.node)])
