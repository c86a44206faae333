"""Both versions of the STM32's I2C, on models written from the reference manuals. Renode's ignore ACK, POS and NACKF."""

import pytest
from bench import Wire, check_i2c
from stm32_bench import MEGA, Stm32, pin

BASE = 0x4000_5400
SCL, SDA = pin("PB8"), pin("PB9")


class FirstVersion:
    """`pace` is how many register accesses a byte takes. At 0 it always runs as far ahead as it can, as it does when
    a handler delays the driver. No byte ends while interrupts are masked, since a driver masks them only briefly."""

    START, STOP, ACK, POS = 1 << 8, 1 << 9, 1 << 10, 1 << 11
    SB, ADDR, BTF, RXNE, TXE, AF = 1, 2, 4, 1 << 6, 1 << 7, 1 << 10

    def __init__(self, bench, wire, pace):
        self.wire, self.pace, self.waited, self.is_masked = wire, pace, 0, False
        self.control = self.flags = 0
        self.state, self.outgoing, self.received = "idle", None, []
        self.has_read_flags = self.next_is_acknowledged = False
        readers = {0: lambda: self.control, 0x10: self.take, 0x14: self.first_status, 0x18: self.second_status}
        writers = {0: self.set_control, 0x10: self.give, 0x14: self.clear}
        bench.readers |= {BASE + at: self.stepping(action) for at, action in readers.items()}
        bench.writers |= {BASE + at: self.stepping(action) for at, action in writers.items()}
        bench.externs["xc_interrupts_mask"] = lambda: setattr(self, "is_masked", True)
        bench.externs["xc_interrupts_restore"] = lambda _: setattr(self, "is_masked", False)

    def stepping(self, action):
        def access(*word):
            self.waited += 1
            while not self.is_masked and self.waited >= self.pace and self.step():
                self.waited = 0
            return action(*word)

        return access

    def step(self):
        if self.flags & (self.SB | self.ADDR):
            return False
        if self.outgoing is not None:
            is_taken, is_address = self.wire.send(self.outgoing), self.state == "address"
            self.state = "refused" if not is_taken else "receiving" if is_address and self.outgoing & 1 else "sending"
            self.flags |= self.AF if not is_taken else self.ADDR if is_address else self.BTF
            self.outgoing, self.next_is_acknowledged = None, self.control & self.ACK
        elif self.state == "receiving":
            # With POS, ACK is for the byte after the one that is coming in.
            is_acknowledged = self.next_is_acknowledged if self.control & self.POS else self.control & self.ACK
            self.received.append(self.wire.receive(is_acknowledged))
            self.state, self.next_is_acknowledged = "between", self.control & self.ACK
            self.go_on()
        elif self.control & self.STOP:
            self.wire.stop()
            self.state, self.control, self.flags = "idle", self.control & ~self.STOP, self.flags & ~self.BTF
        elif self.control & self.START:
            self.wire.start()
            self.state, self.control, self.flags = "address", self.control & ~self.START, self.SB
        else:
            return False
        return True

    def go_on(self):
        if self.state == "between" and len(self.received) < 2 and not self.control & self.STOP:
            self.state, self.waited = "receiving", 0

    def set_control(self, word):
        assert not self.control & (self.START | self.STOP), "CR1 is written before its last request is done"
        self.control = word

    def first_status(self):
        self.has_read_flags = True
        is_empty = self.state == "sending" and self.outgoing is None and not self.flags & self.ADDR
        return self.flags | self.TXE * is_empty | [0, self.RXNE, self.RXNE | self.BTF][len(self.received)]

    def second_status(self):
        if self.has_read_flags and self.flags & self.ADDR:
            self.flags, self.waited = self.flags & ~self.ADDR, 0
        self.has_read_flags = False
        return 0 if self.state == "idle" else 0b11

    def clear(self, word):
        self.flags &= word | 0xFF

    def give(self, byte):
        assert self.outgoing is None and self.state in ("address", "sending")
        self.outgoing, self.flags, self.waited = byte, self.flags & ~(self.SB | self.BTF), 0

    def take(self):
        byte = self.received.pop(0)
        self.go_on()
        return byte


