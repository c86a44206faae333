"""`__dict__` and `globals()`. Only the objects, classes and modules that need a dict have one."""

from types import MappingProxyType
from typing import Any, NoReturn

from _xc.containers.dicts import dict, refuse_key
from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import (
    ABSENT,
    Const,
    class_of,
    delete_own,
    each_field,
    each_member,
    get_attribute,
    has_method,
    inline,
    is_all_users,
    is_constant,
    is_overridden,
    lang,
    make,
    own_field,
    put_field,
    reaches_finalizer,
    set_own,
    split,
    unsupported,
    value,
)
from _xc.model.attributes import no_attribute


class Namespace(dict):
    """A change goes to the owner's attribute, and the compiler's code for that brings it back here."""

    _shown_name = "dict"

    @inline
    def _held_owner(self) -> Any:
        owner = self._owner
        if owner is None:
            stop_unsupported(
                "the __dict__ of an object that has or holds a finalizer can be changed only directly,"
                " as in x.__dict__[name] = value"
            )
        return owner

    def __setitem__(self, key: Const, item: Any) -> None:
        set_own(self._held_owner(), as_name(key), item)

    _store = __setitem__

    def __delitem__(self, key: Const) -> None:
        if key not in self:
            refuse_key(key)
        delete_own(self._held_owner(), as_name(key))

    def setdefault(self, key: Const, default: Any = None, /) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def pop(self, key: Const, default: Any = ABSENT, /) -> Any:
        if default is not ABSENT and key not in self:
            return default
        item = self[key]
        del self[key]
        return item

    def popitem(self) -> Any:
        for key in reversed(self):
            return key, self.pop(key)
        fail(KeyError, "popitem(): dictionary is empty")

    def clear(self) -> None:
        for key in list(self):
            del self[key]


@inline
def as_name(key: Const) -> str:
    if isinstance(key, str):
        return key
    stop_unsupported("a key in __dict__ must be a string")


def namespace_of(owner: Any) -> Any:
    namespace = own_field(owner, "_namespace", None)
    if namespace is None:
        namespace = Namespace()
        put_field(owner, "_namespace", namespace)
    return namespace


@lang("note_attribute")
def note_attribute(owner: Any, name: str, item: Any) -> None:
    if item is ABSENT:
        dict.pop(namespace_of(owner), name, None)
    else:
        dict.__setitem__(namespace_of(owner), name, item)


@lang("forget_attribute")
def forget_attribute(owner: Any, name: str) -> None:
    if dict.pop(namespace_of(owner), name, no_attribute) is no_attribute:
        no_attribute(owner, name)


@lang("unnamed_attribute")
def unnamed_attribute(owner: Any, name: str) -> Any:
    namespace = own_field(owner, "_namespace", None)
    entry = -1 if namespace is None else namespace._entry_of(name)
    return ABSENT if namespace is None or entry < 0 else namespace._value_at(entry)


@lang("instance_namespace")
def instance_namespace(owner: Any) -> Any:
    namespace = namespace_of(owner)
    # The cycle would put off the finalizer.
    namespace._owner = None if reaches_finalizer(owner) else owner
    return namespace


@lang("lend_namespace")
@inline
def lend_namespace(namespace: Any, owner: Any) -> Any:
    return make(LentNamespace, namespace, owner) if isinstance(namespace, Namespace) else namespace


@value
class LentNamespace:
    """A `Namespace` that has its owner for as long as one change takes."""

    _namespace: Any
    _owner: Any

    def __enter__(self) -> Any:
        self._namespace._owner = self._owner
        return self._namespace

    def __exit__(self, *exception: Any) -> None:
        instance_namespace(self._owner)

    def __getitem__(self, key: Any) -> Any:
        return self._namespace[key]

    def __setitem__(self, key: Const, item: Any) -> None:
        set_own(self._owner, as_name(key), item)

    def __delitem__(self, key: Const) -> None:
        with self as namespace:
            del namespace[key]

    def update(self, /, *sources: Any, **keywords: Any) -> None:
        with self as namespace:
            namespace.update(*sources, **keywords)

    def setdefault(self, key: Const, default: Any = None, /) -> Any:
        with self as namespace:
            return namespace.setdefault(key, default)

    def pop(self, key: Const, default: Any = ABSENT, /) -> Any:
        with self as namespace:
            return namespace.pop(key, default)

    def popitem(self) -> Any:
        with self as namespace:
            return namespace.popitem()

    def clear(self) -> None:
        with self as namespace:
            namespace.clear()


class getset_descriptor: ...


