"""What `machine` does in software on any chip: pulses, 1-Wire, timers and sleep. The devices follow their data sheets."""

import itertools
from statistics import mean

import pytest
from pytest import approx

from xc.emulation import I2CMemory

# Their clocks are a timer and SysTick. The FE310 counts cycles for short times, but Renode is slow to run it.
pytestmark = pytest.mark.only("pico", "bluepill")
and_the_fe310 = pytest.mark.only("pico", "bluepill", "hifive1b")
MICROSECOND = 1e-6


@and_the_fe310
def test_pixels(board, wiring):
    """A WS2812B's zero is high for 250 to 550 ns, and its one for 650 to 950. It latches after 280 microseconds."""
    line = board.pin(wiring.INPUT)
    line.pull(0)
    board.finish()
    highs, lows = line.pulses(1), line.pulses(0)[-95:]
    bits = "".join("0" if 250e-9 <= high <= 550e-9 else "1" if 650e-9 <= high <= 950e-9 else "?" for high in highs)
    assert lows.pop(47) > 280e-6
    expected = f"{0x8012FF_0100AA:048b}" * 2
    if wiring.name == "pico":
        bits = ["0" if 250e-9 <= high <= 550e-9 else "1" if 650e-9 <= high <= 950e-9 else "?" for high in highs]
        assert "".join(bits) == expected and 300e-9 <= min(lows) and max(lows) <= 1e-6
    else:
        # Renode times an edge only to the block of instructions that it is in.
        zero, one = (mean(high for high, bit in zip(highs, expected, strict=True) if bit == it) for it in "01")
        assert one - zero == approx(400e-9, abs=80e-9) and mean(highs) + mean(lows) == approx(1250e-9, rel=0.08)


def with_crc(data):
    remainder = 0
    for bit in bits_of(data):
        remainder = remainder >> 1 ^ (0x8C if (remainder ^ bit) & 1 else 0)
    return data + bytes([remainder])


def bits_of(data):
    return [byte >> place & 1 for byte in data for place in range(8)]


def thermometer(rom, scratchpad):
    """Offers a bit in each slot, and is sent the one that the controller wrote."""

    def command():
        byte = 0
        for place in range(8):
            byte |= (yield 1) << place
        return byte

    selection = yield from command()
    for bit in bits_of(rom) if selection in (0xF0, 0x55) else ():
        if selection == 0xF0:
            yield bit
            yield 1 - bit
        if (yield 1) != bit:
            return
    if (yield from command()) == 0xBE:
        for bit in bits_of(with_crc(scratchpad)):
            yield bit


class OneWireBus:
    """Its devices hold a zero for the shortest time that they may, and it refuses a pulse of any other length."""

    def __init__(self, board, line, devices):
        self.board, self.line, self.devices = board, line, devices
        self.offers, self.fall, self.is_answering = {}, None, False
        line.pull(1)
        line.on_change(self.on_change)

    def on_change(self, level):
        if self.is_answering or level and self.fall is None:
            return
        if not level:
            self.fall = self.board.time
            if 0 in self.offers.values():
                self.line.drive(0)
                self.board.after(15 * MICROSECOND, lambda: self.line.drive(None))
            return
        length = (self.board.time - self.fall) / MICROSECOND
        if length >= 480:
            self.offers = {device: next(device) for device in itertools.starmap(thermometer, self.devices)}
            self.board.after(30 * MICROSECOND, lambda: self.answer(True))
            self.board.after(120 * MICROSECOND, lambda: self.answer(False))
            return
        assert 1 <= length <= 16 or 60 <= length <= 120
        for device in list(self.offers):
            try:
                self.offers[device] = device.send(int(length < 60))
            except StopIteration:
                del self.offers[device]

    def answer(self, is_on):
        self.is_answering, self.fall = is_on, None
        self.line.drive(0 if is_on else None)


@pytest.mark.only("pico")
def test_thermometers(board, wiring):
    """The readings are examples from the data sheets of the DS18B20 and the DS18S20."""
    roms = [with_crc(bytes.fromhex(text)) for text in ("28ff0102030405", "10000102030405")]
    scratchpads = [bytes.fromhex(text) for text in ("5eff4b467fff0210", "32004b46ffff0c10")]
    OneWireBus(board, board.pin(wiring.INPUT), list(zip(roms, scratchpads)))
    assert board.finish() == f"{[(roms[0].hex(), -10.125), (roms[1].hex(), 25.0)]}\n"


