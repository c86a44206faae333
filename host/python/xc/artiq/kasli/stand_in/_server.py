"""The session protocol, on a port of this machine's loopback address."""

import contextlib
import socket
import threading
from collections.abc import Mapping
from typing import Any, Self

from xc.artiq._crate import Crate
from xc.artiq._rtio import Rtio
from xc.artiq._syscalls import TimeIsUp
from xc.artiq.kasli.stand_in import _connection as messages
from xc.artiq.kasli.stand_in._abi import Abi
from xc.artiq.kasli.stand_in._connection import Connection, with_length
from xc.artiq.kasli.stand_in._hardware import Lasting
from xc.artiq.kasli.stand_in._kernel import Kernel
from xc.artiq.kasli.stand_in._loader import Refusal


class StandIn:
    """It serves from a thread until it is closed. `version` is what it reports, and its first number chooses the ABI."""

    host = "127.0.0.1"

    def __init__(
        self,
        database: Mapping[str, Any],
        version: str,
        target: str = "rv32g",
        *,
        ref_period: float = 1e-9,
        ref_multiplier: int = 8,
        instruction_time: float = 8e-9,
        sed_spread_enable: bool = False,
        port: int = 0,
    ) -> None:
        self.version, self._abi = (
            version,
            Abi(int(version.partition(".")[0]), {"rv32g": True, "rv32ima": False}[target]),
        )
        self.rtio = Rtio(ref_multiplier, sed_spread_enable)
        self.rtio.tracks_slack = True
        self.crate = Crate(database, self.rtio, ref_period, ref_multiplier)
        buses: dict[tuple[str, int], Any] = {("i2c", number): bus for number, bus in self.crate.i2c_buses.items()}
        self.lasting = Lasting(self.rtio, round(instruction_time / ref_period, 9), buses)
        self.loads = 0
        # Why it closed connections. A Kasli would only log that.
        self.failures: list[BaseException] = []
        self._finished_cleanly = True
        self._connection: Connection | None = None
        self._listener = socket.create_server((self.host, port))
        self.port: int = self._listener.getsockname()[1]
        self._thread = threading.Thread(target=self._accept, daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._listener.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._listener.close()

    def cut_connection(self) -> None:
        if self._connection:
            self._connection.cut()

    def _accept(self) -> None:
        """A new connection ends the last one, and its kernel."""
        session = None
        while True:
            accepted = None
            with contextlib.suppress(OSError):
                accepted, _ = self._listener.accept()
            self.cut_connection()
            if session:
                session.join()
            if not accepted:
                return
            self._connection = Connection(accepted)
            session = threading.Thread(target=self._serve, args=[self._connection], daemon=True)
            session.start()

    def _serve(self, host: Connection) -> None:
        with contextlib.closing(host):
            try:
                host.greet()
                self._answer(host)
            except (ConnectionResetError, BrokenPipeError):
                pass
            except (Exception, TimeIsUp) as error:
                self._finished_cleanly = False
                self.failures.append(error)

    def _answer(self, host: Connection) -> None:
        kernel = None
        while True:
            kind = host.read_kind()
            if kind == messages.SYSTEM_INFO:
                identity = with_length(f"{self.version};stand-in".encode())
                host.send(messages.INFO, b"AROR" + identity + bytes([self._finished_cleanly]))
                self._finished_cleanly = True
            elif kind == messages.LOAD:
                kernel = self._load(host)
            elif kind == messages.RUN and kernel:
                running, kernel = kernel, None
                running.run()
            elif kind == messages.RUN:
                host.send(messages.STARTUP_FAILED)
            elif kind == messages.UPLOAD_SUBKERNEL:
                host.read(5)
                host.read_bytes()
                host.send(messages.LOAD_FAILED, with_length(b"No DRTIO on this system, subkernels are not supported"))
            else:
                raise ConnectionAbortedError(f"the host sent message {kind} unasked")

    def _load(self, host: Connection) -> Kernel | None:
        file = host.read_bytes()
        self.loads += 1
        try:
            kernel = Kernel(file, self._abi, self.lasting, host)
        except Refusal as refusal:
            host.send(messages.LOAD_FAILED, with_length(f"cannot load kernel: {refusal}".encode()))
            return None
        host.send(messages.LOADED)
        return kernel
