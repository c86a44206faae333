"""`typing`, `typing_extensions`, `types` and `numbers`."""

import numbers
import types
from types import MappingProxyType, TracebackType
from typing import IO, Awaitable, BinaryIO, ChainMap, KeysView, Optional, Pattern, Type, assert_type, no_type_check

from lib_report import fails, show


class Port:
    def __enter__(self):
        return self

    def __exit__(self, cls: Optional[Type[BaseException]], error, frames: Optional[TracebackType]) -> bool:
        show(isinstance(frames, TracebackType))
        return True

    @no_type_check
    def copy(self, source: Optional[BinaryIO], log: "IO[str] | None", names: KeysView[str]) -> Optional[Awaitable[int]]:
        show(list(names))


def search(pattern: Optional[Pattern[str]] = None):
    yield pattern


with Port() as port:
    port.copy(None, None, {"a": 1}.keys())
    raise OSError
show(assert_type(3, int), ChainMap({"a": 1})["a"])

for subject in search, lambda: 0, port.copy, search(), None, types, ...:
    show(
        isinstance(subject, types.FunctionType),
        isinstance(subject, types.MethodType),
        isinstance(subject, types.GeneratorType),
        isinstance(subject, types.NoneType),
        isinstance(subject, types.ModuleType),
        isinstance(subject, types.EllipsisType),
    )

settings = {"rate": 9600}
view = MappingProxyType(settings)
settings["bits"] = 8
show(view, str(view), len(view), view["rate"], view.get("stop"), list(view.items()), view == settings, view | {"a": 1})
show(dict(view), "bits" in view, list(reversed(view)), view.copy())
fails(lambda: view["parity"])
try:
    view["rate"] = 1  # xc: ignore
except TypeError as error:
    print(error)

for number in 1, True, 1.5, 2j, "1", None:
    show(*[isinstance(number, kind) for kind in (numbers.Number, numbers.Complex, numbers.Real, numbers.Rational)])
    show(isinstance(number, numbers.Integral))
