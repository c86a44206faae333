"""One kernel, from its loading to its end."""

import struct
from collections.abc import Callable, Iterator
from typing import Any

from xc.artiq.kasli.stand_in import _connection as messages
from xc.artiq.kasli.stand_in._abi import Abi, Panic
from xc.artiq.kasli.stand_in._c_library import Exports, c_library
from xc.artiq.kasli.stand_in._calls import call
from xc.artiq.kasli.stand_in._connection import Connection
from xc.artiq.kasli.stand_in._exceptions import HOSTS_TEXT, RECORD, Exceptions, Raised, Uncaught
from xc.artiq.kasli.stand_in._hardware import Hardware, Lasting
from xc.artiq.kasli.stand_in._loader import Library
from xc.artiq.kasli.stand_in._processor import FIRMWARE_DATA, NOW, Processor
from xc.artiq.kasli.stand_in._rpc import Reception, Request, parse_tags, receive

_ERROR_BITS = {"collision": 1, "busy error": 2, "sequence error": 4}
_SCRATCH = FIRMWARE_DATA - 16


class Kernel:
    def __init__(self, file: bytes, abi: Abi, lasting: Lasting, host: Connection) -> None:
        self._lasting, self._host = lasting, host
        self._processor = processor = Processor(abi, lasting.cursor, self._look_up)
        self._exceptions = Exceptions(processor)
        self._hardware = Hardware(lasting, processor, self._exceptions, self._set_recording)
        self._awaits_reply = False
        self._reception: Reception | None = None
        self._addresses = self._added(c_library(processor) | self._hardware.exports() | self._exports())
        self._addresses |= {"now": NOW, "__artiq_personality": self._exceptions.personality}
        self._recorders = self._added(self._hardware.recorders())
        self._library = Library(file, processor, self._addresses.get)

    def _exports(self) -> Exports:
        exceptions, names = self._exceptions, self._processor.abi.exceptions

        def raise_numbered(number: int) -> None:
            raise exceptions.new(names[number], names[number])

        return {
            "rpc_send": ("uuu:", lambda *given: self._send(False, *given)),
            "rpc_send_async": ("uuu:", lambda *given: self._send(True, *given)),
            "rpc_recv": ("u:u", self._receive),
            "__artiq_raise": ("u:", exceptions.raise_at),
            "__artiq_resume": (":", exceptions.resume),
            "_Unwind_Resume": (":", exceptions.resume),
            "__artiq_end_catch": (":", exceptions.end_catch),
            "test_exception_id_sync": ("u:", raise_numbered),
        }

    def _added(self, exports: Exports) -> dict[str, int]:
        def add(name: str, signature: str, function: Callable[..., Any]) -> int:
            def enter() -> None:
                self._hardware.keep_time()
                self._lasting.calls[name] += 1
                try:
                    call(self._processor, signature, function)
                except Raised:
                    self._exceptions.unwind()

            return self._processor.add_function(enter)

        return {name: add(name, *export) for name, export in exports.items()}

    def _look_up(self) -> None:
        self._hardware.keep_time()
        self._host.require_host()

    def _set_recording(self, is_recording: bool) -> None:
        for name, recorder in self._recorders.items():
            self._library.rebind(name, recorder if is_recording else self._addresses[name])

    def _required(self, name: str) -> int:
        address = self._library.lookup(name)
        if address is None:
            raise Panic(f"the kernel has no symbol {name}")
        return address

    def run(self) -> None:
        processor, rtio = self._processor, self._lasting.rtio
        start, end, main, guard = map(self._required, ("__bss_start", "_end", "__modinit__", "_sstack_guard"))
        if end < start or guard % 4096:
            raise Panic("the kernel's bss or its guard page is malformed")
        processor.write(start, bytes(end - start))
        processor.guard, earlier_problems = guard, len(rtio.problems)
        try:
            processor.call(main)
            self._hardware.keep_time()
            self._write_attributes_back()
            kind, body = messages.FINISHED, b""
        except Uncaught:
            kind = messages.EXCEPTION
            body = self._exceptions.report(lambda channel: f"0x{channel:04x}:{rtio.names.get(channel, 'unknown')}")
        finally:
            self._hardware.end_kernel()
        self._lasting.borrowed.clear()
        errors = sum({_ERROR_BITS.get(problem.kind, 0) for problem in rtio.problems[earlier_problems:]})
        self._host.send(kind, body + bytes([errors]))

    def _write_attributes_back(self) -> None:
        processor, types = self._processor, self._library.lookup("typeinfo")

        def pointers(address: int) -> Iterator[int]:
            while pointer := processor.word(address):
                yield pointer
                address += 4

        for description in pointers(types) if types else ():
            attributes, objects = processor.words(description, 2)
            for subject in pointers(objects):
                for attribute in pointers(attributes):
                    if processor.slice_at(attribute + 4):
                        value = subject + processor.word(attribute)
                        processor.put_words(_SCRATCH, _SCRATCH + 12, attribute + 12, value, subject)
                        self._send(True, 0, attribute + 4, _SCRATCH)

    def _send(self, is_async: bool, service: int, tags: int, arguments: int) -> None:
        processor = self._processor
        if self._awaits_reply or self._reception:
            raise Panic("an RPC was made before the last one's result was taken")
        request = Request(processor, service, processor.slice_at(tags), lambda it: processor.word(arguments + 4 * it))
        self._host.send(messages.RPC_REQUEST, bytes([is_async]) + request.data)
        self._awaits_reply = not is_async

    def _receive(self, room: int) -> int:
        try:
            if self._reception:
                return self._reception.send(room)
            self._reception = self._await_reply(room)
            return next(self._reception)
        except StopIteration:
            self._reception = None
            return 0

    def _await_reply(self, room: int) -> Reception:
        if not self._awaits_reply:
            raise Panic("a result was asked for with no RPC under way")
        self._awaits_reply, kind = False, self._host.read_kind()
        if kind == messages.RPC_EXCEPTION:
            number, message, *parameters, file, line, column, function = struct.unpack("<II3q4I", self._host.read(48))
            texts = function, HOSTS_TEXT, message, HOSTS_TEXT
            raise self._exceptions.from_record(RECORD.pack(number, file, HOSTS_TEXT, line, column, *texts, *parameters))
        if kind != messages.RPC_REPLY:
            raise ConnectionAbortedError(f"the host answered an RPC with message {kind}")
        return receive(self._processor, self._host.read, next(parse_tags(self._host.read_bytes())), room)
