"""What is particular to the Picos. Expected numbers are from the formulas of MicroPython's rp2 port."""

import re
from pathlib import Path

import pytest
from pytest import approx

from xc.emulation import Firmware

pytestmark = pytest.mark.only("pico")


def test_pwm(board):
    assert board.finish() == "1000 16384 1000 100006\nout of range\n8\n62500000\n"
    assert board.pin(14).pulses()[1:4] == approx([250e-6] * 3, rel=0.001)
    assert board.pin(15).pulses(0)[1:4] == approx([100e-6] * 3, rel=0.001)


def test_thermometer(board):
    board.pin(26).set_voltage(3.3)
    board.pin(28).set_voltage(1.1)
    sensor, first, third = map(int, board.finish().split())
    assert 27 - (sensor * 3.3 / 65535 - 0.706) / 0.001721 == approx(27, abs=1)
    assert (first, third) == (65535, approx(65535 / 3, abs=16))


def test_usual_pins(board):
    assert board.finish().splitlines() == [
        "I2C(0, freq=399361, scl=5, sda=4, timeout=50000)",
        "I2C(1, freq=100000, scl=7, sda=6, timeout=50000)",
        "SPI(0, baudrate=1000000, polarity=0, phase=0, bits=8, sck=18, mosi=19, miso=16)",
        "SPI(1, baudrate=8000000, polarity=0, phase=0, bits=8, sck=10, mosi=11, miso=8)",
    ]


def test_changed_frequency(board):
    uart = board.uart(0)
    assert board.finish() == "200000000\n48000000\n48000000\n"
    assert (uart.output, uart.baud_rate) == (b"same rate", approx(9600, rel=0.001))
    assert board.pin(25).pulses() == approx([0.002] * 2, rel=0.01)
    assert sum(pulse == approx(250e-6, rel=0.002) for pulse in board.pin(14).pulses()) >= 6


def test_watchdog(board):
    board.wait_for(lambda: board.pin(25).edges)
    fed = board.time
    board.wait_for(lambda: board.resets)
    assert (board.resets, board.time - fed) == (["watchdog"], approx(0.05, abs=0.002))
    assert board.finish() == "bitten\n"


def test_deep_sleep(board):
    assert board.finish() == "1\n3\n"
    assert board.time == approx(0.1, abs=0.01)


def test_entropy(start):
    """With no host to give a seed, two boards that start alike still differ."""
    boards = [start("import random\nprint(random.getrandbits(32))\n", probe=False) for _ in range(2)]
    for board in boards:
        board.wait_for("\n")
    assert int(boards[0].output) != int(boards[1].output)


def test_id_and_boot_loader(start):
    """The id is the one that the model of the flash chip has."""
    program = "import machine, time\nprint(machine.unique_id().hex())\ntime.sleep_ms(2)\nmachine.bootloader()\n"
    board = start(program, probe=False)
    board.wait_for(lambda: board.is_in_boot_loader)
    assert board.output == "e660583883374b2a\n"


def test_boot_button(board):
    assert board.finish() == "0\n"


def test_pio_wave(board):
    assert board.finish() == "False StateMachine(1)\n"
    assert board.pin(25).pulses()[:4] == approx([300e-6] * 4, rel=0.001)
    assert board.pin(25).pulses(0)[:4] == approx([700e-6] * 4, rel=0.001)
    assert board.pin(25).edges[-1].level == 0 and board.pin(25).edges[-1].time < board.time - 0.002


def test_pio_side_set(board):
    board.finish()
    edges = board.pin(10).edges
    start = next(edge.time for edge in edges if edge.level == 0 and edge.time > 0.001)
    levels = [[edge.level for edge in edges if edge.time < start + (bit + 0.5) * 100e-6][-1] for bit in range(10)]
    assert levels == [0, 1, 0, 1, 0, 1, 1, 0, 0, 1]


def test_pio_fifos(board):
    assert board.finish() == "4 0\n0xfffffffe [32767, 0] 0x54\n2 [3, 29]\n0\n"


def test_pio_memory(board):
    assert board.finish() == "12\n15\n"


def test_pio_handlers(board):
    def pulse(number):
        for level in 0, 1, 0:
            board.pin(number).drive(level)
            board.run(0.001)

    board.wait_for("ready\n")
    pulse(2)
    pulse(7)
    board.wait_for("deaf\n")
    pulse(2)
    assert board.finish() == "ready\nStateMachine(1) 1\nPIO(1) True\ndeaf\n"


def test_pio_deferred_handler(board):
    assert board.finish() == "['got 5', 'got 6']\n"


def test_pio_from_a_handler(board):
    board.finish()
    assert [(edge.level, edge.time > 0.001) for edge in board.pin(25).edges] == [(1, True)]


def test_all_of_it_compiles_for_the_pico2(tmp_path, wiring):
    """No emulator has that chip. A name that its description lacked would be a warning."""
    source = (Path(__file__).parent / "programs/picos.py").read_text()
    checks = [
        name.removeprefix("test_") for name in re.findall(r"^def (\w+)\(board\)", Path(__file__).read_text(), re.M)
    ]
    calls = "".join(f"if sys.argv[1] == {name!r}:\n    {name}()\n" for name in checks)
    (tmp_path / "main.py").write_text(f"{source}import sys\n{calls}")
    assert (
        b"xc_sample_without_flash"
        in Firmware(tmp_path / "main.py", "pico2", flags=["--deny-warnings"]).image.read_bytes()
    )
