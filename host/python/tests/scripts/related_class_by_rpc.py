"""An RPC stores an object that it was given, of a class that the attribute has not held."""

import xc


class Stage:
    def __init__(self):
        self.following, self.stages = self, [self]

    def link(self, other):
        self.following = other
        self.stages.append(other)

    @xc.kernel
    def run(self, other):
        self.link(other)
        print(type(self.following).__name__, type(self.stages[-1]).__name__)


class Cooling(Stage):
    pass


Stage().run(Cooling())
