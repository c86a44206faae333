"""What is particular to the nRF52."""

import pytest
from pytest import approx

pytestmark = pytest.mark.only("nrf52840-dk")


def test_each_reset_has_its_cause(board):
    # An erased chip restarts once, to free its NFC pins.
    board.wait_for("soft\n")
    slept_at = board.time
    board.wait_for("deep sleep\n", timeout=3)
    assert board.time - slept_at == approx(2, abs=0.01)
    board.wait_for("watchdog\n")
    board.reset(power=True)
    board.wait_for("power\n")
    board.reset()
    board.wait_for("hard\nsoft\n")
    assert board.output == "soft\ndeep sleep\nfed\nwatchdog\npower\nhard\nsoft\n"


def test_identity_and_entropy(board):
    assert board.finish() == "efcdab8967452301 64000000 True\n0x5a 0xfffffffe\n"


def test_pwm(board, wiring):
    board.finish()
    led, inverted, servo = board.pin(wiring.LED), board.pin(34), board.pin(35)
    assert led.pulses()[3:28] + inverted.pulses(0)[3:28] == approx([250e-6] * 50, abs=1e-6)
    assert led.pulses(0)[3:28] == approx([750e-6] * 25, abs=1e-6)
    assert (led.level, led.edges[-1].time - led.edges[0].time) == (1, approx(0.031, abs=0.002))
    assert servo.pulses()[:2] == approx([1.5e-3] * 2, abs=1e-6) and servo.pulses(0)[-1] == approx(18.5e-3, abs=1e-6)


def test_eight_pins_can_have_handlers(board):
    board.wait_for("ready\n")
    for number in (36, 40, 41):
        board.pin(number).drive(0)
        board.run(0.001)
    assert board.finish() == "ready\nfell\nninth\n"


def test_the_second_uart(board):
    uart = board.uart(1)
    board.wait_for(lambda: uart.output == b"ready\n")
    assert uart.baud_rate == approx(115_200, rel=0.02)
    uart.send("by way of memory\n")
    board.finish()
    assert uart.output == b"ready\nBY WAY OF MEMORY\n" and uart.baud_rate == 0
