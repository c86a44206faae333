"""What the compiler provides to the library. Nothing here checks its preconditions. See docs/library.md.

Arguments are positional. An `int` parameter also takes a `bool` or an instance of a subclass of `int`.
"""

from typing import Any, NoReturn

__lang__ = ("intrinsics", "lends_no_names")

# Annotations. The storage kinds are also values, which the memory functions take.
Const: Any
i8: Any
u8: Any
i16: Any
u16: Any
i32: Any
u32: Any
i64: Any
f32: Any
f64: Any
size: Any

# Markers, to be tested with `is`.
STOP: Any
ABSENT: Any
UNBOUND: Any
NOT_STARTED: Any

def form() -> Any:
    """`name = form()` declares a name that the frontend gives its meaning, such as `Optional` or `dataclass`."""

# Decorators.
def lang(item: str) -> Any:
    """Makes a top-level function or class the one that the compiler means by this language item. It comes first."""

def inline(function: Any) -> Any:
    """Inlined at every optimisation level."""

def never_inline(function: Any) -> Any: ...
def cold(function: Any) -> Any:
    """Never inlined, and the paths that call it are unlikely."""

def precomputed(function: Any) -> Any:
    """A call on constants runs in the compiler, unless it raises or takes too long.

    The result depends on the arguments alone, and holds only numbers, `str`, `bytes`, tuples and `@value`s of those.
    """

def fresh(function: Any) -> Any:
    """One instance for each call site, so that callers do not share the type of a container that it makes."""

def split(function: Any) -> Any:
    """One instance for each combination of its arguments' members, so that no parameter is a union."""

def takes_wide_pairs(function: Any) -> Any:
    """With `split`: where its first two arguments are both wide unions of the user's objects, it gets them whole."""

def rarely_none(function: Any) -> Any:
    """Its callers usually know that the result is not None, so that draws no warning."""

def no_alloc(function: Any) -> Any:
    """A compile error if a call can allocate, except to raise an exception that leaves it."""

def interrupt_entry(function: Any) -> Any:
    """What every interrupt runs, with no arguments. Calling it makes no code, but makes it part of the program."""

def extern(symbol: str, pure: bool = False) -> Any:
    """A C function. Annotate it with storage kinds, `int`, `float`, `bool`, `None`, `NoReturn`, `Memory`, `object`."""

def value(cls: Any = ..., *, distinct: bool = False) -> Any:
    """An immutable record of the annotated fields, built by `make` in `__new__`, with no identity or allocation.

    Two records of one class join field by field, unless the class is `distinct`: then they stay apart in a union.
    """

def shared(cls: Any) -> Any:
    """A heap class with one type for all its instances. For classes whose fields always have the same types."""

def replaces(*functions: Any) -> Any:
    """In `_xc.micropython.variants`: a module that was written for MicroPython calls this in place of those."""

def structural(*names: str) -> Any:
    """Whatever has these methods is an instance of the class."""

# Questions about types. Their answers are literals, unless an argument is a union.
def has_method(x: Any, name: str) -> bool:
    """Whether the class of `x` defines `name` as anything but `None`. In a condition it narrows `x`."""

def is_disabled(x: Any, name: str) -> bool:
    """Whether the class of `x` sets `name` to `None`, which forbids any fallback."""

def is_callable(x: Any) -> bool:
    """In a condition it narrows `x`."""

def is_instance(x: Any, classes: Any) -> bool:
    """The builtin `isinstance`."""

def is_subclass(cls: Any, classes: Any) -> bool: ...
def is_constant(x: Any) -> bool:
    """Whether `x` is a literal."""

def is_coroutine_function(x: Any) -> bool: ...
def is_fixed_tuple(x: Any) -> bool: ...
def same_method(x: Any, y: Any, name: str) -> bool:
    """Whether the classes of `x` and `y` find the same definition of `name`."""

def is_overridden(x: Any, name: str) -> bool:
    """Whether the definition of `name` that the class of `x` finds is a user's, and not the library's."""

def is_firmware() -> bool:
    """Whether the program imports `machine` or the like, and so is no program of CPython's."""

def has_single_floats() -> bool:
    """Whether a `float` has 32 bits. `float_bits` still gives a double's, and a pure C function's name gets an `f`."""

def makes_big_ints() -> bool:
    """Whether bytes, powers and the like give an `int` of any size."""

