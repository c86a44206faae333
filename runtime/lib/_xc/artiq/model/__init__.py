"""The crate as the host's model of it, for a kernel on an emulator. `_xc.artiq.crate` describes these functions."""

from typing import Any

from _xc.artiq.model import link
from _xc.artiq.model.link import answer, answered_data, ask, put_request, resume
from _xc.artiq.model.outputs import forget_outputs, open_outputs, output
from _xc.host.wire import read_size, write_size, write_str
from _xc.intrinsics import Const, never_inline

# `host/python/xc/artiq/_syscalls.py` has the same numbers.
END = 1
DIFFERENCE = 2
INIT = 3
COUNTER = 4
WAIT = 5
OUTPUT_WIDE = 7
INPUT_TIMESTAMP = 8
INPUT_DATA = 9
INPUT_BOTH = 10
RECORD_START = 11
RECORD_STOP = 12
ERASE = 13
RETRIEVE = 14
PLAYBACK = 15
CACHE_GET = 16
CACHE_PUT = 17
LOG = 18
BUS = 19


def begin() -> None:
    open_outputs()
    link.open_link()


def end() -> None:
    ask(END, 0, 0)


def leave() -> None:
    """An RPC sees every event so far."""
    link.leave()
    link.send_batch()


@never_inline
def note_difference() -> None:
    ask(DIFFERENCE, 0, 0)


def ask_with_text(operation: int, text: str) -> int:
    link.leave()
    put_request(operation, 0, 0)
    write_str(text)
    return answer()


def ask_with_words(operation: int, first: int, text: str, words: Any, word: Any) -> int:
    link.leave()
    put_request(operation, first, 0)
    write_str(text)
    write_size(len(words))
    for item in words:
        write_size(word(item))
    return answer()


def init() -> None:
    forget_outputs()
    ask(INIT, 0, 0)


def counter() -> int:
    return ask(COUNTER, 0, 0)


def wait_until(time: int) -> None:
    ask(WAIT, time, 0)


def is_up(destination: int) -> bool:
    return True


def output_wide(target: int, words: Any, word: Any) -> None:
    forget_outputs()
    ask_with_words(OUTPUT_WIDE, target, "", words, word)


def input_timestamp(timeout: int, channel: int) -> int:
    return ask(INPUT_TIMESTAMP, timeout, channel)


def input_data(channel: int) -> int:
    ask(INPUT_DATA, 0, channel)
    return answered_data()


def input_both(timeout: int, channel: int) -> tuple[int, int]:
    return ask(INPUT_BOTH, timeout, channel), answered_data()


def record_start(name: str) -> None:
    forget_outputs()
    ask_with_text(RECORD_START, name)


def record_stop(duration: int, is_distributed: bool) -> None:
    forget_outputs()
    ask(RECORD_STOP, duration, 0)


def erase(name: str) -> None:
    ask_with_text(ERASE, name)


def retrieve(name: str) -> tuple[int, int, bool]:
    return ask_with_text(RETRIEVE, name), answered_data(), False


def playback(start: int, address: int, is_distributed: bool) -> None:
    forget_outputs()
    ask(PLAYBACK, start, address)


def borrow_row(key: str) -> list[int]:
    count = ask_with_text(CACHE_GET, key)
    link.leave()
    words = [read_size() for _ in range(count)]
    resume()
    return words


def put_row(key: str, words: Any, word: Any, is_borrowed: bool) -> None:
    ask_with_words(CACHE_PUT, int(is_borrowed), key, words, word)


def return_row(key: str, words: Any, word: Any) -> None:
    put_row(key, words, word, False)


def rtio_log(name: str, text: str) -> None:
    ask_with_text(LOG, name + "\x1e" + text)


def core_log(text: str) -> None:
    ask_with_text(LOG, text)


def on_bus(syscall: Const, *arguments: int) -> int:
    return ask_with_words(BUS, 0, syscall, arguments, int)
