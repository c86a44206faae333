"""`UART`. An interrupt puts what arrives in a ring, so that nothing is lost while the program is busy."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.intrinsics import (
    ABSENT,
    Const,
    address_of,
    i32,
    inline,
    memory_length,
    memory_new,
    u8,
    volatile_get,
    volatile_set,
)

from machine import _common as common
from machine._callbacks import callback_of
from machine._common import NO_PARITY, OUT, TIMED_OUT, mask_interrupts, require, restore_interrupts
from machine._deferred import enlist_server, is_waiting, safe_point
from machine._drivers import driver, gpio, needed, optional
from machine._interrupts import attach, current_number
from machine._octets import readable, writable
from machine._pin_names import NO_PIN
from machine._timer import Timer
from machine._waiting import deadline_after, has_passed, let_emulator_skip, pause_us
from machine._wiring import chosen_pin, has_id, release, release_unless, setting, usual_id, usual_pin

# With its start, parity and stop bits, and one to spare.
LONGEST_CHARACTER = 13
LARGEST_FIFO = 128


@inline
def uart() -> Any:
    return driver("uart", "UART")


class UART:
    _id: i32
    _written: i32
    _taken: i32
    _baudrate: i32
    _bits: i32
    _parity: i32
    _stop: i32
    _tx: i32
    _rx: i32
    _rts: i32
    _cts: i32
    _trigger: i32

    INV_TX = 1
    INV_RX = 2
    CTS = 1
    RTS = 2
    IRQ_RX = 1
    IRQ_RXIDLE = 2

    def __init__(self, id: Const = None, *framing: Any, tx: Const = None, rx: Const = None, **settings: Any) -> None:
        number = usual_id(uart(), common.TX, "TX") if id is None else id
        require(has_id(uart(), number), "the chip has no such UART")
        self._set_defaults(
            number,
            chosen_pin(uart(), number, common.TX, "TX", tx, usual_pin(uart(), number, common.TX, "TX")),
            chosen_pin(uart(), number, common.RX, "RX", rx, usual_pin(uart(), number, common.RX, "RX")),
        )
        require(self._tx != NO_PIN or self._rx != NO_PIN, "the board has no usual pins for this UART, so name them")
        UART.init(self, *framing, **settings)

    def _set_defaults(self, id: int, tx: int, rx: int) -> None:
        self._id, self._tx, self._rx = id, tx, rx
        self._rts = self._cts = NO_PIN
        self._baudrate, self._bits, self._parity, self._stop = 115_200, 8, NO_PARITY, 1
        self._timeout = self._timeout_char = 0
        self._flow = self._invert = self._handler = self._idle_timer = None
        self._ring = memory_new(0)
        self._written = self._taken = self._trigger = 0
        self._is_running = False

    def init(
        self,
        baudrate: Any = None,
        bits: Any = None,
        parity: Any = ABSENT,
        stop: Any = None,
        *,
        tx: Const = None,
        rx: Const = None,
        rts: Const = None,
        cts: Const = None,
        txbuf: Any = None,
        rxbuf: Any = None,
        timeout: Any = None,
        timeout_char: Any = None,
        invert: Const = None,
        flow: Const = None,
    ) -> None:
        """What is left out stays as it was. There is no use for `txbuf`, since `write` waits."""
        rate, length = to_index(setting(baudrate, self._baudrate)), setting(bits, self._bits)
        remainder = self._parity if parity is ABSENT or parity == -1 else NO_PARITY if parity is None else parity & 1
        stops, room = setting(stop, self._stop), setting(rxbuf, max(memory_length(self._ring) - 1, 0) or 256)
        require(0 < rate <= 0x7FFF_FFFF, "the baud rate is positive")
        require(5 <= length <= 8, "a character has 5 to 8 bits")
        require(1 <= stops <= 2, "there are 1 or 2 stop bits")
        require(0 < room < 65536, "rxbuf is from 1 to 65535")
        sending = chosen_pin(uart(), self._id, common.TX, "TX", tx, self._tx)
        receiving = chosen_pin(uart(), self._id, common.RX, "RX", rx, self._rx)
        self._rts = chosen_pin(uart(), self._id, common.RTS, "RTS", rts, self._rts)
        self._cts = chosen_pin(uart(), self._id, common.CTS, "CTS", cts, self._cts)
        # These stay None otherwise, so that only a program that asks for them needs the port to have them.
        if flow is not None and (flow != 0 or self._flow is not None):
            require(0 <= flow <= 3, "flow is UART.RTS, UART.CTS or both")
            self._flow = flow
        if invert is not None and (invert != 0 or self._invert is not None):
            require(0 <= invert <= 3, "invert is UART.INV_TX, UART.INV_RX or both")
            self._invert = invert
        self._timeout, self._timeout_char = setting(timeout, self._timeout), setting(timeout_char, self._timeout_char)
        self._resize(room)
        if self._is_running:
            # A restart could lose a character, and drivers change the time-out in the middle of a reply.
            is_same = (rate, length, remainder, stops) == (self._baudrate, self._bits, self._parity, self._stop)
            if (
                is_same
                and flow is None
                and invert is None
                and rts is None
                and cts is None
                and tx is None
                and rx is None
            ):
                return
            self._await_sent()
            release_unless(self._tx, sending, receiving)
            release_unless(self._rx, sending, receiving)
        self._start(rate, length, int(remainder), stops, sending, receiving)

    def _resize(self, room: int) -> None:
        if room + 1 != memory_length(self._ring):
            ring = memory_new(room + 1)
            state = mask_interrupts()
            self._ring, self._written, self._taken = ring, 0, 0
            restore_interrupts(state)

    def _start(self, baudrate: int, bits: int, parity: int, stop: int, tx: int, rx: int) -> None:
        # An interrupt that came while the chip and this object disagreed would never be cleared.
        state = mask_interrupts()
        try:
            uart().start(self._id, baudrate, bits, parity, stop, tx, rx)
            self._baudrate, self._bits, self._parity, self._stop = baudrate, bits, parity, stop
            self._tx, self._rx, self._is_running = tx, rx, True
            if optional(uart(), "SHARES_INTERRUPTS", False):
                enlist(self)
                attach(uart().interrupt(self._id), serve_sharers)
            else:
                attach(uart().interrupt(self._id), self._serve)
        finally:
            restore_interrupts(state)
        self._set_options()

    def _halt(self) -> None:
        state = mask_interrupts()
        self._is_running = False
        uart().stop(self._id)
        restore_interrupts(state)

    def _set_options(self) -> None:
        flow, invert = self._flow, self._invert
        if flow is not None:
            rts = self._flow_pin(common.RTS, "RTS", self._rts) if flow & UART.RTS else NO_PIN
            cts = self._flow_pin(common.CTS, "CTS", self._cts) if flow & UART.CTS else NO_PIN
            needed(uart(), "set_flow", "flow control")(self._id, rts, cts)
        if invert is not None:
            tx, rx = self._tx if invert & UART.INV_TX else NO_PIN, self._rx if invert & UART.INV_RX else NO_PIN
            needed(uart(), "set_inversion", "inverted UART")(self._id, tx, rx)

    def _flow_pin(self, signal: Const, name: Const, given: int) -> int:
        pin = usual_pin(uart(), self._id, signal, name) if given == NO_PIN else given
        require(pin != NO_PIN, "the board has no usual pin for " + name + ", so name one")
        return pin

    def deinit(self) -> None:
        if self._is_running:
            self._await_sent()
            self._halt()
            release(self._tx)
            release(self._rx)

    def irq(self, handler: Any = None, trigger: Const = 0, hard: Const = None) -> None:
        require(0 <= trigger <= 3, "a trigger is IRQ_RX, IRQ_RXIDLE or both")
        timer = Timer() if trigger & UART.IRQ_RXIDLE else None
        if timer is not None:
            timer._callback = callback_of(self._on_idle, True)
        enlist_listener(self)
        state = mask_interrupts()
        self._handler, self._trigger, self._idle_timer = callback_of(handler, hard), trigger, timer
        restore_interrupts(state)

    def any(self) -> int:
        self._poll()
        return (self._written - self._taken) % memory_length(self._ring)

    def write(self, data: Any, /) -> int:
        """It gives up only if CTS holds it back for longer than the time-out."""
        octets = readable(data)
        require(self._is_running, "the UART has been deinitialised")
        for index in range(len(octets)):
            if not uart().can_send(self._id) and not self._await_room():
                return index
            uart().send(self._id, octets[index])
        return len(octets)

    def _await_room(self) -> bool:
        deadline = deadline_after(1000 * (self._timeout + 1000) + 2 * self._character_us())
        while not uart().can_send(self._id):
            if has_passed(deadline) and not uart().can_send(self._id):
                return False
        return True

    def txdone(self) -> bool:
        return not self._is_running or uart().has_sent(self._id)

    def flush(self) -> None:
        if not self._await_sent():
            raise OSError(TIMED_OUT, "the UART is held back")

    def _await_sent(self) -> bool:
        deadline = deadline_after(100_000 + LARGEST_FIFO * self._character_us())
        while not UART.txdone(self):
            if has_passed(deadline):
                return UART.txdone(self)
        return True

    def sendbreak(self) -> None:
        require(self._is_running and self._tx != NO_PIN, "the UART is not sending")
        UART.flush(self)
        self._halt()
        gpio().write(self._tx, bool((self._invert or 0) & UART.INV_TX))
        gpio().set_mode(self._tx, OUT)
        pause_us(self._character_us())
        self._start(self._baudrate, self._bits, self._parity, self._stop, self._tx, self._rx)

    def read(self, count: Any = None, /) -> bytes | None:
        return self._read_until(-1 if count is None else count, -1)

    def readline(self, count: Any = None, /) -> bytes | None:
        return self._read_until(-1 if count is None else count, ord("\n"))

    def readinto(self, buffer: Any, count: int = -1, /) -> int | None:
        octets = writable(buffer)
        wanted = len(octets) if count < 0 else min(count, len(octets))
        filled = 0
        while filled < wanted and self._await_byte(self._gap_us() if filled else 1000 * self._timeout):
            octets[filled] = self._take()
            filled += 1
        return filled if filled or not wanted else None

    def _read_until(self, count: int, last: int) -> bytes | None:
        received, patience = bytearray(), 1000 * self._timeout
        # MicroPython makes these two from many short reads, each of which waits the whole time-out.
        gap = max(self._gap_us(), patience) if count < 0 or last >= 0 else self._gap_us()
        while len(received) != count and self._await_byte(gap if received else patience):
            received.append(self._take())
            if received[-1] == last:
                break
        return bytes(received) if received or count == 0 else None

    def _character_us(self) -> int:
        return LONGEST_CHARACTER * 1_000_000 // self._baudrate + 1

    def _gap_us(self) -> int:
        return max(1000 * self._timeout_char, self._character_us() + 2000)

    def _await_byte(self, timeout_us: int) -> bool:
        if self._written != self._taken:
            return True
        deadline = deadline_after(timeout_us)
        while True:
            is_late = timeout_us == 0 or has_passed(deadline)
            self._poll()
            if is_late or self._written != self._taken:
                return self._written != self._taken
            safe_point()
            let_emulator_skip(50)

    def _poll(self) -> None:
        """A FIFO may hold bytes that are too few to interrupt for, and a handler can wait for no interrupt."""
        state = mask_interrupts()
        self._drain()
        restore_interrupts(state)

    # The ring is reached by its address, so that the compiler need not treat all of the program's bytes as shared.
    def _take(self) -> int:
        byte = volatile_get(u8, address_of(self._ring) + self._taken)
        self._taken = self._after(self._taken)
        return byte

    def _drain(self) -> bool:
        """Whether anything had come."""
        has_come = False
        while self._is_running and (byte := uart().receive(self._id)) >= 0:
            has_come = True
            following = self._after(self._written)
            if following != self._taken:
                volatile_set(u8, address_of(self._ring) + self._written, byte & (1 << self._bits) - 1)
                self._written = following
        timer = self._idle_timer
        if has_come and timer is not None:
            timer._start(1000 * self._gap_us(), False)
        return has_come

    def _serve(self) -> None:
        self._drain()
        if self._trigger & UART.IRQ_RX and self._written != self._taken:
            self._call_handler()

    def _on_idle(self, timer: Any) -> None:
        if not self._drain():
            self._call_handler()

    def _call_handler(self) -> None:
        """One deferred call serves all the bytes that come before it runs."""
        if (handler := self._handler) is not None and not is_waiting(address_of(self)):
            handler._fire(self, address_of(self))

    def _after(self, offset: int) -> int:
        return 0 if offset + 1 == memory_length(self._ring) else offset + 1

    def __repr__(self) -> str:
        parity = None if self._parity == NO_PARITY else self._parity
        return (
            f"UART({self._id}, baudrate={self._baudrate}, bits={self._bits}, parity={parity}, stop={self._stop}, "
            f"tx={self._tx}, rx={self._rx}, rxbuf={memory_length(self._ring) - 1}, timeout={self._timeout}, "
            f"timeout_char={self._timeout_char})"
        )


class Sharer:
    def __init__(self, newest: UART, following: Any) -> None:
        self._uart = newest
        self._following = following


# One for each id in use, on a chip where an interrupt serves several.
sharers: Any = None


def enlist(newest: UART) -> None:
    global sharers
    sharer = sharers
    while sharer is not None and sharer._uart._id != newest._id:
        sharer = sharer._following
    if sharer is None:
        sharers = Sharer(newest, sharers)
    else:
        state = mask_interrupts()
        sharer._uart = newest
        restore_interrupts(state)


def serve_sharers() -> None:
    sharer = sharers
    while sharer is not None:
        if uart().interrupt(sharer._uart._id) == current_number():
            sharer._uart._serve()
        sharer = sharer._following


# Those that have been given a handler.
listeners: Any = None


def enlist_listener(listener: UART) -> None:
    global listeners
    listeners = [*(other for other in listeners or () if other is not listener), listener]
    enlist_server("uarts", serve_late)


def serve_late(owner: int) -> None:
    for listener in listeners or ():
        if address_of(listener) == owner and (handler := listener._handler) is not None:
            handler._run_late(listener)
