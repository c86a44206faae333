"""The socket to xc, which takes this package for a debug probe. See `host/device/src/bench`."""

import json
import socket
import struct

from xc.emulation._description import Description, Message
from xc.emulation._errors import EmulatorError
from xc.emulation._machine import Machine

_STDERR = 2


class Link:
    def __init__(self, connection: socket.socket) -> None:
        self._socket, self._questions = connection, connection.makefile("rb")

    def question(self) -> Message:
        try:
            line = self._questions.readline()
        except ConnectionError:
            line = b""
        if not line:
            raise EOFError
        question: Message = json.loads(line)
        return question

    def answer(self, **answer: object) -> None:
        try:
            self._socket.sendall(json.dumps(answer).encode() + b"\n")
        except ConnectionError:
            raise EOFError from None

    def description(self) -> Description:
        """xc waits for the answer to this question until the program has been through its start-up."""
        return Description.of(self.question())

    def close(self) -> None:
        self._questions.close()
        self._socket.close()


class Host:
    """Gives xc its turns at the stopped machine. With no xc, it reads the output as any reader of RTT would."""

    def __init__(self, machine: Machine, link: Link | None) -> None:
        self._machine, self._link = machine, link
        self.output, self.errors = bytearray(), bytearray()
        self.status: int | None = None
        self.has_started = False
        # What xc has put in the mailbox, which a reset clears.
        self._greeting = b""
        self._is_in_main = False
        machine.reset_listeners.append(self._on_reset)

    def hear(self, event: Message) -> None:
        match event["event"]:
            case "main":
                self._greet()
            case "bad access" | "locked up" if self._link is not None and self.has_started:
                self._serve(**event)
            case "bad access" | "locked up":
                cause = f"cannot access address {event['address']:#010x}" if "address" in event else "it locked up"
                place = self._machine.ask("registers")["pc"]
                raise EmulatorError(f"CPU fault at {place:#010x}: {cause}")
            case "boot loader" if self._link is not None:
                raise EmulatorError("the chip has gone to its boot loader")
            case "channel":
                self.take_turn()

    def take_turn(self) -> None:
        if not self._is_in_main:
            return
        if self._link is None:
            # A board that is plugged in sends its output by USB.
            if not self._machine.is_plugged_in:
                self._read_ring()
        else:
            is_asking = any(self._machine.memory(self._machine.description.request, 4))
            self._serve(event="request" if is_asking else "running")

    def _greet(self) -> None:
        description = self._machine.description
        was_started, self.has_started, self._is_in_main = self.has_started, True, True
        if self._link is not None and was_started:
            self._machine.write(description.patience, self._greeting)
        elif self._link is not None:
            self._machine.ask("watch", request=description.request)
            self._serve()
            self._greeting = self._machine.memory(description.patience, description.request - description.patience)

    def _on_reset(self, cause: str) -> None:
        if cause != "power":
            self.take_turn()
        self._is_in_main = False

    def _serve(self, **answer: object) -> None:
        """Answers the question that xc is waiting on, and then all others until it lets the program run."""
        link, machine = self._link, self._machine
        assert link is not None
        while True:
            link.answer(**answer)
            question, answer = link.question(), {}
            match question["ask"]:
                case "advance":
                    return
                case "read":
                    answer = machine.ask("read", address=question["address"], count=question["count"])
                case "write":
                    machine.write(question["address"], bytes.fromhex(question["data"]))
                case "registers":
                    answer = machine.ask("registers")
                case "show":
                    (self.errors if question["stream"] == _STDERR else self.output).extend(
                        bytes.fromhex(question["data"])
                    )
                case "finish":
                    self.status, self._link = question["status"], None
                    machine.ask("watch", request=0)
                    machine.write(machine.description.patience, bytes(4))
                    return

    def _read_ring(self) -> None:
        machine, ring = self._machine, self._machine.description.ring
        buffer, size, written, read = struct.unpack("<4I", machine.memory(ring - 8, 16))
        if written < read:
            self.output += machine.memory(buffer + read, size - read)
            read = 0
        self.output += machine.memory(buffer + read, written - read)
        machine.write(ring + 4, struct.pack("<I", written))
