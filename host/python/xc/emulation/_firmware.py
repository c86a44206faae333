"""A compiled program, and the xc process that is its host while it runs."""

import os
import shutil
import socket
import subprocess
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path

from xc._errors import CompileError
from xc._transport.compiler import find_binary
from xc.emulation._errors import EmulatorError
from xc.emulation._host import Link

AnyPath = str | os.PathLike[str]


class Firmware:
    """Compiles a program for a board, as `xc build` does with these flags. Any number of `Board`s can then run it."""

    def __init__(
        self, program: AnyPath, target: AnyPath | None = None, *, chip: str | None = None, flags: Sequence[str] = ()
    ) -> None:
        if target is None and chip is None:
            raise TypeError("Firmware needs a target or a chip")
        self.program = os.fspath(program)
        self.target_flags = [f"--{key}={os.fspath(it)}" for key, it in (("target", target), ("chip", chip)) if it]
        folder = tempfile.mkdtemp(prefix="xc-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        self.image = Path(folder) / "image.elf"
        command = [str(find_binary()), "build", *self.target_flags, *flags, "-o", str(self.image), "--", self.program]
        built = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if built.returncode != 0:
            raise CompileError(built.stderr.strip(), [])


class Session:
    def __init__(self, firmware: Firmware, arguments: Sequence[str], folder: AnyPath) -> None:
        ours, theirs = socket.socketpair()
        self.link = Link(ours)
        options = [*firmware.target_flags, f"--socket={theirs.fileno()}", f"--folder={os.fspath(folder)}"]
        with theirs:
            self._process = subprocess.Popen(
                [find_binary(), "session", firmware.image, *options, "--", firmware.program, *arguments],
                stdin=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
            )
        assert self._process.stdin is not None
        self.stdin = self._process.stdin

    def failure(self) -> EmulatorError:
        """Why xc has closed the socket."""
        assert self._process.stderr is not None
        return EmulatorError(self._process.stderr.read().decode(errors="replace").strip().removeprefix("error: "))

    def close(self) -> None:
        with self._process:
            self._process.kill()
        self.link.close()
