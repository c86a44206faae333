"""What a port gives `machine`. host/python/tests/test_ports.py checks each port against this file.

A port is a package. For each class below, its `__init__.py` has a variable of that name: the module with those
functions, chosen by the chip's description, as in `uart = usart_v1 if chip.USART == 1 else usart_v2`. It is None, or
left out, where the chip lacks the hardware, and a program that needs that is then refused as it is compiled.

- A function marked `@optional` may be left out, as may a constant that has a value here.
- A function with `Const` parameters is a question. Given constants it must fold to one, so that a wrong answer is a
  compile error, and it also runs on variables. Arithmetic, comparisons, `and`, `or`, `if`, an index into `bytes` and
  recursion all fold. Loops and tuples do not.
- `machine` has checked every id, pin and range that this file names. What else a chip cannot do is a
  `require(holds, message)`, before any register is changed.
- Only a `start` may allocate, since handlers call the rest.
- No wait is endless: `machine._waiting` has `deadline_after`, `has_passed`, `await_bits` and `pause_us`.
- Registers are reached through `machine._bus`. `machine._common` has the constants that are named here, and
  `machine._rates` has the arithmetic of dividers.
"""

from typing import Any, NoReturn

from _xc.intrinsics import Const

def optional(function: Any) -> Any: ...

# These two are the package's own. The names that a target file's `[settings]` may have, with spaces between them:
SETTINGS: str

def start_up() -> None:
    """Runs before every program, so it is small, allocates nothing and cannot raise."""

class gpio:
    # Without one, `machine` makes an open drain from `set_direction` and `is_output`, for pins below 32.
    HAS_OPEN_DRAIN: bool
    # Whether a pin is named like "PA5", and numbered 16 times its port's letter plus its index.
    HAS_LETTERED_PORTS: bool = False

    def exists(pin: Const) -> bool:
        """The number is from 0 to 255."""

    def prepare(pin: int) -> None:
        """Each `Pin(...)` calls it, so it changes no setting: it only makes `read` and `write` work."""

    def set_mode(pin: int, mode: int) -> None:
        """IN, OUT or OPEN_DRAIN. It takes the pin back from any peripheral, and `read` works in each mode."""

    def set_pull(pin: int, pull: int) -> None:
        """NO_PULL, PULL_UP or PULL_DOWN, after any `set_mode`. An output that can have no pull ignores it."""

    def write(pin: int, level: bool) -> None:
        """Also on an input, for when it becomes an output."""

    def read(pin: int) -> int: ...
    def driven(pin: int) -> int:
        """The level that was last written."""

    @optional
    def toggle(pin: int) -> None:
        """Where one store does it."""

    def store_for(pin: int, level: bool) -> tuple[int, int]:
        """The address and the word of one store that does `write`. Interrupts stay masked while `bitstream` uses it."""

    @optional
    def set_direction(pin: int, is_output: bool) -> None:
        """Quickly, and nothing else."""

    @optional
    def is_output(pin: int) -> bool: ...
    @optional
    def set_drive(pin: int, drive: int) -> None:
        """From 0, the weakest, to 3. A new mode leaves it."""

    @optional
    def set_function(pin: int, function: int, is_open_drain: bool) -> None:
        """For `Pin(id, Pin.ALT, alt=function)`."""

class edges:
    # Their numbers in `Pin.IRQ_RISING` and `Pin.IRQ_FALLING`.
    RISING: int = 1
    FALLING: int = 2

    # How many detectors it has, up to 32.
    SLOTS: int
    # Where the result of `interrupt` is no literal, a byte for each that it may be binds their vectors.
    INTERRUPTS: bytes = b""

    def interrupt(pin: int) -> int: ...
    def slot(pin: int, taken: int) -> int:
        """The detector for a pin. `taken` has a bit for each in use, and one of those means none is free."""

    def watch(pin: int, slot: int, rising: bool, falling: bool) -> None:
        """Forgets earlier edges. With neither edge it frees the detector."""

    def take(taken: int) -> tuple[int, int]:
        """Clears the first of those detectors that has seen an edge, and gives it with 1 for a rise plus 2 for a fall.

        That is 3 too if the chip cannot tell which, and 0 if none has seen any.
        """