def converts_to_big_ints() -> bool:
    """Whether texts, floats and sums do, too."""

def has_signed_powers() -> bool:
    """Whether a power in the library gives a `float` or a `complex` where CPython's does."""

def has_foreign_code() -> bool:
    """Whether the program has a `.pyi` file, and so functions in C or Rust."""

def has_template_paths() -> bool:
    """Whether a text of the user's has a field like `{0.name}` or `{table[key]}`."""

def has_wide_sources() -> bool:
    """Whether the user's files may give a text beyond ASCII."""

def is_told_apart(cls: Any) -> bool:
    """Whether the program could see that a second run of the class's statement makes no new class."""

def annotated_classes(function: Any) -> Any:
    """A tuple of the classes in a function's first annotation."""

def is_all_users(cls: Any) -> bool:
    """Whether the class and all its bases but `object` are the user's, and written out."""

def has_own_value(cls: Any, name: str) -> bool:
    """Whether a variable of the class's own body is set."""

def class_of(x: Any) -> Any: ...
def mistake(exception: Any, message: str, *subjects: Any) -> NoReturn:
    """A failure that the types prove: reported at the user's line, and compiled to `raise exception(message)`.

    Each `{}` in the literal message stands for the class name of a subject, and each `{!c}` for a literal's value.
    """

def unsupported(message: str, hint: str) -> NoReturn:
    """A compile error at the user's line, if this call is live."""

# Objects.
def make(cls: Any, *fields: Any) -> Any:
    """An instance of a `@value` class."""

def allocate(cls: Any) -> Any:
    """An instance of a heap class with no field set, as from `object.__new__`."""

def static_instance(cls: Any) -> Any:
    """The one instance of a `@shared` class that exists without the heap. It starts with no field set."""

def get_attribute(x: Any, name: str, default: Any = ...) -> Any:
    """`getattr`. Here and below, a name that is no literal makes a switch over the names that `x` may have."""

def plain_attribute(x: Any, name: str) -> Any:
    """`object.__getattribute__`, which asks no `__getattr__`."""

def reading_may_raise(x: Any, name: str) -> bool:
    """Whether reading the attribute may run code."""

def call_special(x: Any, name: str, *arguments: Any) -> Any:
    """Calls a method of the class of `x` as an operator does, whatever fields `x` has."""

def ask_operand(x: Any, name: str, other: Any) -> Any:
    """Like `call_special`, but gives `NotImplemented` where the class has no such method."""

def set_attribute(x: Any, name: str, value: Any) -> None:
    """`object.__setattr__`."""

def assign_attribute(x: Any, name: str, value: Any) -> None:
    """What the user's assignment does."""

def delete_attribute(x: Any, name: str) -> None:
    """`object.__delattr__`."""

def set_own(x: Any, name: str, value: Any) -> None:
    """A store into `x.__dict__`, which no descriptor sees."""

def delete_own(x: Any, name: str) -> None: ...
def own_field(x: Any, name: str, default: Any) -> Any:
    """A field of an object, or what was attached to a class or a module. It looks no further."""

def each_field(x: Any, function: Any, *arguments: Any) -> None:
    """Calls `function(name, value, *arguments)` for each field that is set, the private ones too, as `$name`."""

def each_member(cls: Any, function: Any, *arguments: Any) -> None:
    """The same for what the class's own body defines, in order."""

def allocate_like(x: Any) -> Any:
    """Like `allocate`, with the very type of the heap object `x`."""

def is_identical(x: Any, y: Any) -> bool:
    """`x is y` on the user's behalf, which counts as the program comparing those classes."""

def bind(function: Any, receiver: Any) -> Any:
    """A bound method."""

def address_of(x: Any) -> int:
    """Of a heap object, a raised exception, or a `Memory`'s first byte. Other values give a number for their type."""

def identity_of(x: Any) -> int:
    """The same, for the user's `id`. Such objects then live as long as in CPython, so that no two share an address."""

def keep_address(x: Any) -> None:
    """Keeps `x` from being freed before this point, where its address stands for it."""

def as_raised(exception: Any) -> Any:
    """An exception in the opaque form that handlers receive. `isinstance`, or any attribute, opens it again."""

def throw(raised: Any) -> NoReturn:
    """Raises the result of `as_raised` as it is."""

