"""Names for the classes that are not builtins."""

from collections.abc import Mapping
from typing import Any

from _xc import exceptions, generators, objects
from _xc.intrinsics import form, has_method, mistake

BuiltinFunctionType = objects.builtin_function_or_method
BuiltinMethodType = objects.builtin_function_or_method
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
AsyncGeneratorType = form()
CellType = form()
ClassMethodDescriptorType = form()
CodeType = form()
CoroutineType = form()
FrameType = form()
GenericAlias = form()
GetSetDescriptorType = form()
MemberDescriptorType = form()
MethodDescriptorType = form()
MethodWrapperType = form()
UnionType = form()
WrapperDescriptorType = form()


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