class uart:
    # A bit for each id.
    IDS: int
    # Whether two ids may have the same interrupt.
    SHARES_INTERRUPTS: bool = False

    def can_use(id: Const, signal: Const, pin: Const) -> bool:
        """The signal is TX, RX, RTS or CTS."""

    def usual_pin(id: Const, signal: Const) -> int:
        """MicroPython's default. -1 leaves it to the pin that the board's file names after the signal."""

    def interrupt(id: int) -> int: ...
    def start(id: int, baudrate: int, bits: int, parity: int, stop: int, tx: int, rx: int) -> None:
        """Also while it runs. It interrupts when something has arrived.

        `bits` is 5 to 8, without the parity bit. `parity` is NO_PARITY, 0 for even or 1 for odd, and `stop` is 1 or 2.
        A pin of -1 is not connected.
        """

    def stop(id: int) -> None:
        """Its interrupt ends, and it lets go of its pins, which `machine` then makes inputs."""

    def can_send(id: int) -> bool: ...
    def send(id: int, byte: int) -> None:
        """Only after `can_send`."""

    def has_sent(id: int) -> bool:
        """Whether the last stop bit has left."""

    def receive(id: int) -> int:
        """A byte, or -1, by when the interrupt's causes are cleared. A read polls it too, so a FIFO's level is free."""

    @optional
    def set_flow(id: int, rts: int, cts: int) -> None:
        """After `start`, which turns it off. A pin of -1 is not used."""

    @optional
    def set_inversion(id: int, tx: int, rx: int) -> None:
        """After `start`, which turns it off. It inverts the pins that are not -1."""

class spi:
    IDS: int
    # Without it, `machine` reverses each byte and `firstbit` is always 0.
    HAS_LSB_FIRST: bool
    # Whether the SPI and the I2C of one id are one peripheral.
    IS_ALSO_I2C: bool = False
    # Where MicroPython takes `bits=16` as two bytes for each frame: "little" or "big", for the one that is first in memory.
    HALFWORDS: str = ""

    def can_use(id: Const, signal: Const, pin: Const) -> bool:
        """The signal is SCK, MOSI or MISO."""

    def usual_pin(id: Const, signal: Const) -> int: ...
    def start(id: int, baudrate: int, polarity: int, phase: int, firstbit: int, sck: int, mosi: int, miso: int) -> int:
        """Gives its rate: the fastest that is not too fast, or else its slowest. A data pin of -1 is not connected.

        Drivers call it again before each transfer, with a device selected, so the clock's pin must not glitch.
        """

    def stop(id: int) -> None: ...
    def exchange(id: int, byte: int) -> int:
        """What came in, or -1 if the peripheral hangs."""

    @optional
    def set_frame_size(id: int, bits: int) -> None:
        """After `start`, where MicroPython makes each byte a frame of 4 to 16 bits."""

    @optional
    def send(id: int, data: Any) -> bool:
        """Keeps a FIFO full, drops what comes in, and waits for the last bit. False if the peripheral hangs."""

class i2c:
    IDS: int
    # What a port cannot do, `machine` does in software on the same pins, between a `stop` and a `start`.
    CAN_WRITE_NOTHING: bool
    CAN_READ_WITHOUT_STOP: bool
    # The `errno` that MicroPython's port gives for NO_DEVICE.
    NO_DEVICE_ERRNO: int = 19

    def can_use(id: Const, signal: Const, pin: Const) -> bool:
        """The signal is SCL or SDA."""

    def usual_pin(id: Const, signal: Const) -> int: ...
    def start(id: int, frequency: int, scl: int, sda: int) -> int:
        """Resets it, and connects the pins with their pull-ups. It allocates nothing.

        Gives its frequency, the fastest that is not too fast. 0 means that it has none so slow, and has not started.
        """

    def stop(id: int) -> None:
        """Lets go of its pins, in whatever state it is."""

    def write(id: int, address: int, data: Any, stop: bool, timeout_us: int) -> int:
        """Gives 0, NO_DEVICE, DATA_REFUSED or TIMED_OUT. `data` has `len` and an index, and may be in flash.

        The time-out is for each byte. Without `stop`, the next transfer begins with a repeated start. A refusal always
        ends with a stop. TIMED_OUT is also for a bus error or lost arbitration, and needs no tidying: `machine` calls
        `stop`, clocks the bus free, and calls `start`.
        """

    def read(id: int, address: int, buffer: Any, stop: bool, timeout_us: int) -> int:
        """The same, for at least one byte."""