# Finalizers. The two questions give no literal, but their answers are constants in the compiled code.
def has_finalizers() -> bool:
    """Whether freeing anything can run code."""

def reaches_finalizer(x: Any) -> bool:
    """Whether freeing `x` can run code. It is the literal `False` if the user's code could not tell when."""

def keep_alive(x: Any) -> None:
    """Keeps the finalizers that `x` leads to from running before this point."""

def clear_field(x: Any, name: str) -> None:
    """Lets go of a field's value. The field must not be read again."""

def drop_frames(raised: Any) -> None:
    """Lets go of the variables of the frames that an exception has left."""

def finalize_survivors() -> None:
    """Runs every finalizer that is still due, at the program's end."""

# For kernels. The first three are for the glue, which the compiler makes around one.
def embedded(number: int) -> Any:
    """A function of the host script."""

def host_variable(field: str) -> Any:
    """Assigned to a name, makes that a variable of the host script."""

def host_class(*, name: str, qualified_name: str, present: Any, fields: Any, invariants: Any) -> Any: ...
def when_read(x: Any, name: str, function: Any) -> None:
    """Calls `function(x)` if any code reads that field of `x`."""

def instance_number() -> int:
    """A literal that no other instance has. In a `distinct` record it keeps the other fields' types from ever joining."""

def address_of_wrapper(x: Any) -> int:
    """Like `address_of`, but of a `WatchedMemory` itself."""

def put_field(x: Any, name: str, value: Any) -> None:
    """Stores a field without counting as code that stores it."""

def each_stored_field(x: Any, function: Any) -> None:
    """Calls `function(name, value)` for each public field that any code stores, with `ABSENT` if it is not set.

    A field that no code reads is then unset, unless the call gave `True`.
    """

# Tuples of a fixed length. `t[0]`, `t[1:]` and `t[::-1]` with literals are built in.
def tuple_length(t: Any) -> int:
    """A literal."""

def tuple_at(t: Any, index: int) -> Any:
    """The join of the elements, for 0 <= index < length."""

def tuple_concat(first: Any, second: Any) -> Any: ...
def keyword_names(keywords: Any) -> Any:
    """The names in a record of keywords, as a tuple of `str`."""

def keyword_values(keywords: Any) -> Any: ...
def keywords_override(first: Any, second: Any) -> Any:
    """A record with the keywords of two records. The second's value wins."""

def constant_length(text: Any) -> int:
    """The length of a literal `str` or `bytes`, as a literal."""

def constant_ord(character: str) -> int:
    """The code of a literal character, as a literal."""

# A `Buffer` is a fixed number of values of any type. A new one's elements are vacant and must not be read.
def buffer_new(length: int) -> Any:
    """0 <= length < 2**31. Each call site of each instance makes its own type of buffer."""

def buffer_empty() -> Any:
    """Like `buffer_new(0)`, without allocating."""

def buffer_length(buffer: Any) -> int: ...
def buffer_get(buffer: Any, index: int) -> Any: ...
def buffer_set(buffer: Any, index: int, value: Any) -> None: ...
def buffer_clear(buffer: Any, index: int) -> None:
    """Makes the element vacant."""

def buffer_move(target: Any, target_start: int, source: Any, source_start: int, count: int) -> None:
    """Like `memmove`, vacant elements included. The two buffers become one type, so use it within one container."""

def buffer_copy(target: Any, target_start: int, source: Any, source_start: int, count: int) -> bool:
    """The same, if the two turn out to be held alike, which it gives. No type flows, so do the work another way if not."""

# A `Memory` is a fixed number of bytes, zero at first and aligned to 8.
@lang("Memory")
class Memory: ...

def memory_new(length: int) -> Memory:
    """0 <= length < 2**31."""

def memory_unfilled(length: int) -> Memory:
    """The same, but quicker. No byte may be read before it is stored."""

def memory_length(memory: Memory) -> int: ...
def memory_get(memory: Memory, kind: Any, offset: int) -> Any:
    """The offset counts bytes, and is aligned for the kind. An `i32` or `u32` may run past the end, into any bytes."""

def memory_set(memory: Memory, kind: Any, offset: int, value: Any) -> None: ...
def memory_move(target: Memory, target_start: int, source: Memory, source_start: int, count: int) -> None: ...
def memory_copy_settled(target: Memory, target_start: int, source: Memory, source_start: int, count: int) -> None:
    """From memory that nothing writes any more, which lets the optimiser read that later instead."""

