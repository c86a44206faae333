"""An emulator's process, in which an *agent* from `renode/` or `rp2040js/` obeys this package.

Commands and replies are lines of JSON, on two pipes. Each command gets one reply. That of `resume` is the next *event*,
at which the machine stands still until it is resumed with that event's answer. Every reply has the emulated time in
nanoseconds, and a log of the changes of pins and the serial bytes since the last.
"""

import ctypes
import json
import os
import select
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from xc.emulation._description import Message
from xc.emulation._errors import EmulatorError

# An agent that works gives a sign of life twenty times a second. This is for Renode's start on a busy host.
_SILENCE_LIMIT = 120
_PR_SET_PDEATHSIG = 1


class Agent:
    def __init__(
        self,
        name: str,
        command: Callable[[int, int], list[str]],
        files: Mapping[str, str] = {},
        variables: Mapping[str, str] = {},
    ) -> None:
        """`command` gets the numbers of the two pipes. It runs in a folder of its own, which has the files."""
        self._name = name
        self._folder = tempfile.TemporaryDirectory(prefix="xc-", ignore_cleanup_errors=True)
        self.folder = Path(self._folder.name)
        for file, text in files.items():
            (self.folder / file).write_text(text)
        (their_commands, commands), (replies, their_replies) = os.pipe(), os.pipe()
        self._commands, self._replies = open(commands, "wb"), open(replies, "rb")
        self._messages = tempfile.TemporaryFile()
        self.is_idle = True
        try:
            self._process = subprocess.Popen(
                command(their_commands, their_replies),
                cwd=self.folder,
                env={**os.environ, "TMPDIR": str(self.folder), **variables},
                stdin=subprocess.DEVNULL,
                stdout=self._messages,
                stderr=self._messages,
                pass_fds=(their_commands, their_replies),
                process_group=0,
                preexec_fn=_ending_with_parent(),
            )
        except OSError as error:
            raise EmulatorError(f"cannot start {name}: {error}") from None
        finally:
            os.close(their_commands)
            os.close(their_replies)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, do: str, **details: object) -> Message:
        if not self.is_idle:
            raise EmulatorError(f"{self._name} has failed or was interrupted, so this board cannot go on")
        self.is_idle = False
        try:
            self._commands.write(json.dumps({"do": do, **details}).encode() + b"\n")
            self._commands.flush()
        except BrokenPipeError:
            raise self._failure("has ended") from None
        watcher = select.poll()
        watcher.register(self._replies, select.POLLIN)
        if not watcher.poll(_SILENCE_LIMIT * 1000):
            raise self._failure("has stopped answering")
        line = self._replies.readline()
        if not line.endswith(b"\n"):
            raise self._failure("has ended")
        self.is_idle = True
        reply: Message = json.loads(line)
        if "error" in reply:
            raise EmulatorError(f"{self._name} refused: {reply['error']}")
        return reply

    def end(self) -> None:
        if self._process.returncode is None:
            # Its launcher may be a script that has started the emulator in turn.
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
        self._commands.raw.close()
        self._replies.close()
        self._messages.close()
        self._folder.cleanup()

    def _failure(self, what: str) -> EmulatorError:
        self._messages.seek(0)
        last_words = self._messages.read().decode(errors="replace").strip().splitlines()[:20]
        return EmulatorError("\n".join([f"{self._name} {what}", *last_words]))


def _ending_with_parent() -> Callable[[], object] | None:
    """The kernel does it, so it works however this process ends. Elsewhere an agent ends with its pipes."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
