"""Attributes that only a string names, and members that have the names of what the glue uses."""

import array
import dataclasses

import xc


@dataclasses.dataclass
class Block:
    object: int = 1
    array: list = dataclasses.field(default_factory=list)
    dataclasses: int = 2


class Rig:
    property = 3
    host_variable = [4]

    def __init__(self):
        self.gain, self.ch0, self.ch1 = 2, [1], [2]
        self.trace, self.other = [0.5], [1.5]

    def pick(self) -> str:
        return "gain"

    @staticmethod
    @xc.portable
    def staticmethod():
        return 5

    @classmethod
    @xc.portable
    def twice(cls):
        return 2 * cls.property

    @xc.kernel
    def run(self, name):
        print(getattr(self, name), hasattr(self, name))
        for index in range(2):
            print(getattr(self, f"ch{index}"))
        setattr(self, self.pick(), 7)
        print(self.property, self.host_variable, self.staticmethod(), self.twice(), Block(), array.array("b", [1]))


rig = Rig()
rig.run("trace")
rig.run("other")
print(rig.gain)
