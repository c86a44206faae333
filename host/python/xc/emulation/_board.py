"""An emulated board, as a test or a wiring file sees it."""

import contextlib
from collections.abc import Callable, Sequence
from typing import Self

from xc.emulation._description import Description, Message
from xc.emulation._errors import EmulatorError, PowerCut, ProgramError, Timeout
from xc.emulation._firmware import AnyPath, Firmware, Session
from xc.emulation._flash import Flash
from xc.emulation._host import Host, Link
from xc.emulation._i2c import I2CBus
from xc.emulation._machine import SECOND, Machine, Model
from xc.emulation._pins import Pin, Pins
from xc.emulation._registers import RegisterMap, Registers
from xc.emulation._renode import RenodeModel
from xc.emulation._rp2040 import Rp2040Model
from xc.emulation._serial import UART, USBSerial
from xc.emulation._spi import SPIBus
from xc.emulation._waveform import Waveform

AnyPin = int | str | Pin
_START_UP_LIMIT = 2 * SECOND


class Board:
    """It stands still except in `run`, `wait_for` and `finish`. All times are seconds of emulated time."""

    def __init__(
        self, firmware: Firmware, *, arguments: Sequence[str] = (), folder: AnyPath = ".", probe: bool = True
    ) -> None:
        """With `probe`, xc is its host as in `xc run`. Without, it is alone, as after `xc flash`."""
        self._firmware = firmware
        self._session: Session | None = Session(firmware, arguments, folder)
        try:
            self._assemble(self._session.link.description(), self._session.link if probe else None, True)
        except BaseException as error:
            failure = self._session.failure() if isinstance(error, EOFError) else error
            self._session.close()
            raise failure from None

    @classmethod
    def _served(cls, description: Description, link: Link) -> Self:
        """For `xc run` and `xc test`, which may go on for days."""
        board = cls.__new__(cls)
        board._session = None
        board._assemble(description, link, keeps_all_history=False)
        return board

    def _assemble(self, description: Description, link: Link | None, keeps_all_history: bool) -> None:
        model: Model = Rp2040Model() if description.chip.startswith("RP2040") else RenodeModel(description, self)
        self._machine = machine = Machine(description, model)
        self.target, self.chip = description.name, description.chip
        self._host, self._registers = Host(machine, link), RegisterMap(machine)
        self._pins = Pins(machine, keeps_all_history)
        self.flash = Flash(machine)
        # The cause of each reset since the first: "power", "pin", "software" or "watchdog".
        self.resets: list[str] = []
        self.is_in_boot_loader = False
        self._uarts = {number: UART(machine, number) for number in model.buses("uart")}
        for uart in self._uarts.values():
            uart._keeps_history = keeps_all_history
        self._usb = USBSerial(machine)
        self._i2cs: dict[object, I2CBus] = {}
        self._spis: dict[object, SPIBus] = {}
        self._waveforms: list[Waveform] = []
        self._has_booted = self._is_running = self._is_closed = self._has_raised = False
        machine.loggers["uart"] = lambda time, number, byte: self._uarts[number]._take(time, byte or 0)
        machine.loggers["usb"] = lambda time, _, byte: self._usb._take(time, byte or 0)
        machine.handlers |= {
            "i2c write": lambda event: self._i2cs[event["bus"]]._write(event),
            "i2c read": lambda event: self._i2cs[event["bus"]]._read(event),
            "i2c pin": lambda event: self._i2cs[event["bus"]]._lines.join(self.pin(event["number"]), event["is_clock"]),
            "spi": lambda event: self._spis[event["bus"]]._exchange(event["byte"]),
        }

    def pin(self, pin: AnyPin) -> Pin:
        """By its number or name in `machine.Pin`, or its name in `board`."""
        return self._pins.find(pin)

    def uart(self, number: int) -> UART:
        uart = self._uarts[self._bus("uart", number)]
        uart._keeps_history = True
        return uart

    def i2c(self, number: int | None = None, *, scl: AnyPin | None = None, sda: AnyPin | None = None) -> I2CBus:
        """The bus of one of the chip's controllers, or of two pins that the program works by hand, or of both."""
        if (scl is None) != (sda is None) or number is None and scl is None:
            raise TypeError("i2c needs the number of a controller, or both scl and sda")
        key = self.pin(scl) if number is None and scl is not None else self._bus("i2c", number)
        if key not in self._i2cs:
            self._i2cs[key] = I2CBus(self._machine, number)
        if scl is not None and sda is not None:
            self._i2cs[key]._lines.join(self.pin(scl), is_clock=True)
            self._i2cs[key]._lines.join(self.pin(sda), is_clock=False)
        return self._i2cs[key]

    def spi(
        self,
        number: int | None = None,
        *,
        sck: AnyPin | None = None,
        mosi: AnyPin | None = None,
        miso: AnyPin | None = None,
        mode: int = 0,
    ) -> SPIBus:
        """The bus of one of the chip's controllers, or of pins that the program works by hand."""
        if (number is None) == (sck is None):
            raise TypeError("spi needs either the number of a controller or sck")
        key = self._bus("spi", number) if sck is None else self.pin(sck)
        if key not in self._spis:
            self._spis[key] = SPIBus(self._machine, self._pins, number)
            if sck is not None:
                data_in, data_out = (None if it is None else self.pin(it) for it in (mosi, miso))
                self._spis[key]._join(self.pin(sck), data_in, data_out, mode)
        return self._spis[key]

    @property
    def usb(self) -> USBSerial:
        if not isinstance(self._machine.model, Rp2040Model):
            raise EmulatorError(f"Renode has no model of the USB of {self.target}")
        return self._usb

    def map_registers(self, address: int, size: int, model: Registers) -> None:
        """Adds a peripheral that the emulator has no model of."""
        self._registers.add(address, size, model)

    def trace(self, path: AnyPath) -> None:
        """Writes the levels of the pins to a VCD file, which is whole once the board is closed."""
        if self._has_booted:
            raise ValueError("trace must be called before the board first runs")
        self._waveforms.append(Waveform(self._machine, path))
        self._pins.observers.append(self._waveforms[-1].record)

    @property
    def time(self) -> float:
        """Since the power first came on."""
        return self._machine.now / SECOND

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        self._machine.at(self._later(seconds), action)

    def run(self, seconds: float) -> None:
        self._run_until(lambda: False, self._later(seconds))

    def wait_for(self, condition: str | Callable[[], object], timeout: float = 5) -> None:
        """Runs until the function gives something true, or until `output` holds the text."""
        if isinstance(condition, str):
            is_met = self._run_until(_finder(self._host.output, condition.encode()), self._later(timeout))
        else:
            is_met = self._run_until(condition, self._later(timeout))
        if not is_met:
            what = f"print {condition!r}" if isinstance(condition, str) else "do what was waited for"
            raise Timeout(f"the program did not {what} in {timeout} s; its output ends with {self.output[-400:]!r}")

    def finish(self, timeout: float = 5) -> str:
        """Runs until the program ends, and gives all of its output."""
        if not self._run_until(lambda: self.status is not None, self._later(timeout)):
            raise Timeout(f"the program did not end in {timeout} s; its output ends with {self.output[-400:]!r}")
        return self.output

    def reset(self, power: bool = False) -> None:
        """Presses the reset button, or turns the power off and on. It takes effect when the board next runs."""
        if self._has_booted:
            self._host.take_turn()
            self._machine.ask("reset", cause="power" if power or not self.flash.has_power else "pin")
            self.flash.has_power, self.is_in_boot_loader = True, False

    @property
    def output(self) -> str:
        return self._host.output.decode(errors="replace")

    @property
    def errors(self) -> str:
        """What the program has written to stderr, with any traceback."""
        return self._host.errors.decode(errors="replace")

    @property
    def status(self) -> int | None:
        """The exit status, once the program has ended. Only a probe learns it."""
        return self._host.status

    def type(self, text: str) -> None:
        """Gives the program this on its stdin."""
        if self._session is None:
            raise EmulatorError("under `xc run` and `xc test`, the program's stdin is xc's")
        self._session.stdin.write(text.encode())
        self._session.stdin.flush()

    def read_register(self, address: int) -> int:
        """Reads a word as a debugger would, with whatever effect that has on its peripheral."""
        self._boot()
        return self._registers.read(address)

    def write_register(self, address: int, value: int) -> None:
        self._boot()
        self._registers.write(address, value & 0xFFFF_FFFF)

    def read_memory(self, address: int, count: int) -> bytes:
        self._boot()
        return self._machine.memory(address, count)

    def write_memory(self, address: int, data: bytes) -> None:
        self.read_memory(address, len(data))
        self._machine.write(address, data)

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        # Each is done even if another fails, from the last to the first.
        with contextlib.ExitStack() as steps:
            if self._session is not None:
                steps.callback(self._session.close)
            steps.callback(self._machine.close)
            for waveform in self._waveforms:
                steps.callback(waveform.close)
            for i2c in self._i2cs.values():
                for i2c_device in i2c.devices.values():
                    steps.callback(i2c_device.close)
            for spi in self._spis.values():
                for spi_device in spi.devices:
                    steps.callback(spi_device.close)
            if self._machine.agent is not None and self._machine.agent.is_idle:
                steps.callback(self.flash._save)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _bus(self, kind: str, number: int | None) -> int:
        numbers = self._machine.model.buses(kind)
        if number is None or number not in numbers:
            has = f"it has {', '.join(map(str, numbers))}" if numbers else "it has none"
            raise ValueError(
                f"{self._machine.model.emulator}'s model of {self.target} has no {kind.upper()} {number!r}; {has}"
            )
        return number

    def _later(self, seconds: float) -> int:
        if not 0 <= seconds < 1e6:
            raise ValueError(f"a time is from 0 to a million seconds, not {seconds}")
        return self._machine.now + round(seconds * SECOND)

    def _boot(self) -> None:
        if self._is_closed:
            raise EmulatorError("the board is closed")
        if not self._has_booted:
            self._has_booted = True
            self._machine.create()
            self.flash._load()
            self._machine.model.start(self._machine)
            self._machine.reset_listeners.append(self.resets.append)

    def _run_until(self, condition: Callable[[], object], end: int) -> bool:
        if self._is_running:
            raise EmulatorError("the board is running already; a callback or a wiring file can use `after` to wait")
        self._is_running = True
        try:
            self._boot()
            while not condition() and self._machine.now < end and not self.is_in_boot_loader:
                self._step(end)
                if self.status and not self._has_raised:
                    self._has_raised = True
                    raise ProgramError(self.status, self.errors)
            return bool(condition())
        except EOFError:
            if self._session is None:
                raise
            raise self._session.failure() from None
        finally:
            self._is_running = False

    def _step(self, end: int) -> Message:
        if not self.flash.has_power:
            raise PowerCut("the board has no power")
        if not self._host.has_started and self._machine.now > _START_UP_LIMIT:
            raise EmulatorError(
                "the device did not get through start-up; check the target's `flash`, `ram` and `setup`"
            )
        event = self._machine.step(end)
        self.is_in_boot_loader = event["event"] == "boot loader"
        self._host.hear(event)
        return event


def _finder(output: bytearray, wanted: bytes) -> Callable[[], bool]:
    """Searches only what is new each time."""
    start = 0

    def is_there() -> bool:
        nonlocal start
        if output.find(wanted, start) >= 0:
            return True
        start = max(0, len(output) - len(wanted))
        return False

    return is_there
