"""Compares caches behind one abstract interface."""

import abc
import collections
import functools
import sys
from typing import Dict, Hashable, List, Optional


class Cache(abc.ABC):
    policies: List[type] = []

    def __init_subclass__(cls, **kwargs):
        super().__init_subclass__(**kwargs)
        Cache.policies.append(cls)

    def __init__(self, capacity: int):
        self.capacity = capacity
        self.hits = self.misses = 0

    def __call__(self, function):
        @functools.wraps(function)
        def cached(*args):
            value = self.get(args)
            if value is None:
                self.misses += 1
                self.put(args, value := function(*args))
            else:
                self.hits += 1
            return value

        return cached

    @abc.abstractmethod
    def get(self, key: Hashable) -> Optional[int]:
        """The value, or None."""

    @abc.abstractmethod
    def put(self, key: Hashable, value: int) -> None:
        raise NotImplementedError


class LRU(Cache):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.data = collections.OrderedDict()

    def get(self, key):
        if key in self.data:
            self.data.move_to_end(key)
            return self.data[key]

    def put(self, key, value):
        self.data[key] = value
        while len(self.data) > self.capacity:
            self.data.popitem(last=False)


class LFU(Cache):
    def __init__(self, capacity):
        super().__init__(capacity)
        self.data: Dict[Hashable, list] = {}

    def get(self, key):
        try:
            entry = self.data[key]
        except KeyError:
            return None
        entry[0] += 1
        return entry[1]

    def put(self, key, value):
        if len(self.data) >= self.capacity:
            del self.data[min(self.data, key=lambda k: self.data[k][0])]
        self.data[key] = [1, value]


def main(argv=None) -> int:
    for policy in Cache.policies:
        cache = policy(capacity=6)

        @cache
        def paths(w, h):
            return 1 if 0 in (w, h) else paths(w - 1, h) + paths(w, h - 1)

        sys.stdout.write(f"{policy.__name__}: {paths(5, 5)} with {cache.hits}/{cache.hits + cache.misses} hits\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
