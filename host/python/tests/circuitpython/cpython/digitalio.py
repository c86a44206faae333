import enum

import wire

Direction = enum.Enum("Direction", "INPUT OUTPUT")
DriveMode = enum.Enum("DriveMode", "PUSH_PULL OPEN_DRAIN")
Pull = enum.Enum("Pull", "UP DOWN")


class DigitalInOut:
    def __init__(self, pin):
        self.pin = pin
        self.switch_to_input()

    def switch_to_input(self, pull=None):
        self.level = None
        wire.note("pin mode", self.pin, bytes([0, pull.value if pull else 0]))

    def switch_to_output(self, value=False, drive_mode=DriveMode.PUSH_PULL):
        wire.note("pin mode", self.pin, bytes([drive_mode.value, 0]))
        self.level = False
        self.value = value

    deinit = switch_to_input
    pull = property(fset=switch_to_input)

    @property
    def direction(self):
        return Direction.INPUT if self.level is None else Direction.OUTPUT

    @direction.setter
    def direction(self, direction):
        {Direction.INPUT: self.switch_to_input, Direction.OUTPUT: self.switch_to_output}[direction]()

    @property
    def value(self):
        return bool(wire.answer("pin read", self.pin, 1)[0] & 1) if self.level is None else self.level

    @value.setter
    def value(self, level):
        if self.level is None:
            raise AttributeError("Cannot set value when direction is input.")
        self.level = bool(level)
        wire.note("pin high" if level else "pin low", self.pin)