class SecondVersion:
    START, STOP, RELOAD = 1 << 13, 1 << 14, 1 << 24
    TXIS, RXNE, NACKF, STOPF, TC, TCR, BUSY = 2, 4, 1 << 4, 1 << 5, 1 << 6, 1 << 7, 1 << 15

    def __init__(self, bench, wire):
        self.wire, self.flags, self.control, self.left, self.byte = wire, 0, 0, 0, 0
        bench.readers |= {BASE + 4: lambda: self.control, BASE + 0x18: lambda: self.flags, BASE + 0x24: self.take}
        bench.writers |= {BASE + 4: self.command, BASE + 0x1C: self.clear, BASE + 0x28: self.give}

    def command(self, word):
        assert not self.flags & (self.NACKF | self.STOPF) and self.flags & (self.TC | self.TCR | self.BUSY) != self.BUSY
        self.control, self.left, self.flags = word & ~(self.START | self.STOP), word >> 16 & 0xFF, self.BUSY
        if word & self.STOP:
            self.end(0)
        elif word & self.START:
            self.wire.start()
            self.go_on(self.wire.send(word & 0xFE | word >> 10 & 1))
        else:
            self.go_on(True)

    def go_on(self, was_taken):
        if not was_taken:
            self.end(self.NACKF)
        elif not self.left:
            self.flags = self.BUSY | (self.TCR if self.control & self.RELOAD else self.TC)
        elif self.control >> 10 & 1:
            self.byte, self.flags = (
                self.wire.receive(self.left > 1 or self.control & self.RELOAD),
                self.BUSY | self.RXNE,
            )
        else:
            self.flags = self.BUSY | self.TXIS

    def end(self, flags):
        self.wire.stop()
        self.flags = flags | self.STOPF

    def give(self, byte):
        assert self.flags & self.TXIS
        self.left -= 1
        self.go_on(self.wire.send(byte))

    def take(self):
        assert self.flags & self.RXNE
        byte, self.left = self.byte, self.left - 1
        self.go_on(True)
        return byte

    def clear(self, word):
        self.flags &= ~word


def started(part, frequency=100_000):
    bench = Stm32(part, crystal=8 * MEGA).started()
    return bench, bench.port.i2c.start(1, frequency, SCL, SDA)


@pytest.mark.parametrize("pace", [0, 3, 6])
@pytest.mark.parametrize("part", ["F103C8", "F411CE"])
def test_the_first_version_on_the_wire(part, pace):
    (bench, _), wire = started(part), Wire()
    FirstVersion(bench, wire, pace)
    check_i2c(bench, wire, 1)


def test_the_second_version_on_the_wire():
    (bench, _), wire = started("G071RB"), Wire()
    SecondVersion(bench, wire)
    check_i2c(bench, wire, 1)
    for length in (255, 256, 510, 600):
        wire.room, wire.given, buffer = length, -400, [0] * length
        assert bench.port.i2c.write(1, 0x50, bytes(length), False, 1000) == 0
        assert bench.port.i2c.read(1, 0x50, buffer, True, 1000) == 0
        seen = wire.take()
        assert (
            seen.startswith(f"S a0+ {'00+ ' * length}S a1+")
            and seen.count("+") == 2 * length + 1
            and seen.endswith("- P")
        )
        assert buffer == [number & 0xFF for number in range(-399, length - 399)]


@pytest.mark.parametrize(
    "part, address, flags",
    [
        ("F411CE", 0x18, 2),
        ("F411CE", 0x14, 0),
        ("F411CE", 0x14, 1 << 9),
        ("G071RB", 0x18, 1 << 15),
        ("G071RB", 0x18, 1 << 9),
    ],
    ids=["busy", "no start", "lost arbitration", "busy later", "lost arbitration later"],
)
def test_a_bus_that_hangs_times_out(part, address, flags):
    bench, _ = started(part)
    bench.readers[BASE + address] = lambda: flags
    assert bench.port.i2c.write(1, 0x50, b"\1", True, 1000) == bench.common.TIMED_OUT
    assert bench.port.i2c.read(1, 0x50, bytearray(1), True, 1000) == bench.common.TIMED_OUT
    assert bench.microseconds < 3000


@pytest.mark.parametrize("asked", [30_000, 100_000, 150_000, 400_000, 1_000_000])
@pytest.mark.parametrize(
    "part, megahertz",
    [("F103C8", 36), ("F407VG", 42), ("F411CE", 50), ("F072RB", 8), ("G071RB", 64), ("G474RE", 170), ("H743ZI", 100)],
)
def test_the_timing_meets_the_i2c_specification(part, megahertz, asked):
    bench, rate = started(part, asked)
    cycle = 1000 / megahertz
    least_low, least_high, rise, set_up, latest = (
        (4700, 4000, 1000, 250, 3450) if asked <= 100_000 else (1300, 600, 300, 100, 900)
    )
    if part[:2] in ("F1", "F4"):
        high = bench.field(BASE + 0x1C, 0, 12) * cycle
        low = high * (1 + bench.field(BASE + 0x1C, 15))
        assert (bench.read(BASE + 4), bench.read(BASE + 0x20)) == (megahertz, rise * megahertz // 1000 + 1)
    else:
        tick = cycle * (bench.field(BASE + 0x10, 28, 4) + 1)
        low, high = (tick * (bench.field(BASE + 0x10, at, 8) + 1) for at in (0, 8))
        assert tick * (bench.field(BASE + 0x10, 20, 4) + 1) >= rise + set_up - 1
        assert 300 - 50 - 3 * cycle - 1 <= tick * bench.field(BASE + 0x10, 16, 4) <= latest - rise - 260
    assert low >= least_low and high >= least_high
    assert rate == pytest.approx(1e9 / (low + high), abs=1) and 0.95 * min(asked, 400_000) <= rate <= asked
