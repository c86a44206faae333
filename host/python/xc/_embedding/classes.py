"""A class of the script's, as the glue declares it to the compiler."""

from __future__ import annotations

import dataclasses
import enum
import functools
import keyword
import types
from typing import TYPE_CHECKING, Any

from xc._embedding.annotations import hints_of, own_annotations
from xc._guards import Guard
from xc._numpy_generators import GENERATOR_STATE, is_numpy_generator
from xc._roles import Role
from xc._shapes import Shape, is_cython_function, literal_text
from xc._variables import HASH_FIELD, cached_field, class_member, computed_field, has_own, in_class, is_called_each_time

if TYPE_CHECKING:
    from xc._embedding.survey import Survey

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


def is_named_tuple(cls: type) -> bool:
    return issubclass(cls, tuple) and hasattr(cls, "_fields") and hasattr(cls, "_make")


def has_own_new(cls: type) -> bool:
    """Whether the script's code has a say in making an instance, before `__init__`."""
    owner = next(base for base in cls.__mro__ if "__new__" in vars(base))
    has_new = isinstance(cls.__new__, types.FunctionType) and "_fields" not in vars(owner)
    return not issubclass(cls, enum.Enum) and (has_new or has_own(type(cls), "__call__"))


def invariant_names(instance: object) -> set[str]:
    names = set(getattr(instance, "__dict__", {}).get("kernel_invariants", ()))
    for cls in type(instance).__mro__:
        names.update(vars(cls).get("kernel_invariants", ()))
        names.update(name for name, hint in own_annotations(cls).items() if "Final" in str(hint))
    return names


