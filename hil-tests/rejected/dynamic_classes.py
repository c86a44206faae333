"""Classes are fixed at compile time."""


class Meta(type):  # error: metaclass
    pass


class Port:
    def __getattribute__(self, name):  # error: __getattribute__
        return 0


class Pin:
    pass


Pin.__len__ = lambda self: 2  # error: monkey-patching
