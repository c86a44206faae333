"""The STM32s' clocks, PWM, watchdog, resets, calendar and entropy."""

from pathlib import Path

import pytest
from pytest import approx

from xc.emulation import Board, Firmware

RATED = {
    "stm32f072": 48,
    "bluepill": 72,
    "blackpill": 100,
    "stm32f4-discovery": 168,
    "stm32g071": 64,
    "nucleo-h743zi": 400,
}
PULSE = Path(__file__).with_name("programs") / "stm32_time.py"
each_board = pytest.mark.only(*RATED)


@each_board
def test_frequency(board, wiring):
    assert int(board.finish()) == RATED[wiring.name] * 1_000_000


@each_board
def test_pwm(board):
    pin = board.pin("PA6")
    board.finish()
    assert pin.pulses(1)[1:4] + pin.pulses(0)[1:4] == approx([250e-6] * 3 + [750e-6] * 3, abs=2e-6)
    assert pin.pulses(1)[-2:] + pin.pulses(0)[-2:] == approx([1.5e-3] * 2 + [18.5e-3] * 2, abs=2e-6)


@each_board
def test_watchdog(board):
    board.wait_for("hungry\n")
    last_fed = board.time
    board.wait_for(lambda: board.resets)
    assert board.time - last_fed == approx(0.05, abs=0.004)
    assert board.finish() == "False\nhungry\nTrue\n"


@each_board
def test_resets(board):
    assert board.finish() == "1\n2\n4\n"
    assert 0.3 <= board.time <= 0.33


@pytest.mark.only("stm32f072", "stm32g071", "nucleo-h743zi")
def test_both_edges(board):
    pins = board.pin("PB1"), board.pin("PA0")
    for pin in pins:
        pin.drive(0)
    board.wait_for("ready\n")
    for level in (1, 0):
        for pin in pins:
            pin.drive(level)
            board.run(0.001)
    assert board.output == "ready\nrise\nfall\n"


@pytest.mark.only("stm32f072", "stm32g071")
def test_shared_interrupt(board):
    board.wait_for("ready\n")
    board.uart(3).send("third")
    board.uart(4).send("fourth")
    assert board.finish() == "ready\nb'third' b'fourth'\n"


@pytest.mark.only("blackpill", "nucleo-h743zi")
def test_calendar(board, wiring):
    """Renode loses the backup domain at a reset, so the test carries it over."""
    rtc, domain = (0x4000_2800, 0x4002_3870) if wiring.name == "blackpill" else (0x5800_4000, 0x5802_4470)
    board.wait_for("waiting\n")
    clock, time, date = (board.read_register(address) for address in (domain, rtc, rtc + 4))
    assert (time, date & 0xFF_1FFF) == (0x00_00_00, 0x24_03_01)
    board.reset()
    board.wait_for("waiting\nwaiting\n")
    board.write_register(domain, clock)
    for offset, word in (0x24, 0xCA), (0x24, 0x53), (0xC, 0x80), (0, time), (4, date), (0xC, 0):
        board.write_register(rtc + offset, word)
    assert board.finish().endswith("(2024, 3, 1, 4, 0, 0, 0, 0)\n")


@pytest.mark.only("stm32f4-discovery", "nucleo-h743zi")
def test_the_generator_gives_random_bytes(start):
    board = start("import os\nprint(len({os.urandom(8) for _ in range(20)}))\n", probe=False)
    board.wait_for("\n")
    assert board.output == "20\n"


OWN_MEMORY = """
processor = "cortex-m4f"
chip = "STM32F411CE"
flash = { start = 0x0800_0000, size = "512K" }
ram = { start = 0x2000_0000, size = "128K" }
"""
RESET_CLOCK = "[clock]\nfrequency = 16_000_000\n"
OLD_MACHINE = '[machine]\nfamily = "stm32f4"\nfrequency = 16_000_000\n'


@pytest.mark.parametrize(
    "text, megahertz",
    [
        (OWN_MEMORY + RESET_CLOCK + OLD_MACHINE, 16),
        ('inherits = "blackpill"\n' + OLD_MACHINE, 16),
        ('inherits = "blackpill"\nsetup = [{ write = 0x4002_3830, value = 1 }]\n', 16),
        ('inherits = "blackpill"\nchip = "STM32F401CC"\nram = { start = 0x2000_0000, size = "64K" }\n', 84),
    ],
    ids=["whole", "own machine", "own setup", "own chip"],
)
def test_a_target_file_keeps_right_time(tmp_path, text, megahertz):
    (tmp_path / "board.toml").write_text(text)
    with Board(Firmware(PULSE, str(tmp_path / "board.toml"))) as board:
        check_time(board, megahertz)


def test_time_and_baud_rates_stay_right_if_the_crystal_does_not_start(tmp_path):
    firmware = Firmware(PULSE, "bluepill")
    # The same image, on a board with no crystal.
    (tmp_path / "bare.toml").write_text('inherits = "bluepill"\n')
    firmware.target_flags = [f"--target={tmp_path / 'bare.toml'}"]
    with Board(firmware) as board:
        check_time(board, 64)


def check_time(board, megahertz):
    pin, uart = board.pin("PB0"), board.uart(2)
    assert int(board.finish()) == megahertz * 1_000_000
    assert pin.pulses() == approx([0.01, 0.02], rel=0.02) and uart.baud_rate == approx(9600, rel=0.005)
