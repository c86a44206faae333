"""An RPC stores an object that it was given, of a class that the attribute has not held."""

import xc


class Stage:
    def __init__(self):
        self.following = self

    def link(self, other):
        self.following = other

    @xc.kernel
    def run(self, other):
        self.link(other)
        print(type(self.following).__name__)


class Cooling(Stage):
    pass


Stage().run(Cooling())
