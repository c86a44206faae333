"""`xc.emulation` itself, once for each emulator and for each kind of port where that matters."""

import itertools

import pytest
from pytest import approx

from xc.emulation import EmulatorError, I2CMemory, ProgramError, Registers, SPIDevice, Timeout

both = pytest.mark.only("pico", "blackpill")
each_port = pytest.mark.only("pico", "blackpill", "bluepill", "nrf52840-dk")


@each_port
def test_levels(board, wiring):
    pin = board.pin(wiring.INPUT)

    def reading(command=""):
        count = len(board.output)
        board.type(command + "\n")
        board.wait_for(lambda: len(board.output) > count)
        assert pin.level == int(board.output[-1])
        return pin.level

    assert (reading(), reading("down")) == (1, 0)
    pin.pull(1)
    assert reading() == 1
    pin.drive(0)
    assert (reading(), reading("1")) == (0, 0)
    pin.drive(None)
    assert (reading(), reading("0"), reading("1")) == (1, 0, 1)


@each_port
def test_jumper(board, wiring):
    board.pin(wiring.LED).connect(board.pin(wiring.INPUT))
    assert board.finish() == "101"


@both
def test_answer(board, wiring):
    """A device answers an edge at the emulated time that it chooses."""
    trigger, echo = board.pin(wiring.LED), board.pin(wiring.INPUT)
    trigger.on_change(lambda _: board.after(150e-6, lambda: echo.drive(1)))
    trigger.on_change(lambda _: board.after(730e-6, lambda: echo.drive(0)))
    assert int(board.finish()) == approx(580, abs=10)
    assert echo.edges[0].time - trigger.edges[0].time == approx(150e-6, abs=1e-6)
    assert echo.pulses() == approx([580e-6], abs=1e-6)


@both
def test_soft_i2c(board, wiring):
    memory = board.i2c(scl=wiring.LED, sda=wiring.INPUT).attach(0x50, I2CMemory(1024, address_size=2))
    memory.data[0x1FF] = 7
    assert board.finish() == "a5ff\nabsent\n"
    assert (memory.data[0x1FF:0x203], memory.pointer) == (b"\x00\xa5\xff\x00", 0x202)


class ShiftRegister(SPIDevice):
    byte = 0xC5

    def read(self):
        return self.byte

    def write(self, byte):
        self.byte = byte


@pytest.mark.only("pico")
@pytest.mark.parametrize("mode", range(4))
def test_soft_spi(board, wiring, mode):
    bus = board.spi(sck=wiring.LED, mosi=wiring.OUTPUT, miso=wiring.INPUT, mode=mode)
    device = bus.attach(ShiftRegister(), select=wiring.SELECT)
    board.type(f"{mode}\n")
    assert (board.finish(), device.byte) == ("c58142\n", 0x17)


@pytest.mark.only("blackpill")
def test_slow_bytes(board, wiring):
    """Bytes arrive at the baud rate."""
    uart = board.uart(wiring.UART_ID)
    board.wait_for("ready\n")
    uart.send(b"\x00\xff\n")
    board.wait_for(lambda: len(uart.output) == 3)
    assert uart.output == b"\x00\xff\n"
    assert [b - a for a, b in itertools.pairwise(uart.times)] == approx([10 / 2400] * 2, abs=4e-4)


@pytest.mark.only("pico", "blackpill", "nrf52840-dk")
def test_resets(board, wiring):
    """xc stays the program's host through each kind."""
    for count, cause in enumerate(["software", "pin", "power"], 1):
        board.wait_for(lambda: board.output.count("up") == count)
        board.type("reset\n") if cause == "software" else board.reset(power=cause == "power")
    board.wait_for(lambda: board.output.count("up") == 4)
    with pytest.raises(Timeout, match="did not print 'down' in 0.01 s"):
        board.wait_for("down", timeout=0.01)
    board.type("\n")
    with pytest.raises(ProgramError, match=r'in resets\n    raise KeyError\("last"\)\nKeyError: .last.'):
        board.finish()
    assert (board.output, board.status) == ("up\ngoing\nup\nup\nup\n", 1)
    # A Pico resets itself by its watchdog. A blank nRF52 also restarts once in start-up.
    assert board.resets[-3:] == ["watchdog" if wiring.name == "pico" else "software", "pin", "power"]


@both
def test_bad_access(board):
    with pytest.raises(ProgramError, match=r"0x3000_0000\]\)\nCPU fault: cannot access address 0x30000000"):
        board.finish()
    assert board.status == 139


@both
def test_own_peripheral(board):
    class Doubler(Registers):
        def read(self, offset):
            return 2 * self.values[offset - 4]

    board.map_registers(0x5006_0000, 8, Doubler())
    assert board.finish() == "42\n"
    board.write_register(0x5006_0000, 4)
    assert board.read_register(0x5006_0004) == 8


@pytest.mark.only("pico")
@pytest.mark.runs("jumper")
@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda board: board.pin("led"), "pico has no pin 'led'; did you mean 'LED'"),
        (lambda board: board.pin(30), "pico has no pin 30"),
        (lambda board: board.pin(2).drive(2), "a level is 0, 1 or None"),
        (lambda board: board.pin(2).set_voltage(1), "cannot measure GP2"),
        (lambda board: board.pin(26).set_voltage(5), "from 0 to 3.3 volts"),
        (lambda board: board.uart(2), "has no UART 2; it has 0, 1"),
        (lambda board: board.i2c(scl=1), "both scl and sda"),
        (lambda board: board.i2c(0).attach(0xA0, I2CMemory()), "7 bits"),
        (lambda board: board.i2c(0).attach(0x50, I2CMemory), "an instance of a subclass of I2CDevice"),
        (lambda board: board.run(-1), "a time is from 0"),
        (lambda board: board.flash.read(2 << 20, 1), "not all in the 2097152 bytes"),
        (lambda board: (board.after(0, board.finish), board.finish()), "running already"),
        (lambda board: (board.close(), board.finish()), "the board is closed"),
    ],
)
def test_a_mistake_is_named(board, mistake, words):
    with pytest.raises((ValueError, TypeError, EmulatorError), match=words):
        mistake(board)
