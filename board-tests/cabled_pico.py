"""An emulated Pico as a computer shows it: a pseudo-terminal while it runs, and a folder while it is in boot mode."""

import contextlib
import fcntl
import os
import select
import struct
import subprocess
import time
import tty

WATCHDOG_CTRL, TRIGGER = 0x4005_8000, 1 << 31
FLASH_START, RP2040_FAMILY = 0x1000_0000, 0xE48B_FF56
# It gives a terminal's settings, which end with its baud rate as a number.
TCGETS2 = 0x802C_542A
SECTOR = 4096
STEP = 0.0003
PATIENCE = 90


class CabledPico:
    """`board` gives the chip, and whatever program it holds at first."""

    def __init__(self, board, folder):
        self.board, self.port, self.drive = board, folder / "tty é", folder / "RPI RP2"
        self.flashings = 0
        self._terminal = None
        self._is_open, self._rate = False, None
        self.drive.mkdir()
        board.usb.plug_in(opens=False)

    def xc(self, *arguments, stdin="", until=None):
        """Runs xc to its end. With `until`, it is stopped once its stdout or stderr holds that."""
        places = ["--port", self.port] + ([] if arguments[0] == "monitor" else ["--drive", self.drive])
        command = [os.environ["XC_BINARY"], *arguments, "--target", "pico", *places]
        files = [self.port.with_name(name) for name in ("stdin", "stdout", "stderr")]
        files[0].write_text(stdin)
        self._step()
        with files[0].open() as given, files[1].open("w") as stdout, files[2].open("w") as stderr:
            with subprocess.Popen(command, stdin=given, stdout=stdout, stderr=stderr, cwd=self.port.parent) as process:
                try:
                    deadline = time.monotonic() + PATIENCE
                    while process.poll() is None and not (until and any(until in it.read_text() for it in files[1:])):
                        assert time.monotonic() < deadline, [it.read_text() for it in files[1:]]
                        self._step()
                finally:
                    process.kill()
        self._step()
        return subprocess.CompletedProcess(command, process.returncode, *(it.read_bytes().decode() for it in files[1:]))

    def _step(self):
        if self.board.is_in_boot_loader:
            return self._be_boot_loader()
        if self._terminal is None:
            self._show_port()
        self._pass_to_board()
        resets, usb = len(self.board.resets), self.board.usb
        self.board.run(STEP)
        if self._is_open:
            os.write(self._terminal, usb.output)
        usb.output.clear()
        if len(self.board.resets) != resets or self.board.is_in_boot_loader:
            self.remove_port()

    def _show_port(self):
        # Finding the board takes the emulator's host this long.
        self.board.run(0.015)
        self._terminal, other_end = os.openpty()
        tty.setraw(other_end)
        self.port.symlink_to(os.ttyname(other_end))
        os.close(other_end)
        self._is_open, self._rate = False, None

    def remove_port(self):
        if self._terminal is not None:
            self.port.unlink()
            os.close(self._terminal)
            self._terminal = None

    def _pass_to_board(self):
        waiting = select.poll()
        waiting.register(self._terminal)
        events = dict(waiting.poll(0)).get(self._terminal, 0)
        is_open = not events & select.POLLHUP
        *_, rate = struct.unpack("11I", fcntl.ioctl(self._terminal, TCGETS2, bytes(44)))
        if rate != self._rate:
            self.board.usb.set_baud_rate(rate)
            self.board.run(STEP)
        self._rate = rate
        if is_open and not self._is_open:
            self._set_open(True)
        with contextlib.suppress(OSError):
            if events & select.POLLIN:
                self.board.usb.send(os.read(self._terminal, 4096))
        if self._is_open and not is_open:
            self.board.run(STEP)
            self._set_open(False)

    def _set_open(self, is_open):
        self._is_open = is_open
        self.board.usb.set_open(is_open)
        self.board.run(STEP)

    def _be_boot_loader(self):
        """As the ROM does, it erases each sector that a block is for, and starts the program once it has them all."""
        information = self.drive / "INFO_UF2.TXT"
        if not information.exists():
            information.write_text("UF2 Bootloader v3.0\nModel: Raspberry Pi RP2\nBoard-ID: RPI-RP2\n")
        copy = next(self.drive.glob("*.uf2"), None)
        data = copy.read_bytes() if copy else b""
        if len(data) < 512 or len(data) != 512 * struct.unpack_from("<I", data, 24)[0]:
            return time.sleep(0.02)
        sectors = {}
        for block in range(0, len(data), 512):
            magic, _, _, address, size, _, _, family = struct.unpack_from("<8I", data, block)
            assert (magic, size, address % 256, family) == (0x0A32_4655, 256, 0, RP2040_FAMILY)
            sector = sectors.setdefault(address - address % SECTOR, bytearray(b"\xff" * SECTOR))
            sector[address % SECTOR : address % SECTOR + size] = data[block + 32 : block + 32 + size]
        for address, sector in sectors.items():
            self.board.flash.write(address - FLASH_START, bytes(sector))
        copy.unlink()
        information.unlink()
        self.flashings += 1
        self.board.write_register(WATCHDOG_CTRL, TRIGGER)
        self.board.is_in_boot_loader = False
