"""A kernel whose text is made at run time, to call each of a list of stages by name."""

import xc


class Rig:
    def __init__(self):
        self.total = 0

    @xc.kernel
    def load(self):
        self.total += 1

    @xc.kernel
    def image(self):
        self.total *= 10


text = "def run(rig):\n" + "".join(f"    rig.{name}()\n" for name in ["load", "image", "load"])
scope = {}
exec(text, scope)
rig = Rig()
xc.kernel(scope["run"])(rig)
print(rig.total)
