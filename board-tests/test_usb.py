"""A Pico's USB console. Its side runs against rp2040js's USB host, and xc's against `CabledPico`."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from cabled_pico import CabledPico

CONSOLE = Path(__file__).parent / "programs" / "console.py"
FLOOD = "".join(f"line {number}\n" for number in range(1500))
FILES = 0xA_0000
OUTPUT_BUFFER_CONTROL, STALL = 0x5010_0098, 1 << 11
pytestmark = pytest.mark.only("pico")


def frames(errors):
    return re.findall(r", in (\S+)\n    (.*)\n", errors)


RAISED = [("<module>", 'obey(input("> "))'), ("obey", "divide(len(order) - 5)"), ("divide", "return 1 // by")]


@pytest.fixture
def alone(start):
    return start(CONSOLE, probe=False)


@pytest.fixture
def terminal(alone):
    """Types some keys, and gives what is then shown."""

    def press(keys, until=b"> "):
        alone.usb.output.clear()
        alone.usb.send(keys)
        alone.wait_for(lambda: alone.usb.output.endswith(until))
        return alone.usb.output.decode()

    alone.usb.plug_in()
    assert press("") == "ready\r\n> "
    return press


@pytest.fixture
def pico(alone, tmp_path):
    cabled = CabledPico(alone, tmp_path)
    yield cabled
    cabled.remove_port()


def test_a_terminal_can_edit_a_line(terminal):
    assert terminal("aé\x7fb\r\n") == "aé\b \bb\r\n'ab' []\r\n> "
    assert terminal("x" * 600 + "\r").endswith(f"'{'x' * 600}' []\r\n> ")
    assert terminal("\x03", b"Interrupt\r\n") == "Traceback: `xc monitor` shows its lines\r\nKeyboardInterrupt\r\n"


def test_bytes_keep_their_line_ends(alone, terminal):
    terminal("bytes\r", b"bytes\r\n")
    assert terminal("a\rb") == "\na\rb> "


@pytest.mark.parametrize("order", ["flood", "masked"])
def test_a_terminal_loses_nothing(terminal, order):
    assert terminal(order + "\r") == f"{order}\n{FLOOD}> ".replace("\n", "\r\n")


def test_a_closed_port_blocks_nothing_and_keeps_the_newest_lines(alone, terminal):
    terminal("later\r", b"later\r\n")
    alone.usb.set_open(False)
    alone.wait_for(lambda: alone.pin(25).level, timeout=0.1)
    alone.usb.set_open(True)
    shown = terminal("").replace("\r", "")
    assert len(shown) > 3500 and shown.startswith("line") and (FLOOD + "> ").endswith(shown)


def test_a_terminal_that_stops_reading_is_waited_for_once(alone, terminal):
    terminal("later\r", b"later\r\n")
    # The emulator's host takes every packet at once, but not from an endpoint that is stalled.
    alone.write_register(OUTPUT_BUFFER_CONTROL, STALL)
    alone.wait_for(lambda: alone.pin(25).level, timeout=0.4)
    assert b"line" not in alone.usb.output


def test_with_no_computer_stdin_ends(alone):
    alone.wait_for("EOFError", timeout=4)
    assert alone.time > 3


@pytest.mark.parametrize(
    ("order", "last_words"), [("raise", b"by zero\r\n"), ("fault", b"its line\r\n"), ("spin", b"spin\r\n")]
)
def test_closing_the_port_at_1200_baud_starts_the_boot_loader(alone, terminal, order, last_words):
    terminal(order + "\r", last_words)
    alone.usb.set_baud_rate(1200)
    alone.run(0.001)
    assert not alone.is_in_boot_loader
    alone.usb.set_open(False)
    alone.run(0.001)
    assert alone.is_in_boot_loader


def test_flashing_keeps_the_files_unless_told_otherwise(pico, tmp_path):
    (tmp_path / "main.py").write_text("print('new')\n")
    pico.board.flash.write(FILES, b"kept")
    assert pico.xc("flash", "main.py").stderr.startswith("Flashed and verified")
    assert pico.board.flash.read(FILES, 4) == b"kept"
    assert pico.xc("monitor", "main.py", until="new").stdout == "new\n"
    assert pico.xc("flash", "main.py", "--erase-files").returncode == 0
    assert (pico.flashings, set(pico.board.flash.read(FILES))) == (2, {0xFF})


def test_run_has_stdin_arguments_and_a_traceback(pico):
    finished = pico.xc("run", CONSOLE, "first", stdin="é\nflood\nraise\n")
    assert (finished.stdout, finished.returncode) == (f"ready\n> 'é' ['first']\n> {FLOOD}> ", 1)
    assert frames(finished.stderr) == RAISED
    assert finished.stderr.endswith("ZeroDivisionError: integer division or modulo by zero\n")
    # Once it has been run, it does not wait for xc again.
    pico.board.reset()
    pico.board.run(0.02)
    pico.board.usb.set_open(True)
    pico.board.wait_for(lambda: b"ready" in pico.board.usb.output, timeout=0.2)


def test_a_time_out_shows_where_the_program_was(pico):
    finished = pico.xc("run", CONSOLE, "--timeout", "2", stdin="spin\n")
    assert (finished.returncode, frames(finished.stderr)[0][0]) == (124, "<module>")


def test_each_test_starts_afresh(pico, tmp_path):
    tests = "seen = []\n" + "".join(
        f"def test_{name}():\n    seen.append(1)\n    assert len(seen) == 1\n" for name in "ab"
    )
    (tmp_path / "test_both.py").write_text(tests)
    finished = pico.xc("test", "test_both.py")
    assert ("2 passed" in finished.stdout, finished.returncode, pico.flashings) == (True, 0, 1)


@pytest.mark.parametrize(
    ("order", "last_words", "functions"),
    [("raise", "status 1", ["<module>", "obey", "divide"]), ("fault", "CPU fault: non-maskable", ["<module>", "obey"])],
)
def test_the_monitor_shows_what_went_wrong_before_it_came(alone, pico, compiled, order, last_words, functions):
    alone.usb.send(order + "\n")
    alone.run(0.03)
    finished = pico.xc("monitor", compiled(CONSOLE, "pico", ()).image, until=last_words)
    assert [function for function, _ in frames(finished.stderr)] == functions
    assert finished.stdout.startswith("ready\n> ") and "xc monitor" not in finished.stdout


def test_the_monitor_follows_a_reset(pico, compiled):
    image = compiled(CONSOLE, "pico", ()).image
    finished = pico.xc("monitor", image, stdin="hello\nreset\n", until="EOFError")
    assert finished.stdout == "ready\n> 'hello' []\n> ready\n> "
    assert finished.stderr.startswith("[the board has gone; waiting for it]")


def test_the_monitor_refuses_another_program(pico, tmp_path):
    (tmp_path / "main.py").write_text("print('other')\n")
    assert "the board holds another program" in pico.xc("monitor", "main.py").stderr


@pytest.mark.parametrize(
    ("target", "board_id", "complaint"),
    [
        ("pico", None, "is not the drive of a Pico in boot mode; hold its BOOTSEL button"),
        ("pico", "nRF52840-Feather", "is not the drive of a Pico in boot mode"),
        ("pico", "RP2350", "is an RP2350, which cannot run a program for pico"),
        ("pico2", "RPI-RP2", "is an RPI-RP2, which cannot run a program for pico2"),
        ("blackpill", "RPI-RP2", "only a Pico can be used by its USB cable"),
    ],
)
def test_nothing_is_copied_to_the_wrong_drive(tmp_path, target, board_id, complaint):
    (tmp_path / "main.py").write_text("")
    if board_id:
        (tmp_path / "INFO_UF2.TXT").write_text(f"Board-ID: {board_id}\r\n")
    command = [os.environ["XC_BINARY"], "flash", "main.py", "--target", target, "--drive", ".", "--port", "absent"]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert complaint in finished.stderr and finished.returncode == 2
    assert not list(tmp_path.glob("*.uf2"))
