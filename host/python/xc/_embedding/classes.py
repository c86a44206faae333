"""What a class of the script's is to a kernel: its bases, how it is made, and the members that device code names."""

import dataclasses
import enum
import functools
import types
from typing import Any

from xc._embedding.code import HostClass
from xc._embedding.fallbacks import attribute_uses, reader_for
from xc._embedding.introspection import has_own_new, hints_of, is_named_tuple
from xc._embedding.survey import Home, Survey
from xc._embedding.values import NONE, Value, Variant, library, literal
from xc._guards import Guard
from xc._lookups import writes
from xc._numpy_generators import GENERATOR_STATE, is_numpy_generator
from xc._roles import Role
from xc._shapes import is_cython_function, is_literal
from xc._variables import HASH_FIELD, cached_field, class_member, computed_field, has_own, is_called_each_time

_OPERATORS = "add sub mul matmul truediv floordiv mod pow lshift rshift and or xor divmod".split()
# What syntax and the builtins call without naming it.
_SPECIAL_METHODS = {
    f"__{name}__"
    for name in (
        *(prefix + operator for prefix in ("", "r", "i") for operator in _OPERATORS),
        *"neg pos abs invert int float complex index round bool eq ne lt le gt ge hash repr str format".split(),
        *"len getitem setitem delitem contains iter next reversed call enter exit init post_init".split(),
    )
}
# What the library catches from a special method, though no kernel names it.
_CAUGHT_FROM: dict[str, tuple[type, ...]] = {"__next__": (StopIteration,), "__getitem__": (IndexError, KeyError)}
_GENERATED_FOR_TUPLES = {"_make", "_replace", "_asdict", "_fields", "_field_defaults", "__repr__"}