class pwm:
    """A unit, below 32, is a counter whose channels, below 8, share its frequency."""

    # What a new `PWM` starts at, with a duty of a half. With 0 it waits to be given both.
    USUAL_FREQUENCY: int = 0

    @optional
    def start() -> None:
        """Each `PWM(...)` calls it, for a port that needs memory."""

    def output(pin: Const, choice: Const) -> int:
        """8 * unit + channel, for each that can drive the pin as `choice` counts from 0, and then -1."""

    def set_frequency(unit: int, frequency: int) -> tuple[int, int]:
        """Starts the unit if need be, and gives the steps in a period and in a second. `set_duty` follows.

        Out of its range it changes nothing, and gives no steps.
        """

    def set_duty(unit: int, channel: int, steps: int, invert: bool) -> None:
        """From no steps, which is always low, to all, which is always high. `invert` gives the complement."""

    def connect(unit: int, channel: int, pin: int) -> None:
        """After the first `set_duty`."""

    def disconnect(unit: int, channel: int, pin: int) -> None:
        """`machine` then makes the pin a plain output."""

    def stop(unit: int) -> None:
        """Once it has no channel connected."""

class adc:
    # Of what `read` gives, from 8 to 16.
    BITS: int
    # What `ADC` takes for the chip's own sources, where it has them.
    CORE_TEMP: Any = None
    CORE_VREF: Any = None
    CORE_VBAT: Any = None

    def channel_of(pin: Const) -> int:
        """Or -1."""

    def numbered_channel(number: Const) -> int:
        """The channel that `ADC(number)` means, or -1 if that is a pin's number."""

    def start(channel: int, pin: int) -> None:
        """The pin is -1 for a numbered channel."""

    def read(channel: int) -> int:
        """Or -1 if the converter hangs."""

    @optional
    def set_attenuation(channel: int, level: int) -> None:
        """From 0 to 3, for `ADC.ATTN_0DB` to `ADC.ATTN_11DB`."""

    @optional
    def read_microvolts(channel: int) -> int: ...

class alarm:
    """One of the chip's timers. Every `Timer` and `lightsleep` shares it, and takes the time from the target's clock."""

    LONGEST_US: int

    def start() -> int:
        """Called once. It leaves the alarm cancelled, and gives the number of its interrupt."""

    def set(microseconds: int) -> None:
        """Clears the interrupt, and raises it after 1 to LONGEST_US, with interrupts masked.

        Early or twice does no harm, but it must not be missed, however short the time.
        """

    def cancel() -> None:
        """Clears the interrupt too."""

class watchdog:
    LONGEST_MS: int

    def start(milliseconds: int) -> None:
        """Also while it runs."""

    def feed() -> None: ...

class rtc:
    """Only for a clock that runs on through a reset. Without one, `RTC` keeps the date by the target's clock.

    `machine._rtc` has `seconds_from(year, month, day, hour, minute, second)` and its inverse `date_from(seconds)`, which
    gives the weekday, from 0 for Monday, as a seventh item.
    """

    def read() -> int:
        """Microseconds since 1970, or -1 if it has not been set. It is read once, by the first use of the date."""

    def write(microseconds: int) -> None: ...

class system:
    # Whether it is a RISC-V core that counts cycles in `mcycle`, which then times what the target's clock is too slow for.
    HAS_MCYCLE: bool = False

    def frequency() -> int:
        """The core's."""

    def reset(after_sleep: bool) -> NoReturn:
        """`after_sleep` asks that the next `reset_cause` be DEEPSLEEP_RESET."""

    def reset_cause() -> int:
        """PWRON_RESET, HARD_RESET, WDT_RESET, DEEPSLEEP_RESET or SOFT_RESET. It is asked once, so it may clear flags."""

    def unique_id() -> bytes: ...
    @optional
    def set_frequency(hertz: int) -> bool:
        """False if it cannot be made. The target's clock must keep its rate."""

    @optional
    def deep_sleep(milliseconds: int) -> None:
        """Powers down, and wakes by a reset; for ever if -1. Without it, or if it returns, `machine` sleeps and resets."""

    @optional
    def bootloader() -> NoReturn: ...

class entropy:
    # Whether it is fit for `os.urandom`. Any source is fit to seed `random`.
    IS_STRONG: bool

    def word() -> int:
        """32 bits, or -1 if the source has failed. It starts the source if need be."""

class controller:
    """Only for interrupts that are not the NVIC's or the RISC-V core's own."""

    # The numbers are below this.
    COUNT: int

    def enable(number: int) -> None:
        """`machine._interrupts.enable_in_core(cause)` does the core's part."""

    def dispatch(cause: int, serve: Any) -> None:
        """Calls `serve(number)` for what has interrupted the core with this cause, and acknowledges it."""
