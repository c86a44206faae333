"""Abstract base classes. The compiler reports a call of a class that has abstract methods."""

from _xc.intrinsics import form

ABCMeta = form()
abstractmethod = form()


class ABC: ...