def volatile_get(kind: Any, address: int) -> int: ...
def volatile_set(kind: Any, address: int, value: int) -> None: ...
def wrap(kind: Any, x: Any) -> Any:
    """The `int` or `float` that storing `x` as this kind and reading it back would give."""

# 64-bit integers. These four call the hook `overflow` if the result does not fit; a count is 0 to 63.
def int_add(a: int, b: int) -> int: ...
def int_sub(a: int, b: int) -> int: ...
def int_mul(a: int, b: int) -> int: ...
def int_shl(a: int, count: int) -> int: ...

# The caller knows that these do not overflow.
def exact_add(a: int, b: int) -> int: ...
def exact_sub(a: int, b: int) -> int: ...
def exact_mul(a: int, b: int) -> int: ...

# These wrap.
def wrapping_add(a: int, b: int) -> int: ...
def wrapping_sub(a: int, b: int) -> int: ...
def wrapping_mul(a: int, b: int) -> int: ...
def wrapping_shl(a: int, count: int) -> int: ...
def int_floordiv(a: int, b: int) -> int:
    """`b` is not 0, and not -1 under -2**63. The same goes for `int_mod`."""

def int_mod(a: int, b: int) -> int: ...
def int_and(a: int, b: int) -> int: ...
def int_or(a: int, b: int) -> int: ...
def int_xor(a: int, b: int) -> int: ...
def int_shr(a: int, count: int) -> int: ...
def int_eq(a: int, b: int) -> bool: ...
def int_ne(a: int, b: int) -> bool: ...
def int_lt(a: int, b: int) -> bool: ...
def int_le(a: int, b: int) -> bool: ...
def unsigned_div(a: int, b: int) -> int: ...
def unsigned_rem(a: int, b: int) -> int: ...
def unsigned_shr(a: int, count: int) -> int: ...
def unsigned_mul_high(a: int, b: int) -> int: ...
def unsigned_lt(a: int, b: int) -> bool: ...
def unsigned_le(a: int, b: int) -> bool: ...
def leading_zeros(a: int) -> int: ...
def trailing_zeros(a: int) -> int: ...
def count_ones(a: int) -> int: ...
def int_value(a: int) -> int:
    """A plain `int`, also from a `bool` or a subclass. A literal stays one."""

def assume(a: int, low: int, high: int) -> int:
    """`a`, with the promise that it lies between two literals, both included."""

def int_to_float(a: int) -> float: ...
def unsigned_to_float(a: int) -> float: ...
def float_to_int(a: float) -> int:
    """Rounds towards zero. The result fits."""

def float_bits(a: float) -> int: ...
def float_from_bits(a: int) -> float: ...
def float32_bits(a: float) -> int:
    """Rounds to single precision first. The result is unsigned."""

def float32_from_bits(a: int) -> float: ...

# These round their operands to single precision, and compute in it.
def single_add(a: float, b: float) -> float: ...
def single_sub(a: float, b: float) -> float: ...
def single_mul(a: float, b: float) -> float: ...
def single_div(a: float, b: float) -> float: ...
def single_eq(a: float, b: float) -> bool: ...
def single_ne(a: float, b: float) -> bool: ...
def single_lt(a: float, b: float) -> bool: ...
def single_le(a: float, b: float) -> bool: ...

# IEEE 754 doubles. A `float` parameter also takes an instance of a subclass of `float`.
def float_add(a: float, b: float) -> float: ...
def float_sub(a: float, b: float) -> float: ...
def float_mul(a: float, b: float) -> float: ...
def float_div(a: float, b: float) -> float: ...
def float_copysign(a: float, b: float) -> float: ...
def float_neg(a: float) -> float: ...
def float_abs(a: float) -> float: ...
def float_sqrt(a: float) -> float: ...
def float_floor(a: float) -> float: ...
def float_ceil(a: float) -> float: ...
def float_trunc(a: float) -> float: ...
def float_round_even(a: float) -> float: ...
def float_eq(a: float, b: float) -> bool: ...
def float_ne(a: float, b: float) -> bool: ...
def float_lt(a: float, b: float) -> bool: ...
def float_le(a: float, b: float) -> bool: ...
def float_value(a: float) -> float:
    """A plain `float`, also from a subclass."""
