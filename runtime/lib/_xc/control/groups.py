"""Exception groups, and `except*`."""

from typing import Any

from _xc.control.exceptions import BaseException, Exception
from _xc.control.raising import fail, throw_again
from _xc.control.reporting import report, write_error
from _xc.intrinsics import (
    address_of,
    allocate,
    as_raised,
    has_method,
    is_callable,
    is_subclass,
    keep_address,
    lang,
    make,
    mistake,
    shared,
    split,
    value,
)

__lang__ = ("exceptions", "generic_classes")


class BaseExceptionGroup(BaseException):
    # Whether a `raise` has named it since an `except*` caught it. A bare one leaves it part of the original.
    _is_raised_anew = False

    def __new__(cls, message: Any, exceptions: Any, /, *more: Any) -> Any:
        if not isinstance(message, str):
            mistake(TypeError, "BaseExceptionGroup.__new__() argument 1 must be str, not {}", message)
        if not has_method(exceptions, "__getitem__") or isinstance(exceptions, dict):
            mistake(TypeError, "second argument (exceptions) must be a sequence")
        members = [checked_member(member, index) for index, member in enumerate(exceptions)]
        if not members:
            fail(ValueError, "second argument (exceptions) must be a non-empty sequence")
        are_ordinary = all(isinstance(member, Exception) for member in members)
        if is_subclass(cls, Exception) and not are_ordinary:
            name = "an ExceptionGroup" if cls is ExceptionGroup else f"'{cls.__name__}'"
            fail(TypeError, "Cannot nest BaseExceptions in " + name)
        group = allocate(ExceptionGroup if cls is BaseExceptionGroup and are_ordinary else cls)
        group._prepare(message, exceptions)
        group._message = message
        group._members = tuple(members)
        return group

    @property
    def message(self) -> str:
        return self._message

    @property
    def exceptions(self) -> Any:
        return self._members

    def __str__(self) -> str:
        count = len(self._members)
        return f"{self._message} ({count} sub-exception{'s' if count > 1 else ''})"

    def derive(self, exceptions: Any, /) -> Any:
        return BaseExceptionGroup(self._message, exceptions)

    def split(self, condition: Any, /) -> Any:
        return divide(self, test_of(condition), True)

    def subgroup(self, condition: Any, /) -> Any:
        return divide(self, test_of(condition), False)[0]

    def _part(self, members: Any) -> Any:
        if not members:
            return None
        part = self.derive(members)
        if not isinstance(part, BaseExceptionGroup):
            mistake(TypeError, "derive must return an instance of BaseExceptionGroup")
        part._cause, part._context, part._was_raised = self._cause, self._context, self._was_raised
        part._hides_context = True
        notes = self._notes
        part._notes = None if notes is None else notes.copy()
        return part

    def _note_raise(self) -> None:
        self._is_raised_anew = True

    def _report_members(self) -> None:
        for number, member in enumerate(self._members, 1):
            write_error(f"+---------------- {number} ----------------\n")
            report(as_raised(member), False)
        write_error("+------------------------------------\n")


class ExceptionGroup(BaseExceptionGroup, Exception): ...


def checked_member(member: Any, index: int) -> Any:
    if isinstance(member, BaseException):
        return member
    fail(ValueError, f"Item {index} of second argument (exceptions) is not an exception")


@value(distinct=True)
class IsOfClass:
    _classes: Any

    def __call__(self, error: Any) -> bool:
        return isinstance(error, self._classes)


@split
def test_of(condition: Any) -> Any:
    if isinstance(condition, (type, tuple)):
        return make(IsOfClass, condition)
    if not is_callable(condition):
        mistake(TypeError, "expected a function, exception type or tuple of exception types")
    return condition


def divide(group: Any, test: Any, keeps_rest: bool) -> Any:
    if test(group):
        return group, None
    matching, others = [], []
    for member in group._members:
        if isinstance(member, BaseExceptionGroup):
            match, rest = divide(member, test, keeps_rest)
        else:
            match, rest = (member, None) if test(member) else (None, member)
        if match is not None:
            matching.append(match)
        if rest is not None and keeps_rest:
            others.append(rest)
    return group._part(matching), group._part(others)


@lang("begin_group")
def begin_group(raised: Any) -> Any:
    return Clauses(raised)


@shared
class Clauses:
    def __init__(self, raised: Any) -> None:
        self._original = raised
        self._rest = raised
        self._matched = None
        # What the clauses have raised: new exceptions, and parts of the original.
        self._new = []
        self._passed_on = []


@lang("match_group")
def match_group(clauses: Clauses, classes: Any) -> Any:
    if isinstance(classes, type) and is_subclass(classes, BaseExceptionGroup):
        mistake(TypeError, "catching ExceptionGroups with except* is not allowed. Use except instead.")
    match, rest = None, clauses._rest
    if isinstance(rest, BaseExceptionGroup):
        match, left = divide(rest, make(IsOfClass, classes), True)
        if match is not None:
            clauses._rest = None if left is None else as_raised(left)
    elif isinstance(rest, classes):
        match, clauses._rest = BaseExceptionGroup("", (rest,)), None
    if match is not None:
        match._is_raised_anew = False
        clauses._matched = match
    return match


@lang("note_raised")
def note_raised(clauses: Clauses, raised: Any) -> None:
    if isinstance(raised, BaseExceptionGroup) and raised is clauses._matched and not raised._is_raised_anew:
        clauses._passed_on.append(raised)
    elif isinstance(raised, BaseException):
        clauses._new.append(raised)


@lang("end_group")
def end_group(clauses: Clauses) -> None:
    original, rest, errors = clauses._original, clauses._rest, clauses._new
    if not isinstance(original, BaseExceptionGroup):
        # At most one clause has run.
        errors += clauses._passed_on
        if rest is not None:
            throw_again(rest)
    else:
        leaves = set()
        for part in clauses._passed_on:
            add_leaves(part, leaves)
        if isinstance(rest, BaseException):
            add_leaves(rest, leaves)
        kept = divide(original, lambda error: address_of(error) in leaves, False)[0]
        keep_address(clauses)
        keep_address(rest)
        if kept is not None:
            errors.append(kept)
    if errors:
        throw_again(as_raised(errors[0] if len(errors) == 1 else BaseExceptionGroup("", errors)))


def add_leaves(error: Any, leaves: Any) -> None:
    if isinstance(error, BaseExceptionGroup):
        for member in error._members:
            add_leaves(member, leaves)
    else:
        leaves.add(address_of(error))
