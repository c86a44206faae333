"""Names for the classes that are not builtins."""

from collections.abc import Mapping
from functools import update_wrapper
from typing import Any

from _xc.containers.sequences import is_being_shown, item_repr
from _xc.control import async_generators, coroutines, exceptions, generators
from _xc.control.arguments import Keywords
from _xc.intrinsics import (
    Const,
    address_of,
    class_of,
    form,
    has_method,
    is_coroutine_function,
    keep_address,
    keyword_names,
    keyword_values,
    mistake,
    split,
)
from _xc.model import objects

AsyncGeneratorType = async_generators.async_generator
BuiltinFunctionType = objects.builtin_function_or_method
BuiltinMethodType = objects.builtin_function_or_method
CoroutineType = coroutines.coroutine
EllipsisType = objects.ellipsis
FunctionType = objects.function
GeneratorType = generators.generator
LambdaType = objects.function
MethodType = objects.method
ModuleType = objects.module
NoneType = objects.NoneType
NotImplementedType = objects.NotImplementedType
TracebackType = exceptions.traceback

# No value has one of these classes, so they serve only in annotations.
CellType = form()
ClassMethodDescriptorType = form()
CodeType = form()
FrameType = form()
GenericAlias = form()
GetSetDescriptorType = form()
MemberDescriptorType = form()
MethodDescriptorType = form()
MethodWrapperType = form()
UnionType = form()
WrapperDescriptorType = form()


def coroutine(func: Any) -> Any:
    if is_coroutine_function(func):
        return func

    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        made = func(*arguments, **keywords)
        return coroutines.AwaitableGenerator(made) if isinstance(made, generators.generator) else made

    return update_wrapper(wrapper, func)


class mappingproxy(Mapping):
    def __init__(self, mapping: Any) -> None:
        if not has_method(mapping, "__getitem__") or isinstance(mapping, (list, tuple)):
            mistake(TypeError, "mappingproxy() argument must be a mapping, not {}", mapping)
        self._mapping = mapping

    def __getitem__(self, key: Any) -> Any:
        return self._mapping[key]

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __iter__(self) -> Any:
        return iter(self._mapping)

    def __reversed__(self) -> Any:
        return reversed(self._mapping)

    def get(self, key: Any, default: Any = None, /) -> Any:
        return self._mapping.get(key, default)

    def keys(self) -> Any:
        return self._mapping.keys()

    def values(self) -> Any:
        return self._mapping.values()

    def items(self) -> Any:
        return self._mapping.items()

    def copy(self) -> Any:
        return self._mapping.copy()

    def __eq__(self, other: Any) -> Any:
        return self._mapping == other

    def __or__(self, other: Any) -> Any:
        return self._mapping | other

    def __ror__(self, other: Any) -> Any:
        return other | self._mapping

    def __str__(self) -> str:
        return str(self._mapping)

    def __repr__(self) -> str:
        return f"mappingproxy({self._mapping!r})"


MappingProxyType = mappingproxy


class SimpleNamespace:
    __hash__ = None

    def __init__(self, /, **fields: Any) -> None:
        _set_fields(self, fields)

    def __eq__(self, other: Any) -> Any:
        return vars(self) == vars(other) if isinstance(other, SimpleNamespace) else NotImplemented

    def __repr__(self) -> str:
        name = "namespace" if class_of(self) is SimpleNamespace else class_of(self).__name__
        if is_being_shown(address_of(self)):
            return name + "(...)"
        fields = [f"{key}={item_repr(item, address_of(self))}" for key, item in vars(self).items()]
        keep_address(self)
        return f"{name}({', '.join(fields)})"


@split
def _set_fields(namespace: Any, fields: Any) -> None:
    """Names that are written out become fields with types of their own."""
    if isinstance(fields, Keywords):
        _set_each(namespace, keyword_names(fields), keyword_values(fields))
    else:
        for name, item in fields.items():
            setattr(namespace, name, item)


def _set_each(namespace: Any, names: Const, items: Any) -> None:
    if len(names):
        setattr(namespace, names[0], items[0])
        _set_each(namespace, names[1:], items[1:])
