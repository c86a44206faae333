"""`xc run`, `xc test` and `xc doctor` with Renode and rp2040js."""

import json
import os
import re
import signal
import subprocess
import sys
import time

import psutil
import pytest
from conftest import ROOT
from matplotlib.image import imread

both = pytest.mark.parametrize("target", ["pico", "nrf52840-dk"])


@pytest.fixture
def xc(tmp_path):
    """Starts xc in a folder with these files. It and the temporary folder have awkward names."""
    folder, temporary = tmp_path / "a 'folder', réglé", tmp_path / 'temporary "files" $é'
    folder.mkdir()
    temporary.mkdir()
    started = []

    def start(command, files={}, **variables):
        for name, text in files.items():
            (folder / name).write_text(text)
        arguments = command.split() if isinstance(command, str) else command
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = {**os.environ, "TMPDIR": str(temporary), **variables}
        # A shell's background job ignores Ctrl-C, and so would its children.
        options = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), "text": True, **pipes}
        started.append(subprocess.Popen([os.environ["XC_BINARY"], *arguments], cwd=folder, env=environment, **options))
        return started[-1]

    start.folder, start.temporary = folder, temporary
    yield start
    for process in started:
        process.kill()
        process.wait()


def result(process, stdin=""):
    stdout, stderr = process.communicate(stdin, timeout=150)
    return process.returncode, stdout, stderr


def have_ended(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    for _ in range(400):
        if all(map(has_ended, processes)):
            return True
        time.sleep(0.05)
    return False


@both
def test_output_input_arguments_and_a_traceback(xc, target):
    program = "import sys\nprint(input(), sys.argv[1], 'x' * 9000)\ndef fail():\n    raise ValueError('no')\nfail()\n"
    # The device's modules are not the server's.
    process = xc(f"run main.py --target {target} one", {"main.py": program, "socket.py": "1 / 0", "queue.py": "1 / 0"})
    status, stdout, stderr = result(process, "héllo\n")
    assert (status, stdout) == (1, f"héllo one {'x' * 9000}\n")
    assert stderr == subprocess.run(
        [sys.executable, "main.py", "one"], cwd=xc.folder, input="\n", capture_output=True, text=True
    ).stderr.replace(f"{xc.folder}/", "")
    assert not list(xc.temporary.iterdir())


@both
def test_each_test_gets_a_fresh_board_and_the_wiring(xc, target):
    tests = """
from machine import Pin
count = 0
def test_wired():
    global count
    count += 1
    assert Pin(2, Pin.IN).value() == 1
def test_fresh():
    assert count == 0
def test_endless():
    while True:
        pass
def test_wrong():
    assert Pin(2, Pin.IN).value() == 0
"""
    files = {"test_a.py": tests, "wiring.py": "def wire(board):\n    board.pin(2).drive(1)\n"}
    status, stdout, _ = result(xc(f"test --target {target} --wiring wiring.py --timeout 6", files))
    assert status == 1
    assert "2 passed" in stdout and "2 failed" in stdout and "timed out after 6 s" in stdout
    assert "line 12, in test_endless" in stdout or "line 11, in test_endless" in stdout


def test_exit_status_and_statistics(xc):
    files = {"main.py": "import sys\nprint([n for n in range(len(sys.argv))])\nsys.exit(7)\n"}
    assert result(xc("run main.py --target pico --stats s.json", files)) == (7, "[0]\n", "")
    assert json.loads((xc.folder / "s.json").read_text())["heap_peak_bytes"] > 0


@both
def test_serial(xc, target):
    program = "from machine import UART\nuart = UART(0, 115200, timeout=1000)\nuart.write(uart.read(3).upper())\n"
    assert result(xc(f"run main.py --target {target} --serial", {"main.py": program}), "abc")[:2] == (0, "ABC")


ENDLESS = {"main.py": "import sys\nprint('up')\nsys.stdout.flush()\nwhile True:\n    pass\n"}


@both
def test_the_timeout_holds_when_the_emulator_freezes(xc, target):
    process = xc(f"run main.py --target {target} --timeout 2", ENDLESS)
    assert process.stdout.readline() == "up\n"
    children = psutil.Process(process.pid).children(recursive=True)
    children[-1].suspend()
    assert result(process) == (124, "", "note: the emulator has stopped answering\nerror: timed out after 2 s\n")
    assert have_ended(children) and not list(xc.temporary.iterdir())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_files_are_saved_and_no_process_stays_when_xc_is_stopped(xc, number):
    files = ENDLESS | {"wiring.py": "def wire(board):\n    board.flash.keep_in('flash.bin')\n"}
    process = xc("run main.py --target pico --wiring wiring.py --trace pins.vcd", files)
    assert process.stdout.readline() == "up\n"
    children = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(number)
    assert result(process) == (-number, "", "")
    assert have_ended(children) and not list(xc.temporary.iterdir())
    assert (xc.folder / "flash.bin").stat().st_size == 2 << 20
    assert "$enddefinitions" in (xc.folder / "pins.vcd").read_text()


def test_an_emulator_that_dies_is_an_error(xc):
    process = xc("run main.py --target pico", ENDLESS)
    assert process.stdout.readline() == "up\n"
    psutil.Process(process.pid).children(recursive=True)[-1].kill()
    assert result(process) == (2, "", "error: rp2040js has ended\n")


def test_the_manuals_wiring_with_a_trace_and_a_screen(xc):
    wiring = (ROOT / "docs/emulators.md").read_text().split("```python\n")[1].split("```")[0]
    program = """
import time
from machine import I2C, Pin
bus, led, button = I2C(0), Pin("LED", Pin.OUT), Pin(14, Pin.IN, Pin.PULL_UP)
print(int.from_bytes(bus.readfrom(0x48, 2), "big") / 256)
bus.writeto(0x3C, bytes([0, 0xA1, 0xC8, 0x20, 0, 0x21, 5, 6, 0x22, 1, 2, 0xAF]))
bus.writeto(0x3C, bytes([0x40, 0x01, 0x00, 0x00, 0x80]))
while button.value():
    time.sleep_ms(10)
led.on()
time.sleep_ms(2)
led.off()
"""
    command = ["run", "main.py", "--target=pico", "--wiring=the wiring.py", "--trace=-é pins.vcd"]
    assert result(xc(command, {"main.py": program, "the wiring.py": wiring})) == (0, "21.5\n", "")
    screen = imread(xc.folder / "screen.png")
    assert screen.shape == (64, 128) and list(zip(*screen.nonzero())) == [(8, 5), (23, 6)]
    header, body = (xc.folder / "-é pins.vcd").read_text().split("$enddefinitions $end")
    names, changes = dict(re.findall(r"\$var wire 1 (\S+) (\S+) \$end", header)), {}
    for word in body.split():
        if word[0] == "#":
            moment = int(word[1:])
        elif word[0] != "$":
            changes.setdefault(names[word[1:]], []).append((moment, word[0]))
    (rise, high), (fall, low) = changes["GP25_LED"][-2:]
    assert (high, low) == ("1", "0") and fall - rise == pytest.approx(2e6, rel=0.02)
    assert changes["GP14"][-1] == (pytest.approx(5e8, abs=100), "0")


def test_the_manuals_test(xc):
    program = """
import time
from machine import Pin
led, button = Pin("LED", Pin.OUT), Pin(14, Pin.IN, Pin.PULL_UP)
print("ready")
while button.value():
    time.sleep_ms(1)
led.on()
time.sleep(0.1)
led.off()
"""
    (xc.folder / "doorbell.py").write_text(program)
    (xc.folder / "test_it.py").write_text(
        (ROOT / "docs/emulators.md").read_text().split("```python\n")[2].split("```")[0]
    )
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "host/python")}
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=xc.folder, env=environment, capture_output=True, text=True
    )
    assert "1 passed" in ran.stdout, ran.stdout


