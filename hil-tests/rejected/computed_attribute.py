"""The name of an attribute must be known at compile time."""


class Shell:
    def do_reset(self):
        print("reset")


for command in ["reset"]:
    getattr(Shell(), "do_" + command)()  # error: attribute
