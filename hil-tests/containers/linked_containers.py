"""A doubly linked list and a hash table that behave like the built-in ones."""

from collections.abc import MutableMapping, MutableSequence


class LinkedList(MutableSequence):
    class _Node:
        def __init__(self, value=None):
            self.value = value
            self.prev = self.next = self

    def __init__(self, items=()):
        self._head = self._Node()
        self._len = 0
        self.extend(items)

    def _at(self, index):
        if not -self._len <= index < self._len:
            raise IndexError("index out of range")
        node = self._head.next
        for _ in range(index % self._len):
            node = node.next
        return node

    def __len__(self):
        return self._len

    def __getitem__(self, index):
        if isinstance(index, slice):
            return type(self)(self[i] for i in range(*index.indices(len(self))))
        return self._at(index).value

    def __setitem__(self, index, value):
        self._at(index).value = value

    def __delitem__(self, index):
        node = self._at(index)
        node.prev.next, node.next.prev = node.next, node.prev
        self._len -= 1

    def insert(self, index, value):
        after = self._at(index) if index < self._len else self._head
        node = LinkedList._Node(value)
        node.prev, node.next = after.prev, after
        after.prev.next = after.prev = node
        self._len += 1

    def __repr__(self):
        return " <-> ".join(map(repr, self)) or "(empty)"


_EMPTY, _GONE = object(), object()


class Table(MutableMapping):
    def __init__(self, *args, **kwargs):
        self._slots = [_EMPTY] * 4
        self.update(*args, **kwargs)

    def _probe(self, key):
        i = sum(map(ord, key))
        while (slot := self._slots[i % len(self._slots)]) is not _EMPTY and (slot is _GONE or slot[0] != key):
            i += 1
        return i % len(self._slots)

    def __setitem__(self, key, value):
        if self._slots.count(_EMPTY) < 2:
            old, self._slots = list(self.items()), [_EMPTY] * (2 * len(self._slots))
            self.update(old)
        self._slots[self._probe(key)] = key, value

    def __getitem__(self, key):
        slot = self._slots[self._probe(key)]
        if slot is _EMPTY:
            raise KeyError(key)
        return slot[1]

    def __delitem__(self, key):
        self[key]
        self._slots[self._probe(key)] = _GONE

    def __iter__(self):
        return (slot[0] for slot in self._slots if isinstance(slot, tuple))

    def __len__(self):
        return sum(1 for _ in self)


xs = LinkedList("abcd")
xs.reverse()
xs += "ef"
xs.remove("c")
print(xs, xs[1::2], xs.pop(), "a" in xs, LinkedList())
t = Table({"one": 1}, two=2, three=3.0)
t.setdefault("four", 4)
print(t.pop("two"), dict(t), t.get("two", "gone"), t == {"one": 1, "three": 3, "four": 4})
