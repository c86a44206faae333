"""What `functools.singledispatch` makes."""

from typing import Any

from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import Const, annotated_classes, class_of, is_subclass, make, mistake, value


def dispatcher(default: Any, position: Const) -> Any:
    """A closure, so that it binds as a method does. The argument at `position` chooses the function."""
    cases = []
    is_method = None if position == 0 else True

    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        if len(arguments) == 0:
            mistake(TypeError, "{!c} requires at least 1 positional argument", default.__name__)
        before, rest = ((), arguments) if is_method is None else (arguments[:1], arguments[1:])
        case = closest(cases, class_of(rest[0]))
        if case is None:
            return default(*arguments, **keywords)
        return case._call(before, rest[0], rest[1:], keywords)

    def register(cls: Any, func: Any = None) -> Any:
        if not isinstance(cls, type):
            return register_each(annotated_classes(cls), cls)
        if func is None:
            return lambda function: register(cls, function)
        cases.append(make(Case, cls, func))
        return func

    def register_each(classes: Any, function: Any) -> Any:
        if len(classes):
            register(classes[0], function)
            register_each(classes[1:], function)
        return function

    def dispatch(cls: Any) -> Any:
        case = closest(cases, cls)
        return default if case is None else case._function

    wrapper.register = register
    wrapper.dispatch = dispatch
    return wrapper


def closest(cases: Any, cls: Any) -> Any:
    best = None
    for case in cases:
        if is_subclass(cls, case._class) and (best is None or is_subclass(case._class, best._class)):
            best = case
    for case in cases:
        if best is not None and is_subclass(cls, case._class) and not is_subclass(best._class, case._class):
            stop_unsupported("this class has two unrelated bases that are registered: register the class itself")
    return best


@value(distinct=True)
class Case:
    """Distinct, so that each function is compiled only for its own class."""

    _class: Any
    _function: Any

    def _call(self, before: Any, subject: Any, after: Any, keywords: Any) -> Any:
        if isinstance(subject, self._class):
            return self._function(*before, subject, *after, **keywords)
        stop_unsupported("the function that was chosen does not take this class")
