"""numpy's exceptions."""


class AxisError(ValueError, IndexError):
    pass
