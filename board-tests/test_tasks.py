"""Tasks and deferred callbacks, with a UART and a button."""

import pytest

pytestmark = pytest.mark.only("pico", "bluepill")


def test_streams(board, wiring):
    uart = board.uart(wiring.UART_ID)
    board.wait_for(lambda: uart.output == b"ready\n")
    uart.send("a line that takes a while\nabc")
    assert board.finish() == "True\n"
    assert uart.output == b"ready\nA LINE THAT TAKES A WHILE\nabc"


def test_debounced(board, wiring):
    button = board.pin(wiring.INPUT)
    button.drive(0)
    board.wait_for("ready\n")
    for level in (1, 0):
        for bounce in (level, 1 - level, level):
            button.drive(bounce)
            board.run(0.001)
        board.run(0.02)
    assert board.finish() == "ready\n['level 1', 'level 0']\n"


def test_deferred_callbacks_outlive_the_main_file(start, wiring):
    program = f"""
from machine import Pin, Timer
led, lines = Pin({wiring.LED!r}, Pin.OUT), []
def blink(timer):
    lines.append(str(len(lines)))
    led.value(len(lines) % 2)
Timer(period=10, callback=blink)
"""
    board = start(program, probe=False)
    led = board.pin(wiring.LED)
    board.run(0.1)
    assert len(led.pulses(1)) >= 4