@pytest.mark.parametrize(
    ("flags", "text", "words"),
    [
        ("--target pico2", "", "no emulator has a model of pico2"),
        ("--target microbit --trace p.vcd", "", "need a board on Renode or rp2040js"),
        ("--target pico --emulator renode", "", "does not run pico on Renode, but on rp2040js"),
        ("--target pico --profile", "", "--profile needs QEMU"),
        ("--target pico --trace main.py", "", "main.py"),
        ("--target pico --trace absent/p.vcd", "", "cannot write absent/p.vcd: No such file"),
        ("--target pico --wiring absent.py", "", "there is no such file"),
        ("--target pico --wiring w.py", "", "w.py has no function `wire(board)`"),
        ("--target pico --wiring w.py", "def wire(", 'File "w.py", line 1'),
        (
            "--target pico --wiring w.py",
            "def wire(b):\n b.pin(40)",
            "line 2, in wire\n    b.pin(40)\nValueError: pico has",
        ),
        ("--target pico --wiring w.py", "def wire(b):\n b.run(1)", "can use `after` to wait"),
        ("--target pico --wiring w.py", "def wire(b):\n b.after(0, lambda: 1 / 0)", "ZeroDivisionError"),
        ("--target pico --wiring w.py", "def wire(b):\n b.flash.keep_in('main.py')", "is not a copy of this board's"),
    ],
)
def test_a_mistake_is_named(xc, flags, text, words):
    status, stdout, stderr = result(xc(f"run main.py {flags}", {"main.py": "print(1)\n", "w.py": text}))
    assert (status, stdout) == (2, "") and words in stderr
    assert (xc.folder / "main.py").read_text() == "print(1)\n"


def test_a_missing_emulator_says_how_to_install_it(xc):
    absent = {"XC_RENODE": "absent", "XC_RP2040JS": "absent"}
    _, advice, _ = result(xc("doctor", **absent))
    for target, words in ("pico", "npm install --global rp2040js"), ("blackpill", "conda-forge renode-cli"):
        status, _, stderr = result(xc(f"run main.py --target {target}", {"main.py": ""}, **absent))
        assert status == 2 and words in stderr and words in advice
    assert "needed for" not in result(xc("doctor"))[1].partition("renode")[2]
    status, _, stderr = result(xc("run main.py --target pico", PATH=""))
    assert status == 2 and "python3 is not installed" in stderr
