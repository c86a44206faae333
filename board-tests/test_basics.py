"""Start-up, printing, pins, sleeps and timers."""

import itertools

import pytest
from pytest import approx


def gaps(pin):
    return [later.time - earlier.time for earlier, later in itertools.pairwise(pin.edges)]


def test_boot(board):
    assert board.finish() == "boot 285 {'a': 1} 13\n"


def test_long_print(start):
    """More than any board's ring holds, slowly enough for a reader of RTT that knows nothing of xc's mailbox."""
    program = "import utime\nfor n in range(170):\n    print('line', n, 'x' * 90)\n    utime.sleep_ms(1)\n"
    board = start(program, probe=False)
    board.wait_for(f"line 169 {'x' * 90}\n")
    assert board.output == "".join(f"line {n} {'x' * 90}\n" for n in range(170))


def test_blink(board, wiring):
    led = board.pin(wiring.LED)
    board.wait_for(lambda: len(led.edges) == 4)
    assert gaps(led) == approx([0.1] * 3, rel=0.002)


def test_short_sleep(board, wiring):
    board.finish()
    pulses = board.pin(wiring.LED).pulses()
    assert len(pulses) == 8 and 10e-6 <= min(pulses) and max(pulses) <= 12e-6, pulses


def test_masked_sleep(board, wiring):
    milliseconds = min(2 * 2**24 * 1000 // int(board.finish()) + 10, 750)
    assert board.pin(wiring.LED).pulses() == approx([milliseconds / 1000], rel=0.002)


def test_timer(board, wiring):
    led = board.pin(wiring.LED)
    board.wait_for(lambda: len(led.edges) == 4)
    assert gaps(led) == approx([0.12] * 3, rel=0.002)


def test_fast_timer(board):
    """The shortest period that Timer accepts must leave the program some time."""
    assert board.finish(timeout=0.1) == "done\n"


@pytest.mark.needs("INPUT")
def test_pin_irq(board, wiring):
    board.pin(wiring.INPUT).drive(0)
    board.wait_for("ready\n")
    for level in (1, 0, 1, 0):
        board.pin(wiring.INPUT).drive(level)
        board.run(0.005)
    assert board.output == "ready\nrise 1 1\nrise 2 1\n"
