"""`__getattr__` and `__setattr__`."""

from dataclasses import dataclass


class Motor:
    speed = 1.5

    def stop(self, how="gently"):
        return "stopped " + how


class Logged:
    def __init__(self, inner):
        self.inner = inner

    def __getattr__(self, name):
        print("reads", name)
        return getattr(self.inner, name)

    @property
    def speed(self):
        raise AttributeError("hidden")


def note(text):
    print("argument")
    return text


motor = Logged(Motor())
print(motor.speed, motor.stop(note("now")), motor.inner.speed, hasattr(motor, "colour"), getattr(motor, "size", 0))


class Registers:
    OFFSETS = {"control": 0, "status": 1}

    def __init__(self):
        self.words = [0, 0]

    def __getattr__(self, name):
        if name not in self.OFFSETS:
            raise AttributeError(name)
        return self.words[self.OFFSETS[name]]

    def __setattr__(self, name, value):
        if name in self.OFFSETS:
            self.words[self.OFFSETS[name]] = value & 0xFF
        else:
            super().__setattr__(name, value)


registers = Registers()
registers.control = 0x1FE
registers.control |= 1
setattr(registers, "status", 3)
print(registers.words, registers.status, hasattr(registers, "other"))


class Early:
    def __init__(self):
        self.first = self.missing
        self.second = [2]

    def __getattr__(self, name):
        return 0 if name == "second" else self.second


print(Early().first, Early().second)


@dataclass
class Checked:
    level: int

    def __setattr__(self, name, value):
        print("sets", name, value)
        object.__setattr__(self, name, min(value, 9))


print(Checked(12))


def misspelt():
    return no_such_name


try:
    misspelt()
except NameError as error:
    print(error)
