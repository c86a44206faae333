"""The domain that runs on in sleep: the watchdog, the RTC, the power manager and their 32,768 Hz clock."""

from _xc.board import chip

from machine._bus import write
from machine._common import mask_interrupts, restore_interrupts

TICKS_IN_A_SECOND = 32_768
KEY = 0x51_F15E

# What the backup registers keep. The board's boot loader uses the last.
DATE_LOW = chip.BACKUP_BACKUP0
DATE_HIGH = chip.BACKUP_BACKUP1
DATE_MARK = chip.BACKUP_BACKUP2
RESET_NOTE = chip.BACKUP_BACKUP3


def write_locked(lock: int, register: int, word: int) -> None:
    """The key opens its block for one store."""
    state = mask_interrupts()
    write(lock, KEY)
    write(register, word)
    restore_interrupts(state)
