"""The logger and the self-test of `examples`, unchanged."""

import ast
import json
from pathlib import Path

import pytest
from pytest import approx
from test_files import volume

from xc.emulation import SSD1306, Firmware, I2CDevice, SPIDevice

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
# The offset and the size of each board's files.
VOLUMES = {"pico": (0xA_0000, 1408 * 1024), "nrf52840-dk": (0xC_0000, 256 * 1024)}


class SHT4x(I2CDevice):
    """Its data sheet gives 0x92 as the CRC of 0xBEEF, which is 85.52 degrees or 87.2%. 0x6666 is 25 degrees."""

    reply = bytes.fromhex("666693 beef92")
    has_measured = False

    def write(self, data):
        self.has_measured = data == b"\xfd"

    def read(self):
        return self.reply if self.has_measured else b""


def stored(board, name):
    return volume(board.flash.read(*VOLUMES[board.target])).open(name).read()


@pytest.mark.only(*VOLUMES)
def test_logger(start, wiring):
    board = start(EXAMPLES / "logger" / "main.py")
    sensor, screen = board.i2c(0).attach(0x44, SHT4x()), board.i2c(0).attach(0x3C, SSD1306())
    button = board.pin(11)
    button.drive(1)

    def row(number):
        return "".join(screen.text().splitlines()[16 * number : 16 * number + 8])

    board.wait_for(",25.00,87.2\n")
    board.wait_for(lambda: "#" in row(2))
    board.run(0.05)
    temperature, logging = row(0), row(2)
    assert "#" in temperature
    # Half-way from cold to hot.
    assert board.pin(wiring.LED).pulses()[-3:] == approx([0.0005] * 3, rel=0.02)

    # It bounces.
    for level in 0, 1, 0:
        button.drive(level)
        board.run(0.001)
    board.run(0.2)
    button.drive(1)
    assert row(0) == temperature and row(2) != logging
    assert json.loads(stored(board, "settings.json"))["is_logging"] is False

    sensor.reply = bytes.fromhex("beef92 beef92")
    board.reset(power=True)
    board.wait_for(",85.52,87.2\n")
    board.run(0.1)
    assert row(0) != temperature and board.pin(wiring.LED).level == 1
    assert [line.split(",")[1:] for line in stored(board, "log.csv").splitlines()] == [["25.00", "87.2"]]

    sensor.reply = bytes.fromhex("beef93 beef92")
    board.reset()
    board.wait_for("no reading")
    assert "watchdog" not in board.resets


def constants_of(path):
    found = {}
    for node in ast.parse(path.read_text()).body:
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") in ("PICO", "PILL", "WIRES", "MESSAGE"):
            exec(ast.unparse(node), found)
    return found


class Loop(SPIDevice):
    """A device must choose its byte before it sees the other, so this wire knows what will be sent."""

    def __init__(self, message):
        self.message, self.count = message, 0

    def read(self):
        return self.message[self.count % len(self.message)]

    def write(self, byte):
        assert byte == self.read()
        self.count += 1


SELF_TEST = constants_of(EXAMPLES / "self_test.py")
BOARD_IDS = {"blackpill": "stm32f411ce_blackpill", "pico": "raspberry_pi_pico", "nrf52840-dk": "pca10056"}


def verdicts(report):
    return {line[:11].strip(): line[12:16].strip() for line in report.splitlines() if line[12:16] in ("ok  ", "FAIL")}


@pytest.mark.only("pico", "nrf52840-dk", "blackpill")
def test_self_test(start, wiring):
    board = start(EXAMPLES / "self_test.py", flags=["-Os"])
    (output, line), (uart, _, _), (spi, *_) = SELF_TEST["WIRES"][BOARD_IDS[wiring.name]]
    output, line = board.pin(output), board.pin(line)
    output.connect(line)
    # In place of the other pin's pull-up, which a wire that goes one way cannot carry.
    output.pull(1)
    output.on_change(lambda level: line.set_voltage(3.3 * level))
    board.uart(uart).on_output(lambda byte: board.uart(uart).send(bytes([byte])))
    board.spi(spi).attach(Loop(SELF_TEST["MESSAGE"]))
    board.wait_for("reset the board.\n")
    assert list(verdicts(board.output).values()) == ["ok"] * 11, board.output
    board.wait_for("reset       watchdog\n")


@pytest.mark.only("pico")
def test_self_test_without_its_wires(start):
    board = start(EXAMPLES / "self_test.py", flags=["-Os"])
    board.wait_for(" failed\n")
    failed = [name for name, verdict in verdicts(board.output).items() if verdict == "FAIL"]
    assert failed == ["pins", "open drain", "edges", "PWM", "ADC", "UART", "SPI"]


@pytest.mark.parametrize("target", ["bluepill", "microbit", "hifive1b", "esp32c3"])
def test_self_test_builds(target):
    """For the board with the least flash, and for those that lack something."""
    Firmware(EXAMPLES / "self_test.py", target, flags=["-Os", "--deny-warnings"])
