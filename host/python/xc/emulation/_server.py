"""The process that `xc run` and `xc test` start for a board on Renode or rp2040js."""

import argparse
import os
import queue
import runpy
import signal
import socket
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from xc._errors import Error
from xc.emulation._board import Board
from xc.emulation._host import Link
from xc.emulation._machine import SECOND

# How often xc gets a turn in real seconds, so that it can end a run that has timed out.
_TURN_INTERVAL = 0.05
_TIDYING_LIMIT = 2
_SLICE = SECOND // 20


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--wiring", type=Path)
    parser.add_argument("--trace")
    parser.add_argument("--serial", action="store_true")
    parser.add_argument("--real-time", action="store_true")
    parser.add_argument("socket", type=int)
    options = parser.parse_args()
    # The working folder has the device's modules, which must not replace the standard library's.
    sys.path.remove("")
    # Ctrl-C ends xc, and that ends this.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, _end_soon)
    signal.signal(signal.SIGALRM, lambda *_: sys.exit())
    link = Link(socket.socket(fileno=options.socket))
    try:
        try:
            while True:
                _serve_run(link, options)
        except EOFError:
            pass
        except Exception as error:
            link.answer(error=_explained(error))
    except EOFError:
        pass


def _end_soon(*_: object) -> None:
    """xc has closed the socket, which ends a run tidily. This is for one that is stuck in its emulator or its wiring."""
    signal.alarm(_TIDYING_LIMIT)


def _serve_run(link: Link, options: argparse.Namespace) -> None:
    with Board._served(link.description(), link) as board:
        board._is_running = True
        if options.trace:
            board.trace(options.trace)
        if options.wiring:
            _wiring_function(options.wiring)(board)
        pass_input = _join_terminal(board) if options.serial else lambda: None
        board._boot()
        _run(board, options.real_time, pass_input)
    # xc has asked to finish, and hears of any failure to close.
    link.answer()


def _run(board: Board, is_in_real_time: bool, pass_input: Callable[[], None]) -> None:
    start = last_turn = time.monotonic()
    while board.status is None:
        board._step((board._machine.now // _SLICE + 1) * _SLICE)
        now = time.monotonic()
        if is_in_real_time:
            # Time that was lost while the emulator was slow is not made up.
            start = max(start, now - board.time - _TURN_INTERVAL)
            if (lead := board.time - (now - start)) > 0.005:
                time.sleep(lead)
        if now - last_turn >= _TURN_INTERVAL and board.status is None:
            last_turn = now
            board._host.take_turn()
            pass_input()


def _wiring_function(path: Path) -> Callable[[Board], object]:
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    function: Callable[[Board], object] | None = runpy.run_path(str(path), run_name="wiring").get("wire")
    if function is None or not callable(function):
        raise Error(f"{path} has no function `wire(board)`")
    return function


def _join_terminal(board: Board) -> Callable[[], None]:
    """Shows what any UART sends. Gives the function that passes stdin to the first that the program has set up."""
    typed: queue.Queue[bytes] = queue.Queue(maxsize=1)

    def read() -> None:
        while data := os.read(0, 4096):
            typed.put(data)

    def show(byte: int) -> None:
        try:
            os.write(1, bytes([byte]))
        except BrokenPipeError:
            raise Error("cannot write the program's output: its reader has gone") from None

    def pass_input() -> None:
        uart = None if typed.empty() else next((it for it in board._uarts.values() if it.baud_rate), None)
        if uart is not None and not uart._unsent:
            uart.send(typed.get())

    for each in board._uarts.values():
        each.on_output(show)
    threading.Thread(target=read, daemon=True).start()
    return pass_input


def _explained(error: Exception) -> str:
    """With the lines of the wiring file that led to it, if any did."""
    package, library = str(Path(__file__).parents[1]), ("<frozen", str(Path(os.__file__).parent))
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [it for it in frames if "site-packages" in it.filename or not it.filename.startswith(library)]
    theirs = [it for it in theirs if not it.filename.startswith(package)]
    if isinstance(error, OSError) and not theirs and error.filename:
        return f"cannot write {error.filename}: {error.strerror}"
    if isinstance(error, Error) and not theirs:
        return str(error)
    lines = [*traceback.format_list(theirs), *traceback.format_exception_only(error)]
    return "the wiring failed\n" + "Traceback (most recent call last):\n" * bool(theirs) + "".join(lines).rstrip()
