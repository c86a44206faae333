"""Abstract base classes. The compiler reports a call of a class that has abstract methods."""

from _xc.intrinsics import form, lang

__lang__ = ("abstract_bases",)

ABCMeta = form()
abstractmethod = form()


@lang("Abc")
class ABC: ...
