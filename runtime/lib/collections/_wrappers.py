"""`ChainMap`, `UserDict` and `UserList`, which keep their items in plain containers."""

from collections.abc import MutableMapping, MutableSequence
from typing import Any

from _xc.containers.sequences import Ordered, call_repr
from _xc.intrinsics import allocate_like, class_of, fresh, has_method
from _xc.model.comparisons import order
from _xc.model.namespaces import copy_fields


class ChainMap(MutableMapping):
    def __init__(self, *maps: Any) -> None:
        self.maps = list(maps) or [{}]

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def __getitem__(self, key: Any) -> Any:
        for mapping in self.maps:
            try:
                return mapping[key]
            except KeyError:
                pass
        return self.__missing__(key)

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __contains__(self, key: Any) -> bool:
        return any(key in mapping for mapping in self.maps)

    def _keys(self) -> Any:
        return {key: None for mapping in reversed(self.maps) for key in mapping}

    def __len__(self) -> int:
        return len(self._keys())

    def __iter__(self) -> Any:
        return iter(self._keys())

    def __repr__(self) -> str:
        return call_repr(class_of(self).__name__, tuple(self.maps))

    @fresh
    def copy(self) -> Any:
        return class_of(self)(self.maps[0].copy(), *self.maps[1:])

    __copy__ = copy

    @fresh
    def new_child(self, m: Any = None) -> Any:
        return class_of(self)({} if m is None else m, *self.maps)

    @property
    def parents(self) -> Any:
        return class_of(self)(*self.maps[1:])

    def __setitem__(self, key: Any, item: Any) -> None:
        self.maps[0][key] = item

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def pop(self, key: Any, *default: Any) -> Any:
        if key not in self.maps[0] and len(default) == 0:
            raise KeyError(f"Key not found in the first mapping: {key!r}")
        return self.maps[0].pop(key, *default)

    def popitem(self) -> Any:
        if not self.maps[0]:
            raise KeyError("No keys found in the first mapping.")
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if has_method(other, "_is_mapping") else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return class_of(self)({**other, **self}) if has_method(other, "_is_mapping") else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.maps[0].update(other)
        return self


class UserDict(MutableMapping):
    def __init__(self, dict: Any = None, /, **keywords: Any) -> None:
        self.data = {}
        if dict is not None:
            self.update(dict)
        if keywords:
            self.update((), **keywords)

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, key: Any) -> Any:
        if key not in self.data and has_method(self, "__missing__"):
            return self.__missing__(key)
        return self.data[key]

    def __setitem__(self, key: Any, item: Any) -> None:
        self.data[key] = item

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __iter__(self) -> Any:
        return iter(self.data)

    def __contains__(self, key: Any) -> bool:
        return key in self.data

    def __repr__(self) -> str:
        return repr(self.data)

    def __or__(self, other: Any) -> Any:
        return class_of(self)(self.data | _contents(other)) if isinstance(other, (UserDict, dict)) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return class_of(self)(other | self.data) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.data |= _contents(other)
        return self

    @fresh
    def copy(self) -> Any:
        if class_of(self) is UserDict:
            return UserDict(self.data)
        result = _with_data(self, {})
        result.update(self)
        return result

    def __copy__(self) -> Any:
        return _with_data(self, self.data.copy())


class UserList(MutableSequence, Ordered):
    __hash__ = None

    def __init__(self, initlist: Any = None) -> None:
        self.data = [] if initlist is None else list(_contents(initlist))

    def __repr__(self) -> str:
        return repr(self.data)

    def __eq__(self, other: Any) -> Any:
        return self.data == _contents(other)

    def _order(self, other: Any, ordering: Any) -> Any:
        return order(self.data, _contents(other), ordering)

    def __contains__(self, item: Any) -> bool:
        return item in self.data

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, i: Any) -> Any:
        return class_of(self)(self.data[i]) if isinstance(i, slice) else self.data[i]

    def __setitem__(self, i: Any, item: Any) -> None:
        self.data[i] = item

    def __delitem__(self, i: Any) -> None:
        del self.data[i]

    def __add__(self, other: Any) -> Any:
        return class_of(self)(self.data + list(_contents(other)))

    def __radd__(self, other: Any) -> Any:
        return class_of(self)(list(_contents(other)) + self.data)

    def __iadd__(self, other: Any) -> Any:
        self.data += _contents(other)
        return self

    def __mul__(self, n: Any) -> Any:
        return class_of(self)(self.data * n)

    __rmul__ = __mul__

    def __imul__(self, n: Any) -> Any:
        self.data *= n
        return self

    def append(self, item: Any) -> None:
        self.data.append(item)

    def insert(self, i: Any, item: Any) -> None:
        self.data.insert(i, item)

    def pop(self, i: Any = -1) -> Any:
        return self.data.pop(i)

    def remove(self, item: Any) -> None:
        self.data.remove(item)

    def clear(self) -> None:
        self.data.clear()

    @fresh
    def copy(self) -> Any:
        return class_of(self)(self)

    def __copy__(self) -> Any:
        return _with_data(self, self.data.copy())

    def count(self, item: Any) -> int:
        return self.data.count(item)

    def index(self, item: Any, *bounds: Any) -> int:
        return self.data.index(item, *bounds)

    def reverse(self) -> None:
        self.data.reverse()

    def sort(self, *, key: Any = None, reverse: Any = False) -> None:
        self.data.sort(key=key, reverse=reverse)

    def extend(self, other: Any) -> None:
        self.data.extend(_contents(other))


def _with_data(wrapper: Any, data: Any) -> Any:
    result = allocate_like(wrapper)
    copy_fields(wrapper, result, lambda item: item)
    result.data = data
    return result


def _contents(subject: Any) -> Any:
    return subject.data if isinstance(subject, (UserDict, UserList)) else subject
