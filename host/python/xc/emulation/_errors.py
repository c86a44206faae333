from xc._errors import Error


class EmulatorError(Error):
    """The emulator is missing, has failed, or has no model of what was asked for."""


class ProgramError(Error):
    """The program has ended with an uncaught exception, a fault, or a status other than 0."""

    def __init__(self, status: int, errors: str) -> None:
        super().__init__(f"the program ended with status {status}\n{errors}".rstrip())
        self.status = status


class Timeout(Error):
    """What a test waited for did not happen in the emulated time that it allowed."""


class PowerCut(Error):
    """The board has no power, as `Flash.cut_power_at` asked. `Board.reset` brings it back."""