@pytest.mark.only("pico")
def test_hygrometer(board, wiring):
    """A DHT22 that answers once, with 65.2% and -10.1 degrees."""
    line, reading = board.pin(wiring.INPUT), bytes.fromhex("028c8065")
    bits = f"{int.from_bytes(reading + bytes([sum(reading) % 256])):040b}"
    lengths = [30, 80, 80, *itertools.chain.from_iterable((50, 70 if bit == "1" else 26) for bit in bits), 50]
    line.pull(1)

    def answer(level):
        if level and line.pulses(0) and line.pulses(0)[-1] > 1e-3:
            for index, moment in enumerate(itertools.accumulate(lengths)):
                board.after(moment * MICROSECOND, lambda index=index: line.drive(None if index % 2 else 0))
            lengths.clear()

    line.on_change(answer)
    assert board.finish() == "-10.1 65.2\n110\n"


def when_the_led_lights(board, wiring, *changes):
    line = board.pin(wiring.INPUT)
    line.drive(0)
    board.pin(wiring.LED).on_change(
        lambda _: [board.after(delay, lambda level=level: line.drive(level)) for delay, level in changes]
    )


@and_the_fe310
def test_pulse_length(board, wiring):
    when_the_led_lights(board, wiring, (1e-3, 1), (1.14e-3, 0))
    assert list(map(int, board.finish().split())) == [-2, approx(140, abs=4), -1]


@pytest.mark.parametrize("clocks, errno", [(7, 19), (1000, 110)])
def test_stuck_bus(board, wiring, clocks, errno):
    """A device holds SDA low for so many clocks. Once it has let go, the bus shows that nothing has the address."""
    scl, sda, falls = board.pin(wiring.LED), board.pin(wiring.INPUT), itertools.count(1)
    scl.pull(1), sda.pull(1), sda.drive(0)
    scl.on_change(lambda level: not level and next(falls) == clocks and sda.drive(None))
    assert board.finish() == f"{errno}\n"


@pytest.mark.parametrize("resistor", [0, 1])
@and_the_fe310
def test_open_drain(board, wiring, resistor):
    board.pin(wiring.INPUT).pull(resistor)
    assert board.finish() == f"{resistor}\n0\n"


def test_masked_pauses(board, wiring):
    counted = int(board.finish()) * MICROSECOND
    assert [counted, *board.pin(wiring.LED).pulses()] == approx([0.7005] * 2, abs=0.0005)


def test_several_timers(board):
    assert board.finish() == "ecfabd"


def test_after_the_end(board, wiring):
    board.finish()
    board.run(0.055)
    assert board.pin(wiring.LED).pulses() == approx([0.01] * 2, rel=0.01)


def test_waking(board, wiring):
    when_the_led_lights(board, wiring, (0.03, 1))
    assert board.finish() == "30\n100\n"


def test_date(board):
    assert board.finish() == "(2024, 1, 1, 0, 0, 0, 0, 0) (2024, 1, 1, 0, 0, 0) True\n"


@pytest.mark.only("pico")
def test_held_at_start(board):
    """As after a reset in the middle of a read."""
    board.i2c(0).attach(0x50, I2CMemory()).data[0] = ord("x")
    scl, sda, falls = board.pin(5), board.pin(4), itertools.count(1)
    scl.pull(1), sda.pull(1), sda.drive(0)
    scl.on_change(lambda level: not level and next(falls) == 5 and sda.drive(None))
    assert board.finish() == "b'x'\n" and sda.level == 1 and next(falls) > 5


@pytest.mark.only("pico")
def test_uart_handler(board, wiring):
    board.wait_for("ready\n")
    for message in "a message of more than 16 bytes", "b":
        board.uart(wiring.UART_ID).send(message)
        board.run(0.045)
    assert board.finish() == "ready\nb'a message of more than 16 bytes'\nb'b'\n"


@pytest.mark.only("pico")
def test_uart_break(board):
    board.pin(0).pull(1)
    port = board.uart(0)
    board.finish()
    assert port.output == b"after" and 12 / 9600 < max(board.pin(0).pulses(0)) < 14 / 9600


@pytest.mark.only("nrf52840-dk")
def test_shared_counters(board):
    """The chip has four, of which any can drive any pin."""
    refusal, readings = board.finish().splitlines()
    assert "another frequency" in refusal and readings == "13107 [1000, 500, 50, 200]"
    highs = [board.pin(pin).pulses()[-1] for pin in range(13, 18)]
    assert highs == approx([250e-6, 500e-6, 5e-3, 1250e-6, 1e-3], rel=0.01)


@pytest.mark.only("pico")
def test_circuitpython(board):
    board.wait_for("WATCHDOG\n")
    assert board.output.splitlines()[:2] == [
        "microcontroller.ResetReason.POWER_ON",
        "All timers for this pin are in use 50",
    ]
    assert board.pin(6).pulses()[0] == approx(1.5e-3, rel=0.01)
    assert [high > 550e-9 for high in board.pin(2).pulses()[:8]] == [True, False, True] + [False] * 5