class Members:
    """Fills in a `HostClass`."""

    def __init__(self, survey: Survey, found: HostClass) -> None:
        self._survey, self._code, self._found, self._cls = survey, survey.code, found, found.cls
        cls, self._members = found.cls, found.members
        # Its constructor and special methods compile for the device, marked or not.
        self._is_record = dataclasses.is_dataclass(cls) or issubclass(cls, enum.Enum | BaseException | tuple)
        found.is_made_on_device = self._is_record
        # The names that need no following, and those that are the kernel's variables.
        self._settled: set[str] = set()
        self._variables: set[str] = set()
        self._is_new = True
        self._is_generator = is_numpy_generator(cls)
        if self._is_generator:
            found.bases = [library("_xc.host.numpy_random", "ScriptsGenerator")]
            found.implied_names.add(GENERATOR_STATE)
            survey.assigned_attributes.add(GENERATOR_STATE)
        else:
            self._begin()
        self._is_dynamic = "__getattr__" in vars(cls) and "__getattr__" not in self._members
        self._has_reader = self._is_dynamic and survey.rules.keeps_in_step and has_own(cls, "__getattr__")
        if self._has_reader:
            self._members["__getattr__"] = "value", self._code.reference(reader_for(cls))
        # The names that only its `__getattr__` can answer, with a stub for calling each.
        self._unknown: dict[str, Any] = {}
        self._hides_data = has_own(cls, "__getattribute__")

    def _begin(self) -> None:
        cls, found = self._cls, self._found
        for base in cls.__bases__:
            is_library = self._survey.rules.library_reference(base) is not None
            if not is_library or issubclass(base, enum.Enum | BaseException) or issubclass(cls, enum.Enum):
                found.bases.append(self._code.reference(base))
        if "__dataclass_fields__" in vars(cls):
            found.form = self._dataclass()
        elif isinstance(cls, enum.EnumMeta):
            found.form = self._enum()
        elif is_named_tuple(cls) and "_fields" in vars(cls):
            found.bases, found.form = [library("typing", "NamedTuple")], self._named_tuple()
        found.implied_names.update(getattr(cls, "__dataclass_fields__", ()), getattr(cls, "__match_args__", ()))
        if "__match_args__" in vars(cls):
            self._members["__match_args__"] = "value", literal(tuple(map(str, vars(cls)["__match_args__"])))
        if not self._is_record:
            self._declare_host_behaviour()
        elif has_own_new(cls) or has_own(cls, "__del__"):
            message = f"a kernel cannot make a {cls.__name__}, which has its own __new__ or __del__"
            found.construction = "refused", message
        for name in ("__setattr__", "__getattr__") if self._survey.rules.keeps_in_step else ("__getattr__",):
            method = vars(cls).get(name)
            is_own = isinstance(method, types.FunctionType) and not _is_generated(method)
            if is_own and (name == "__setattr__" or is_called_each_time(method)):
                self._members[name] = "value", self._code.reference(method, self._is_record)

    def _dataclass(self) -> Variant:
        own, fields = vars(self._cls), []
        kept = {field.name for field in dataclasses.fields(self._cls)}
        for name, field in own["__dataclass_fields__"].items():
            is_passing = isinstance(field.type, dataclasses.InitVar)
            if name not in own.get("__annotations__", ()) or not (name in kept or is_passing):
                continue
            options = _flags(field, "init", "repr", "compare", "kw_only", *(() if field.hash is None else ["hash"]))
            if field.default_factory is not dataclasses.MISSING:
                options.append(("default_factory", self._code.reference(field.default_factory, True)))
            elif field.default is not dataclasses.MISSING:
                options.append(("default", self._default(name, field.default)))
            fields.append({"name": name, "is_passing": is_passing, "options": options})
            self._settled.add(name)
        options = _flags(own["__dataclass_params__"], "init", "repr", "eq", "order", "unsafe_hash", "frozen")
        return "dataclass", (options, fields)

    def _default(self, name: str, default: Any) -> Value:
        if _is_constant(default):
            return self._code.value(default)
        return self._survey.variable((id(self._cls), name), name, (lambda: default, lambda _: None), False)

    def _enum(self) -> Variant:
        members = getattr(self._cls, "__members__")
        self._settled.update(members, ("__init__", "__new__"))
        fallback = vars(self._cls).get("_missing_")
        if isinstance(fallback, classmethod):
            self._settled.add("_missing_")
            self._members["_missing_"] = "class_method", self._code.reference(fallback.__func__, True)
        return "enum", [
            (name, self._code.value(it.value) if is_literal(it.value) else None) for name, it in members.items()
        ]

    def _named_tuple(self) -> Variant:
        names, defaults = vars(self._cls)["_fields"], vars(self._cls)["_field_defaults"]
        self._settled.update(names, _GENERATED_FOR_TUPLES)
        values = {name: self._code.value(default) for name, default in defaults.items() if _is_constant(default)}
        return "named_tuple", [(name, values.get(name)) for name in names]

    def _declare_host_behaviour(self) -> None:
        """An ordinary object shows, hashes and is made as on the host."""
        cls, found = self._cls, self._found
        for name, maker in (("__repr__", _repr), ("__str__", _str), ("__format__", _format)):
            if not _runs_on_device(self._survey, getattr(cls, name)):
                self._members[name] = "value", self._code.reference(maker)
                self._settled.add(name)
        hasher = getattr(cls, "__hash__")
        if hasher not in (None, object.__hash__) and not _runs_on_device(self._survey, hasher):
            self._members["__hash__"] = "computed_method", HASH_FIELD
            found.implied_names.add(HASH_FIELD)
            self._settled.add("__hash__")
        needs_the_host = has_own_new(cls) or has_own(cls, "__del__")
        found.is_made_on_device = _runs_on_device(self._survey, getattr(cls, "__init__")) and not needs_the_host
        if found.is_made_on_device:
            found.construction = "on_device", None
        else:
            found.construction = "on_host", self._code.reference(_constructor(cls))
            self._settled.add("__init__")

    def follow(self, new_names: set[str]) -> None:
        if self._is_generator:
            return
        survey, cls, own = self._survey, self._cls, vars(self._cls)
        if survey.rules.keeps_in_step and not issubclass(cls, enum.Enum | tuple):
            self._declare_future_variables()
        if "__doc__" in survey.attributes and not self._is_record:
            self._members["__doc__"] = "value", literal(cls.__doc__ if type(cls.__doc__) is str else None)
        groups = (survey.attributes, _SPECIAL_METHODS) if self._is_new else (new_names,)
        self._is_new, has_members = False, isinstance(cls, enum.EnumMeta) and bool(cls.__members__)
        answers_any_name = self._is_dynamic or self._hides_data or has_members
        names = set[str]().union(*(group if answers_any_name else group.intersection(own) for group in groups))
        for name in sorted(names - self._settled):
            is_special = name in _SPECIAL_METHODS
            self._settled.add(name)
            if not is_special and name.startswith("__") and name.endswith("__"):
                continue
            if self._hides_data and not is_special and not callable(getattr(cls, name, None)):
                message = f"'{cls.__name__}' has a __getattribute__, so a kernel can only call its methods"
                self._members[name] = "refused", message
            elif name in own:
                if callable(own[name]):
                    survey.guards.append(Guard(functools.partial(own.get, name), own[name], self._label(name)))
                self._code.exception_classes.update(dict.fromkeys(_CAUGHT_FROM.get(name, ())))
                self._declare(name, own[name])
            elif self._is_dynamic and not is_special and not hasattr(cls, name):
                self._unknown[name] = _dynamic_method(name)
            elif has_members:
                self._declare_attribute_of_members(name)
        if self._unknown:
            self._declare_dynamic_methods()

    def _declare_dynamic_methods(self) -> None:
        """The names that are only read are left to the reader."""
        called, read = attribute_uses(self._survey) if self._has_reader else (set(self._unknown), set[str]())
        is_metered = self._has_reader and writes(vars(self._cls)["__getattr__"].__code__)
        for name in sorted(called & self._unknown.keys()):
            if is_metered and name in read:
                message = f"kernels both call and read attributes named '{name}', so '{self._label('__getattr__')}'"
                self._members[name] = "refused", f"{message} needs a return annotation, or the class a method '{name}'"
            else:
                self._members[name] = "value", self._code.reference(self._unknown[name])

    def _declare_future_variables(self) -> None:
        """Those that a kernel may give the class, and that until then are a base's or nobody's."""
        taken = vars(self._cls), self._members, self._found.implied_names
        for name in sorted(name for name in self._survey.class_attributes if not any(name in it for it in taken)):
            if not name.startswith("__") and not hasattr(type(class_member(self._cls, name)), "__get__"):
                self._members[name] = self._variable(name)

    def guard_against_new_ones(self) -> Guard:
        own = vars(self._cls)
        absent = set() if self._is_generator else self._survey.attributes | _SPECIAL_METHODS | self._settled
        absent.difference_update(own, self._variables)
        return Guard(functools.partial(absent.isdisjoint, own), True, f"the class {self._cls.__name__}")

    def _label(self, name: str) -> str:
        return f"{self._cls.__name__}.{name}"

    def _declare_attribute_of_members(self, name: str) -> None:
        """What an enum's `__init__` gave them."""
        members = list(getattr(self._cls, "__members__").values())
        if not name.startswith("_") and all(is_literal(vars(member).get(name, self)) for member in members):
            self._members[name] = "of_members", [(it.name, self._code.value(vars(it)[name])) for it in members]

    def _declare(self, name: str, member: Any) -> None:
        if isinstance(member, types.MemberDescriptorType | types.GetSetDescriptorType) or _is_generated(member):
            return
        if isinstance(member, property | functools.cached_property):
            self._members[name] = self._property(name, member)
        elif isinstance(member, staticmethod | classmethod):
            kind = "static_method" if isinstance(member, staticmethod) else "class_method"
            self._members[name] = kind, self._function(member.__func__, False)
        elif isinstance(member, types.FunctionType | types.MethodDescriptorType | types.WrapperDescriptorType):
            self._members[name] = "value", self._function(member, self._is_record and name in _SPECIAL_METHODS)
        elif name in _SPECIAL_METHODS or is_cython_function(member):
            self._members[name] = "value", self._function(member, False)
        elif has_own(type(member), "__get__") and not self._code.is_code(member):
            self._members[name] = self._descriptor(name, member)
        else:
            self._members[name] = self._variable(name)

    def _function(self, function: Any, prefers_device: bool) -> Value:
        return NONE if function is None else self._code.reference(function, prefers_device)

    def _property(self, name: str, member: Any) -> Variant:
        rules, getter = self._survey.rules, member.fget if isinstance(member, property) else member.func
        if rules.evaluates_properties and not self._is_record and not rules.mark_of(getter):
            return self._computed_property(name)
        # With no annotation it could not be an RPC.
        is_compiled = self._is_record or "return" not in getattr(getter, "__annotations__", {})
        if isinstance(member, property):
            return "property", (self._function(getter, is_compiled), self._function(member.fset, is_compiled))
        self._found.implied_names.add(cached_field(name))
        self._survey.assigned_attributes.add(cached_field(name))
        return "cached", (self._function(getter, is_compiled), cached_field(name))

    def _descriptor(self, name: str, member: Any) -> Variant:
        """One that is written in Python runs on the host."""
        if callable(member) or isinstance(member, functools.partialmethod | functools.singledispatchmethod):
            wrapped = getattr(member, "__wrapped__", None) or getattr(member, "func", None)
            return "value", self._code.reference(_annotated_like(wrapped, _dynamic_method(name)))
        if self._survey.rules.evaluates_properties:
            return self._computed_property(name)
        getter = _annotated_like(type(member).__get__, lambda subject: getattr(subject, name))
        return "property", (self._code.reference(getter), self._code.reference(_attribute_setter(name)))

    def _computed_property(self, name: str) -> Variant:
        """One whose value the host works out, and sends as a field."""
        self._found.implied_names.add(computed_field(name))
        return "computed_property", computed_field(name)

    def _variable(self, name: str) -> Variant:
        self._variables.add(name)
        own = vars(self._cls)
        folds = name.isupper() or name in own.get("kernel_invariants", ())
        is_assigned = name in self._survey.assigned_attributes or self._code.is_code(own.get(name))
        return "value", self._survey.member(Home(self._cls, name), self._label(name), is_assigned, folds)


