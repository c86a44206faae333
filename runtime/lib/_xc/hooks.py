"""Every function and class that the compiler calls by name. See docs/library.md."""

# ruff: noqa: F401

from _xc.arguments import (
    Keywords,
    argument_at,
    argument_count,
    arguments_from,
    keywords_dict,
    keywords_of,
    merge_keywords,
    no_keywords_left,
    optional_argument_at,
    reject_keyword,
    splat,
    splat_concat,
    take_keyword,
    take_optional_keyword,
)
from _xc.attributes import no_attribute, outline_of_name, outlined_name, position_of_name
from _xc.binary.byte_strings import bytes
from _xc.comparisons import eq, ge, gt, le, lt, ne
from _xc.complexes import complex
from _xc.descriptors import class_method, classmethod, property, property_of, static_method, staticmethod
from _xc.dicts import dict
from _xc.examples import container_of
from _xc.exceptions import (
    AttributeError,
    BaseException,
    ImportError,
    IndexError,
    NameError,
    TypeError,
    UnboundLocalError,
)
from _xc.finalizing import finalize
from _xc.floats import float
from _xc.foreign import from_c, to_c
from _xc.functions import len
from _xc.generators import delegate_begin, delegate_end, delegate_result, delegate_step, generator
from _xc.host.attention import attend
from _xc.host.calls import abandon, host_variables, not_sent
from _xc.host.watching import WatchedMemory, note_write
from _xc.importing import absolute_name, exported, import_lazily, no_such_module, resolved_name
from _xc.integers import bool, int, masked_add, masked_lshift, masked_mul, masked_neg, masked_sub
from _xc.intrinsics import get_attribute, has_own_value, is_told_apart
from _xc.iteration import loop_begin, loop_enumerate, loop_reversed, loop_zip
from _xc.limits import StandIn, stop_unsupported
from _xc.list_builders import list_builder, list_builder_for
from _xc.lists import list, list_from
from _xc.namespaces import (
    added_global,
    class_namespace,
    forget_attribute,
    instance_namespace,
    lend_namespace,
    module_namespace,
    note_attribute,
    unnamed_attribute,
)
from _xc.objects import (
    Box,
    EnumType,
    NoneType,
    NotImplementedType,
    builtin_function_or_method,
    ellipsis,
    function,
    method,
    module,
    object,
    type,
)
from _xc.operators import (
    add,
    and_,
    floordiv,
    iadd,
    iand,
    ifloordiv,
    ilshift,
    imatmul,
    imod,
    imul,
    invert,
    ior,
    ipow,
    irshift,
    isub,
    itruediv,
    ixor,
    lshift,
    matmul,
    mod,
    mul,
    neg,
    or_,
    pos,
    pow,
    rshift,
    sub,
    truediv,
    xor,
)
from _xc.protocols import contains, delitem, getitem, pin, property_or_fallback, setitem, truth
from _xc.raising import (
    assertion_failed,
    assertion_failed_with,
    begin_handling,
    current_exception,
    end_handling,
    enter,
    exit_normally,
    exit_with,
    fail,
    out_of_memory,
    overflow,
    prepare_raise,
    prepare_raise_from,
    stack_exhausted,
)
from _xc.recursion import enter_frame, limit_depth, shift_depth
from _xc.reporting import uncaught
from _xc.sets import set
from _xc.slices import slice
from _xc.statements import (
    add_mapping,
    dict_from,
    name_descriptor,
    require_base,
    require_first_run,
    require_same_class,
    require_special_method,
    set_from,
)
from _xc.text.conversions import ascii, format_field, join_text, repr
from _xc.text.strings import str
from _xc.tuples import NestedTuple, VariableTuple, nested_tuple, tuple, tuple_from
from _xc.unpacking import starred_items, unpack, unpack_at_least
from _xc.wide import wide_constant