@lang("class_namespace")
def class_namespace(cls: Any) -> Any:
    """A copy, with CPython's own entries where it has them."""
    entries = {"__module__": cls.__module__}
    if cls.__doc__ is not None:
        entries["__doc__"] = cls.__doc__
    each_member(cls, add_member, entries)
    if cls.__bases__ == (object,):
        entries["__dict__"] = getset_descriptor()
        entries["__weakref__"] = getset_descriptor()
    entries.setdefault("__doc__", None)
    entries.update(namespace_of(cls))
    return MappingProxyType(entries)


def add_member(name: str, member: Any, entries: Any) -> None:
    if name != "__doc__":
        entries[name] = member


def copy_fields(source: Any, target: Any, convert: Any) -> None:
    """Gives the result of `allocate_like(source)` what `convert` makes of each of its fields."""
    each_field(source, copy_field, target, convert)


def copy_field(name: Const, item: Any, target: Any, convert: Any) -> None:
    if not isinstance(item, Namespace) or name != "$namespace":
        put_field(target, name, convert(item))
        return
    for key, entry in item.items():
        note_attribute(target, key, convert(entry))


@value(distinct=True)
class ModuleVariables:
    _module: Any

    def __getitem__(self, name: Const) -> Any:
        item = get_attribute(self._module, as_name(name), ABSENT)
        if item is ABSENT:
            refuse_key(name)
        return item

    def get(self, name: Const, default: Any = None, /) -> Any:
        return get_attribute(self._module, as_name(name), default)

    def __contains__(self, name: Const) -> bool:
        return get_attribute(self._module, as_name(name), ABSENT) is not ABSENT

    def __setitem__(self, name: Const, item: Any) -> None:
        setattr(self._module, as_name(name), item)

    def __delitem__(self, name: Const) -> None:
        delattr(self._module, as_name(name))

    def setdefault(self, name: Const, default: Any = None, /) -> Any:
        if name not in self:
            self[name] = default
        return self[name]

    def update(self, source: Any = (), /, **keywords: Any) -> None:
        for name, item in dict(source, **keywords).items():
            self[name] = item

    def keys(self) -> NoReturn:
        unsupported("a module's variables cannot be listed", "keep the values in a dict")

    values = keys
    items = keys
    copy = keys
    __iter__ = keys
    __len__ = keys
    __repr__ = keys


@lang("module_namespace")
@inline
def module_namespace(module: Any) -> Any:
    return make(ModuleVariables, module)


@lang("added_global")
def added_global(module: Any, name: Const) -> Any:
    """A name that only a store through `globals()` can have given a value."""
    item = get_attribute(module, name, ABSENT)
    if item is ABSENT:
        fail(NameError, "name '" + name + "' is not defined")
    return item


OBJECT_NAMES = (
    "class delattr dir doc eq format ge getattribute getstate gt hash init init_subclass le lt ne new reduce reduce_ex"
    " repr setattr sizeof str subclasshook"
)


@split
def dir(subject: Any = ABSENT, /) -> Any:
    if subject is ABSENT:
        unsupported("a scope's variables cannot be listed", "keep the values in a dict")
    if is_overridden(subject, "__dir__"):
        return sorted(subject.__dir__())
    cls = subject if isinstance(subject, type) else class_of(subject)
    if not is_all_users(cls) or hasattr(cls, "__field_names__") or hasattr(cls, "__slots__"):
        return make(Directory, subject)
    names = {"__" + name + "__" for name in OBJECT_NAMES.split()}
    add_class_names(cls.__mro__[:-1], names)
    if not isinstance(subject, type):
        names.update(subject.__dict__)
    return sorted(names)


def add_class_names(classes: Any, names: Any) -> None:
    if len(classes):
        names.update(classes[0].__dict__)
        add_class_names(classes[1:], names)


@value(distinct=True)
class Directory:
    """The names of something that the library has a part in. They can be asked for, but a list would not be CPython's."""

    _subject: Any

    def __contains__(self, name: Const) -> bool:
        if has_method(self._subject, "__getattr__"):
            unsupported("the names of an object with `__getattr__` cannot be listed", "use hasattr()")
        return (is_constant(name) and has_method(self._subject, name)) or hasattr(self._subject, name)

    def __iter__(self) -> NoReturn:
        unsupported("only the names of your own plain classes and their instances can be listed", "use hasattr()")

    def __getitem__(self, other: Any) -> NoReturn:
        self.__iter__()

    __len__ = __iter__
    __repr__ = __iter__
    __eq__ = __getitem__