class HostClass:
    def __init__(self, cls: type, name: str) -> None:
        self.cls, self.name = cls, name
        self.shape: Shape | None = None
        self.bases: list[str] = []
        self.decorators: list[str] = []
        # Lines of its body: those whose order matters, and one for each member.
        self.declarations: list[str] = []
        self.members: dict[str, str] = {}
        self.invariants: list[str] = []
        # Fields that code reads without the script's naming them.
        self.implied_names: set[str] = set()
        # Its constructor and special methods compile for the device, marked or not.
        self.is_record = dataclasses.is_dataclass(cls) or issubclass(cls, enum.Enum | BaseException | tuple)
        self.is_made_on_device = self.is_record
        self._followed: set[str] = set()
        self._variables: set[str] = set()
        self._is_generator = is_numpy_generator(cls)
        # What a computed name can reach.
        self.fields: list[str] = []

    def begin(self, survey: Survey) -> None:
        cls = self.cls
        if self._is_generator:
            self.bases = [survey.spelling(("_xc.host.numpy_random", "ScriptsGenerator"))]
            self.implied_names.add(GENERATOR_STATE)
            survey.assigned_attributes.add(GENERATOR_STATE)
            return
        for base in cls.__bases__:
            is_library = survey.rules.library_reference(base) is not None
            if not is_library or issubclass(base, enum.Enum | BaseException) or issubclass(cls, enum.Enum):
                self.bases.append(survey.expression(base))
        if "__dataclass_fields__" in vars(cls):
            self._declare_dataclass(survey)
        elif isinstance(cls, enum.EnumMeta):
            self._declare_enum(survey)
        elif is_named_tuple(cls) and "_fields" in vars(cls):
            self._declare_named_tuple(survey)
        self.implied_names.update(getattr(cls, "__dataclass_fields__", ()), getattr(cls, "__match_args__", ()))
        if "__match_args__" in vars(cls):
            self.members["__match_args__"] = f"__match_args__ = {tuple(vars(cls)['__match_args__'])!r}"
        if not self.is_record:
            self._declare_host_behaviour(survey)
        elif has_own_new(cls) or has_own(cls, "__del__"):
            message = f"a kernel cannot make a {cls.__name__}, which has its own __new__ or __del__"
            refusal = f"unsupported({ascii(message)}, '')"
            self.members["_xc_construct"] = f"_xc_construct = classmethod(lambda *arguments, **keywords: {refusal})"
        self._declare_interceptors(survey)

    def _declare_interceptors(self, survey: Survey) -> None:
        for name in ("__setattr__", "__getattr__") if survey.rules.keeps_in_step else ("__getattr__",):
            method = vars(self.cls).get(name)
            is_own = isinstance(method, types.FunctionType) and not _is_generated(method)
            if is_own and (name == "__setattr__" or is_called_each_time(method)):
                self.members[name] = f"{name} = {survey.spelling(survey.reference(method, self.is_record))}"

    def _declare_dataclass(self, survey: Survey) -> None:
        options = vars(self.cls)["__dataclass_params__"]
        flags = (
            f"{name}={bool(getattr(options, name))}"
            for name in ("init", "repr", "eq", "order", "unsafe_hash", "frozen")
        )
        self.decorators.append(f"@{survey.expression(dataclasses.dataclass)}({', '.join(flags)})")
        fields = {field.name for field in dataclasses.fields(self.cls)}
        for name, field in vars(self.cls)["__dataclass_fields__"].items():
            is_passing = isinstance(field.type, dataclasses.InitVar)
            if name not in vars(self.cls).get("__annotations__", ()) or not (name in fields or is_passing):
                continue
            settings = [f"{flag}={bool(getattr(field, flag))}" for flag in ("init", "repr", "compare", "kw_only")]
            settings += [] if field.hash is None else [f"hash={bool(field.hash)}"]
            if field.default_factory is not dataclasses.MISSING:
                settings.append(f"default_factory={survey.spelling(survey.reference(field.default_factory, True))}")
            elif field.default is not dataclasses.MISSING:
                settings.append(self._default_setting(survey, name, field.default))
            annotation = "dataclasses.InitVar[object]" if is_passing else "object"
            self.declarations.append(f"{name}: {annotation} = dataclasses.field({', '.join(settings)})")
            self._followed.add(name)

    def _default_setting(self, survey: Survey, name: str, default: Any) -> str:
        if literal_text(default) is not None or isinstance(default, enum.Enum):
            return f"default={survey.expression(default)}"
        _, variable = survey.variable((id(self.cls), name), name, (lambda: default, lambda _: None), False)
        return f"default_factory=lambda: {variable}"

    def _declare_enum(self, survey: Survey) -> None:
        for name, member in getattr(self.cls, "__members__").items():
            self._followed.add(name)
            # A value that the device cannot have gives way to one that no operation accepts.
            value = (
                survey.expression(member.value) if literal_text(member.value) else f"(UntypedResult(), {member.name!r})"
            )
            self.declarations.append(f"{name} = {value}")
        self._followed.update(("__init__", "__new__"))
        fallback = vars(self.cls).get("_missing_")
        if isinstance(fallback, classmethod):
            self._followed.add("_missing_")
            function = survey.spelling(survey.reference(fallback.__func__, True))
            self.members["_missing_"] = f"_missing_ = classmethod({function})"

    def _declare_named_tuple(self, survey: Survey) -> None:
        self.bases = [survey.spelling(("typing", "NamedTuple"))]
        defaults = vars(self.cls)["_field_defaults"]
        for name in vars(self.cls)["_fields"]:
            has_default = name in defaults and (literal_text(defaults[name]) or isinstance(defaults[name], enum.Enum))
            self.declarations.append(
                f"{name}: object" + (f" = {survey.expression(defaults[name])}" if has_default else "")
            )
        self._followed.update(vars(self.cls)["_fields"], _GENERATED_FOR_TUPLES)

    def _declare_host_behaviour(self, survey: Survey) -> None:
        """An ordinary object shows, hashes and is made as on the host."""
        cls = self.cls
        for name, result in (("__repr__", "repr"), ("__str__", "str"), ("__format__", "format")):
            if not _runs_on_device(survey, getattr(cls, name)):
                self.members[name] = f"{name} = {survey.expression(_TEXT_MAKERS[result])}"
                self._followed.add(name)
        hasher = getattr(cls, "__hash__")
        if hasher not in (None, object.__hash__) and not _runs_on_device(survey, hasher):
            self.members["__hash__"] = f"def __hash__(self): return self.{HASH_FIELD}"
            self.implied_names.add(HASH_FIELD)
            self._followed.add("__hash__")
        initialiser = getattr(cls, "__init__")
        self.is_made_on_device = _runs_on_device(survey, initialiser) and not (
            has_own_new(cls) or has_own(cls, "__del__")
        )
        if not self.is_made_on_device:
            construct = survey.expression(_constructor(cls))
            self.members["__init__"] = f"_xc_construct = classmethod({construct})"
            self._followed.add("__init__")
        else:
            # In place of a base's, which would make it on the host.
            self.members["_xc_construct"] = "_xc_construct = classmethod(construct)"

    def follow(self, survey: Survey) -> None:
        if self._is_generator:
            return
        own = vars(self.cls)
        is_dynamic = "__getattr__" in own and "__getattr__" not in self.members
        if survey.rules.keeps_in_step and not issubclass(self.cls, enum.Enum | tuple):
            self._declare_future_variables(survey)
        if "__doc__" in survey.attributes and not self.is_record:
            self.members["__doc__"] = f"__doc__ = {ascii(self.cls.__doc__)}"
        for name in sorted((survey.attributes | _SPECIAL_METHODS) - self._followed):
            self._followed.add(name)
            is_plain = name in _SPECIAL_METHODS or not (name.startswith("__") and name.endswith("__"))
            if not is_plain or keyword.iskeyword(name):
                continue
            if self._hides(name):
                message = f"'{self.cls.__name__}' has a __getattribute__, so a kernel can only call its methods"
                self.members[name] = f"{name} = property(lambda self: unsupported({ascii(message)}, ''))"
            elif name in own:
                if callable(own[name]):
                    survey.guards.append(Guard(functools.partial(own.get, name), own[name], self._label(name)))
                survey.exception_classes.update(dict.fromkeys(_CAUGHT_FROM.get(name, ())))
                self._declare_member(survey, name, own[name])
            elif is_dynamic and name not in _SPECIAL_METHODS and not hasattr(self.cls, name):
                self.members[name] = f"{name} = {survey.expression(_dynamic_method(name))}"
            elif isinstance(self.cls, enum.EnumMeta) and self.declarations:
                self._declare_member_attribute(survey, name)

    def _hides(self, name: str) -> bool:
        is_data = name not in _SPECIAL_METHODS and not callable(getattr(self.cls, name, None))
        return is_data and has_own(self.cls, "__getattribute__")

    def _declare_future_variables(self, survey: Survey) -> None:
        """Those that a kernel may give the class, and that until then are a base's or nobody's."""
        for name in sorted(survey.class_attributes - vars(self.cls).keys() - self.members.keys() - self.implied_names):
            if not name.startswith("__") and not hasattr(type(class_member(self.cls, name)), "__get__"):
                self._declare_variable(survey, name)

    def guard_against_new_members(self) -> Guard:
        absent = self._followed - vars(self.cls).keys() - self._variables
        return Guard(functools.partial(absent.isdisjoint, vars(self.cls)), True, f"the class {self.cls.__name__}")

    def _label(self, name: str) -> str:
        return f"{self.cls.__name__}.{name}"

    def _declare_member_attribute(self, survey: Survey, name: str) -> None:
        """What an enum's `__init__` gave its members."""
        members = list(getattr(self.cls, "__members__").values())
        if not name.startswith("_") and all(literal_text(vars(member).get(name, self)) for member in members):
            choices = "".join(
                f"{survey.expression(vars(it)[name])} if self is {self.name}.{it.name} else " for it in members
            )
            self.members[name] = f"{name} = property(lambda self: {choices}read_nothing())"

    def _declare_member(self, survey: Survey, name: str, member: Any) -> None:
        def function(subject: Any, prefers_device: bool) -> str:
            return "None" if subject is None else survey.spelling(survey.reference(subject, prefers_device))

        if isinstance(member, types.MemberDescriptorType | types.GetSetDescriptorType) or _is_generated(member):
            return
        if isinstance(member, property | functools.cached_property):
            getter = member.fget if isinstance(member, property) else member.func
            if survey.rules.evaluates_properties and not self.is_record and not survey.rules.mark_of(getter):
                self.members[name] = f"{name} = {self._computed_property(name)}"
                return
            # With no annotation it could not be an RPC.
            is_compiled = self.is_record or "return" not in getattr(getter, "__annotations__", {})
            if isinstance(member, functools.cached_property):
                self._declare_cached(survey, name, function(getter, is_compiled))
                return
            setter = function(member.fset, is_compiled)
            text = f"property({function(getter, is_compiled)}, {setter})"
        elif isinstance(member, staticmethod | classmethod):
            text = f"{type(member).__name__}({function(member.__func__, False)})"
        elif isinstance(member, types.FunctionType | types.MethodDescriptorType | types.WrapperDescriptorType):
            text = function(member, self.is_record and name in _SPECIAL_METHODS)
        elif name in _SPECIAL_METHODS or is_cython_function(member):
            text = function(member, False)
        elif has_own(type(member), "__get__") and not survey.is_static(member):
            text = self._descriptor(survey, name, member)
        else:
            self._declare_variable(survey, name)
            return
        self.members[name] = f"{name} = {text}"

    def _descriptor(self, survey: Survey, name: str, member: Any) -> str:
        """One that is written in Python runs on the host."""
        if callable(member) or isinstance(member, functools.partialmethod | functools.singledispatchmethod):
            wrapped = getattr(member, "__wrapped__", None) or getattr(member, "func", None)
            return survey.expression(_annotated_like(wrapped, _dynamic_method(name)))
        if survey.rules.evaluates_properties:
            return self._computed_property(name)
        getter = _annotated_like(type(member).__get__, lambda subject: getattr(subject, name))
        setter = _attribute_setter(name)
        return f"property({survey.expression(getter)}, {survey.expression(setter)})"

    def _computed_property(self, name: str) -> str:
        """One whose value the host works out, and sends as a field."""
        self.implied_names.add(computed_field(name))
        return f"property(lambda self: self.{computed_field(name)})"

    def _declare_cached(self, survey: Survey, name: str, getter: str) -> None:
        kept = cached_field(name)
        self.implied_names.add(kept)
        survey.assigned_attributes.add(kept)
        lines = [
            *("@property", f"def {name}(self):"),
            *(f"    if not hasattr(self, {kept!r}): self.{kept} = {getter}(self)", f"    return self.{kept}"),
            *(f"@{name}.setter", f"def {name}(self, item): self.{kept} = item"),
        ]
        self.members[name] = "\n    ".join(lines)

    def _declare_variable(self, survey: Survey, name: str) -> None:
        self._variables.add(name)
        key, label = (id(self.cls), name), self._label(name)
        folds = name.isupper() or name in vars(self.cls).get("kernel_invariants", ())
        is_assigned = name in survey.assigned_attributes
        if survey.is_static(vars(self.cls).get(name)):
            is_assigned = True
        module, variable = survey.variable(key, label, in_class(self.cls, name), is_assigned, folds)
        constant = next((text for text, known in survey.constants.items() if known == variable and not module), None)
        self.members[name] = f"{name} = {constant or f'host_variable({variable!r})'}"

    def lines(self) -> list[str]:
        present = tuple(sorted(self.shape.present)) if self.shape else ()
        names = f"name={self.cls.__name__!r}, qualified_name={self.cls.__qualname__!r}"
        body = [*self.declarations, *(self.members[name] for name in sorted(self.members))] or ["pass"]
        return [
            f"@host_class({names}, present={present!r}, fields={tuple(self.fields)!r}, invariants={tuple(self.invariants)!r})",
            *self.decorators,
            f"class {self.name}({', '.join(self.bases)}):",
            *(f"    {line}" for line in body),
        ]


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


_TEXT_MAKERS = {"repr": _repr, "str": _str, "format": _format}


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
