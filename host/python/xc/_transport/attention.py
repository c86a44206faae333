"""When the script needs a running kernel to stop and talk: after Ctrl-C, or a change by a thread or a signal handler."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

from xc._transport.link import Link

_SECONDS_BETWEEN_LOOKS = 0.05
# Looking through large data takes at most this part of the time.
_SHARE_OF_TIME = 0.02
_SECONDS_BEFORE_NOTE = 2
_NOTE = "xc: the kernel has not yet looked up. Another Ctrl-C stops it, with no cleanup and without its latest changes"


class Attention:
    """For one call. It holds the first Ctrl-C until the kernel can take it as an exception."""

    def __init__(self, link: Link, has_changed: Callable[[], bool] | None) -> None:
        self._link, self._has_changed = link, has_changed
        self._outer: Any = None
        self._is_in_rpc = self._is_pending = self._has_asked = self._is_flag_stray = False
        self._presses = 0
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        self._note_at = float("inf")
        # A thread that sets a flag changes nothing, unless the script has heard that the kernel cleared it.
        self._owes_exchange = not link.is_real_time

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            outer = signal.getsignal(signal.SIGINT)
            if outer is signal.default_int_handler or isinstance(outer, Attention):
                self._outer = signal.signal(signal.SIGINT, self)
        self._link.meanwhile = self._look
        return self

    def __exit__(self, *exception: object) -> None:
        self._link.meanwhile = None
        if self._outer is not None and (newer := signal.signal(signal.SIGINT, self._outer)) is not self:
            signal.signal(signal.SIGINT, newer)

    def __call__(self, number: int, frame: object) -> None:
        if not self._link.meanwhile:
            raise KeyboardInterrupt
        self._presses += 1
        if self._is_in_rpc or self.is_abandoned:
            self._is_in_rpc = False
            raise KeyboardInterrupt
        self._is_pending, self._note_at = True, time.monotonic() + _SECONDS_BEFORE_NOTE
        self._link.ask_for_attention(interrupts=True)

    @property
    def is_abandoned(self) -> bool:
        return self._presses > 1

    def call(self, function: Callable[..., Any], arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
        """An RPC, which Ctrl-C interrupts as it would any code of the script's."""
        self._is_in_rpc = True
        try:
            if self.take_interrupt():
                self._is_flag_stray = True
                raise KeyboardInterrupt
            return function(*arguments, **keywords)
        finally:
            self._is_in_rpc = False

    def take_interrupt(self) -> bool:
        if not self._is_pending:
            return False
        self._is_pending, self._note_at = False, float("inf")
        return True

    def take_stray_flag(self) -> bool:
        """Whether an RPC has raised the Ctrl-C that a flag was to bring, so that the kernel must ignore the flag."""
        is_stray, self._is_flag_stray = self._is_flag_stray, False
        return is_stray

    def note_exchange(self) -> None:
        self._has_asked = False

    def _look(self) -> float:
        """Gives the seconds until the next."""
        now = time.monotonic()
        if now < self._next_look:
            return self._next_look - now
        if now >= self._note_at:
            self._note_at = float("inf")
            print(_NOTE, file=sys.stderr)
        if self._has_changed and not self._has_asked:
            if (self._owes_exchange and threading.active_count() > 1) or self._has_changed():
                self._has_asked, self._owes_exchange = True, False
                self._link.ask_for_attention()
        pause = max(_SECONDS_BETWEEN_LOOKS, (time.monotonic() - now) / _SHARE_OF_TIME)
        self._next_look = now + pause
        return pause