def _flags(holder: object, *names: str) -> list[tuple[str, Value]]:
    return [(name, literal(bool(getattr(holder, name)))) for name in names]


def _is_constant(value: object) -> bool:
    return is_literal(value) or isinstance(value, enum.Enum)


def _runs_on_device(survey: Survey, function: object) -> bool:
    mark = survey.rules.mark_of(function)
    return mark is not None and mark.role in (Role.KERNEL, Role.PORTABLE)


def _is_generated(member: object) -> bool:
    """By `dataclass` or `Enum`, which the device has its own version of."""
    code = getattr(getattr(member, "__wrapped__", member), "__code__", None)
    is_enums = getattr(member, "__module__", None) == "enum" or getattr(member, "__objclass__", None) in (
        int,
        str,
        object,
    )
    return is_enums or (code is not None and code.co_filename == "<string>" and code.co_name.startswith("__"))


def _repr(subject: object) -> str:
    return repr(subject)


def _str(subject: object) -> str:
    return str(subject)


def _format(subject: object, spec: str) -> str:
    return format(subject, spec)


def _constructor(cls: type) -> Any:
    def construct(actual: type, /, *arguments: Any, **keywords: Any) -> Any:
        return actual(*arguments, **keywords)

    construct.__annotations__["return"] = cls
    construct.__qualname__ = cls.__qualname__
    return construct


def _dynamic_method(name: str) -> Any:
    def call(subject: object, /, *arguments: Any, **keywords: Any) -> Any:
        return getattr(subject, name)(*arguments, **keywords)

    del call.__annotations__["return"]
    call.__name__ = call.__qualname__ = name
    return call


def _attribute_setter(name: str) -> Any:
    def assign(subject: object, value: object) -> None:
        setattr(subject, name, value)

    return assign


def _annotated_like(model: object, function: Any) -> Any:
    function.__annotations__.update({name: hint for name, hint in hints_of(model).items() if name == "return"})
    return function
