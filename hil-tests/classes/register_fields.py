"""A peripheral's registers, described by descriptors."""


class Field:
    def __init__(self, offset, width=1):
        self.offset, self.mask = offset, (1 << width) - 1

    def __set_name__(self, owner, name):
        self.name = name

    def __get__(self, register, owner=None):
        if register is None:
            return self
        return register.value >> self.offset & self.mask

    def __set__(self, register, value):
        if not 0 <= value <= self.mask:
            raise ValueError(f"{self.name} cannot hold {value}")
        register.value = register.value & ~(self.mask << self.offset) | value << self.offset


class Register:
    reset = 0

    def __init__(self):
        self.value = self.reset

    def __repr__(self):
        return f"{type(self).__name__}({self.value:#010x})"


class Control(Register):
    reset = 0x100
    enable = Field(0)
    mode = Field(1, 3)
    divider = Field(8, 8)


class Status(Register):
    busy = Field(31)


control, status = Control(), Status()
control.enable = True
control.mode = 5
control.divider += 9
status.busy = 1
print(control, status, control.mode, Control.divider.offset)
try:
    control.mode = 8
except ValueError as error:
    print(error)
