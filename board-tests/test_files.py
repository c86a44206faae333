"""Files in flash. The oracles are CPython on Linux, and littlefs-python with MicroPython's parameters."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from littlefs import LittleFS, UserContext

from xc import CompileError
from xc.emulation import Board, Firmware, PowerCut

PROGRAMS = Path(__file__).parent / "programs"
HOST_PROGRAMS = Path(__file__).parents[1] / "compiler/cli/tests/cli/host_files"
MICROPYTHON = shutil.which("micropython", path=Path(sys.executable).parent) or "micropython"
BLOCK = 4096
# Where each board's files begin, how many bytes they have, and the unit of programming. The Pico's are MicroPython's.
LAYOUTS = {"pico": (0xA_0000, 1408 * 1024, 256), "nrf52840-dk": (0xC_0000, 256 * 1024, 32)}
SMALL = 24 * BLOCK
on_both_makers = pytest.mark.only(*LAYOUTS)


def volume(data, program_size=256, is_new=False):
    context = UserContext(len(data))
    context.buffer[:] = data
    sizes = {"read_size": 32, "prog_size": program_size, "cache_size": 4 * program_size, "lookahead_size": 32}
    files = LittleFS(context, mount=False, block_size=BLOCK, block_count=len(data) // BLOCK, block_cycles=100, **sizes)
    if is_new:
        files.format()
    files.mount()
    # Until an interrupted rename is finished, littlefs hides a name.
    files.fs_mkconsistent()
    return files


def contents(files):
    paths = [f"{root.rstrip('/')}/{name}" for root, _, names in files.walk("/") for name in names]
    return {path: files.open(path, "rb").read() for path in paths}


@pytest.fixture(scope="module")
def small_pico(tmp_path_factory):
    """Its few blocks are soon reused."""
    path = tmp_path_factory.mktemp("target") / "small.toml"
    path.write_text(f'inherits = "pico"\nfiles = {{ size = {SMALL}, driver = "rp2040" }}\n')
    return path


def printed_by_cpython(program, folder):
    return subprocess.run([sys.executable, program], cwd=folder, check=True, capture_output=True).stdout.decode()


@on_both_makers
def test_micropythons_files_are_read_and_changed(board, wiring, tmp_path):
    start, size, program_size = LAYOUTS[wiring.name]
    made = {"/boot.py": b"x" * 500, "/empty": b"", "/lib/data.bin": bytes(range(256)) * 40}
    files = volume(b"\xff" * size, program_size, is_new=True)
    files.mkdir("lib")
    for path, data in made.items():
        with files.open(path, "wb") as file:
            file.write(data)
        files.setattr(path, 1, (1_700_000_000 * 10**9).to_bytes(8, "little"))
    board.flash.write(start, bytes(files.context.buffer))
    assert board.finish() == "".join(f"{path} {len(data)} {sum(data)} 1700000000\n" for path, data in made.items())
    files = volume(board.flash.read(start, size), program_size)
    changed = {"/lib/data.bin": made["/lib/data.bin"] + b"more", "/é.txt": b"new", "/kept": b"to the end"}
    assert contents(files) == made | changed
    times = {path: int.from_bytes(files.getattr(path, 1), "little") // 10**9 for path in ("/boot.py", "/é.txt")}
    assert times["/boot.py"] == 1_700_000_000 < times["/é.txt"]
    assert all(operation.offset >= start for operation in board.flash.operations)
    (tmp_path / "flash").write_bytes(board.flash.read(start, size))
    command = [MICROPYTHON, PROGRAMS / "mount_in_micropython.py", tmp_path / "flash", str(program_size)]
    assert subprocess.check_output(command, text=True) == f"new {times['/é.txt']} 10244\n"


@pytest.mark.only("pico")
@pytest.mark.parametrize("place", [0, BLOCK + 8, 1408 * 1024 - 1])
def test_other_data_is_never_formatted(board, wiring, place):
    board.flash.write(LAYOUTS["pico"][0] + place, b"\0")
    complaint = "The flash for files is not blank, and holds no littlefs: `xc flash --erase-files` empties it"
    assert board.finish() == f"[Errno 5] {complaint}\n" * 2
    assert board.flash.operations == []


@pytest.mark.only("pico")
def test_full_disk(board, wiring):
    start, size, program_size = LAYOUTS[wiring.name]
    files = volume(b"\xff" * size, program_size, is_new=True)
    ballast = bytes(size - 16 * BLOCK)
    with files.open("ballast", "wb") as file:
        file.write(ballast)
    board.flash.write(start, bytes(files.context.buffer))
    full = "28 No space left on device True\n"
    assert board.finish(20) == f"{full}stays failed 28 True\n{full}goes on\n"
    found = contents(volume(board.flash.read(start, size), program_size))
    assert found.keys() == {"/ballast", "/log"} and found["/ballast"] == ballast
    assert found["/log"].replace(b"0123456789", b"") == b"again"


@pytest.mark.parametrize("program", [PROGRAMS / "file_rules.py", HOST_PROGRAMS / "folders.py"], ids=lambda it: it.stem)
def test_files_behave_as_on_linux(small_pico, program, tmp_path):
    # The host's own test takes the working folder for one below the root.
    main = tmp_path / "main.py"
    main.write_text(f"import os\nos.mkdir('home')\nos.chdir('home')\n{program.read_text()}")
    with Board(Firmware(main, small_pico)) as board:
        assert board.finish(20) == printed_by_cpython(main, tmp_path)


def check_survivors(data, output):
    """All that the program has said is there, and nothing is there in part."""
    said = {what: int(number) for what, number in (line.split() for line in output.splitlines())}
    found = contents(volume(data)) if said else {}
    lines = found.get("/logs/all.txt", b"").decode().splitlines(keepends=True)
    assert lines == [f"{number} {'x' * 1400}\n" for number in range(len(lines))]
    assert len(lines) - 1 - said.get("line", -1) in (0, 1)
    if "settings" in said:
        assert found["/settings"].decode() in (str(said["settings"]) * 20, str(said["line"]) * 20)
    assert found.get("/logs/report") in ((b"whole",) if "report" in said else (b"whole", None))


def test_the_power_is_cut_at_each_flash_operation(small_pico):
    with Board(Firmware(PROGRAMS / "logging_to_flash.py", small_pico), probe=False) as board:
        flash, start = board.flash, 2 * 1024 * 1024 - SMALL

        def power_on_and_log():
            seen = len(board.output)
            board.reset(power=True)
            try:
                board.wait_for(lambda: "done 0\n" in board.output[seen:])
            finally:
                # A line takes a moment to come, so one may be cut short.
                check_survivors(flash.read(start), board.output[seen:].rpartition("\n")[0])

        power_on_and_log()
        count = len(flash.operations)
        assert count > 30
        for index in range(count):
            flash.write(start, b"\xff" * SMALL)
            # A commit is short, and the rest of its page is padding, so only an early cut tears it.
            flash.cut_power_at(len(flash.operations) + index, done=0.06)
            with pytest.raises(PowerCut):
                power_on_and_log()
            power_on_and_log()


def test_a_program_that_would_overlap_the_files_is_refused(tmp_path):
    (tmp_path / "large.py").write_text(f"import sys\nsys.stdout.buffer.write({b'x' * 640 * 1024!r})\n")
    with pytest.raises(CompileError, match="the board's files begin after 640K"):
        Firmware(tmp_path / "large.py", "pico")


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ('size = 5000, driver = "rp2040"', "must be a multiple of 4K"),
        ('size = "2M", driver = "rp2040"', "less than `flash`"),
        ('size = "1M", driver = "rp2350"', "driver rp2350 is not for this processor"),
    ],
)
def test_files_that_cannot_work_are_refused(tmp_path, files, complaint):
    (tmp_path / "board.toml").write_text(f'inherits = "pico"\nfiles = {{ {files} }}\n')
    with pytest.raises(CompileError, match=complaint):
        Firmware(PROGRAMS / "files.py", tmp_path / "board.toml")
