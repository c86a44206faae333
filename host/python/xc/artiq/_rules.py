"""What ARTIQ's decorators, names and annotations mean to the embedding."""

import inspect
import types
import typing
from collections.abc import Callable
from typing import Any

import numpy

from xc._roles import Mark, Reference, Role, Rules
from xc._transport.link import Link

# Answers a message of the extension's. It is given a function that sends some bytes and then an exception.
Server = Callable[[Link, Callable[[bytes, BaseException], None]], None]

_SYSCALLS = "_xc.artiq.syscalls"
_KNOWN_SYSCALLS = {
    *"rtio_init rtio_get_counter rtio_wait_until rtio_get_destination_status rtio_output rtio_output_wide".split(),
    *"rtio_input_timestamp rtio_input_data rtio_input_timestamped_data cache_get cache_put".split(),
    *"dma_record_start dma_record_stop dma_erase dma_retrieve dma_playback spi_set_config spi_write spi_read".split(),
    *"i2c_start i2c_restart i2c_stop i2c_write i2c_read i2c_switch_select".split(),
}
_RESERVED: dict[str, Reference] = {
    **{name: (_SYSCALLS, name) for name in ("now_mu", "at_mu", "delay", "delay_mu", "rtio_log", "core_log")},
    **{name: ("_xc.artiq.timeline", name) for name in ("parallel", "sequential", "interleave")},
}
_FROM_SCIPY = ("erf", "erfc", "gamma", "gammaln", "j0", "j1", "y0", "y1")
_FROM_NUMPY = ("int32", "int64", "array")
KERNELS_OWN_NAMES = (*_RESERVED, *_FROM_NUMPY)
_PLAIN_TYPES: dict[str, Any] = {
    "NoneType": None,
    "bool": bool,
    "float": float,
    "str": str,
    "bytes": bytes,
    "bytearray": bytearray,
    "range": range,
}


class ArtiqRules(Rules):
    dialect = "artiq"
    keeps_in_step = False
    evaluates_properties = True
    folds_all_globals = True
    int_bits = 32
    extension = "_xc.artiq.kernels"

    def __init__(self, server: Server, ref_period: float, reports_differences: bool) -> None:
        self._server = server
        self.has_met_subkernel = False
        self.settings = float(ref_period), bool(reports_differences)

    def mark_of(self, function: object) -> Mark | None:
        if function is print:
            return Mark(Role.ASYNC_RPC, print)
        if inspect.isfunction(function) and _is_scan_iteration(function):
            return Mark(Role.PORTABLE, function)
        info = _embedded_info(function)
        if info is None or not callable(function):
            return super().mark_of(function)
        if info.syscall is not None:
            return Mark(Role.HOST_ONLY, function, complaint=f"the syscall '{info.syscall}' is not supported")
        if getattr(info, "destination", None) is not None:
            self.has_met_subkernel = True
            return Mark(Role.HOST_ONLY, function, complaint="subkernels are not supported")
        if info.forbidden:
            return Mark(Role.HOST_ONLY, function)
        if info.core_name is None and not info.portable:
            return Mark(Role.ASYNC_RPC if "async" in info.flags else Role.RPC, function)
        if isinstance(info.function, str):
            return Mark(
                Role.KERNEL, _with_outer_globals(function), lines=(info.function + "\n").splitlines(keepends=True)
            )
        return Mark(Role.KERNEL, info.function)

    def library_reference(self, subject: object) -> Reference | None:
        info = _embedded_info(subject)
        if info is not None and info.syscall in _KNOWN_SYSCALLS:
            result = getattr(subject, "__annotations__").get("return")
            is_pair = info.syscall == "dma_retrieve" and len(getattr(result, "elts", ())) == 2
            return _SYSCALLS, "dma_retrieve_pair" if is_pair else info.syscall
        if inspect.isfunction(subject) and subject.__module__ == "artiq.language.core":
            return _RESERVED.get(subject.__name__)
        if isinstance(subject, numpy.ufunc) and subject.__name__ in _FROM_SCIPY:
            return "_xc.artiq.functions", subject.__name__
        return None if subject is print else super().library_reference(subject)

    def reserved_name(self, name: str, is_defined: bool) -> Reference | None:
        return ("numpy", name) if name in _FROM_NUMPY and not is_defined else _RESERVED.get(name)

    def folds_invariants(self, cls: type) -> bool:
        """An experiment's arguments are invariants too, and a new value of one must compile nothing."""
        return not hasattr(cls, "setattr_argument")

    def in_annotation(self, subject: object) -> object:
        return _python_type(subject) if _is_artiq_type(subject) else subject

    def result_annotation(self, annotation: object) -> object:
        annotation = _python_type(annotation) if _is_artiq_type(annotation) else annotation
        return _EXACTLY.get(annotation, annotation) if isinstance(annotation, type) else annotation

    def outgoing(self, value: Any) -> Any:
        cls = type(value)
        if cls is int:
            return numpy.int64(value) if not -(1 << 31) <= value < 1 << 31 and -(1 << 63) <= value < 1 << 63 else value
        if cls is numpy.ndarray and value.dtype.kind in "UO":
            return _as_tuples(value.tolist())
        return value.item() if cls in (numpy.int32, numpy.float64, numpy.bool_) else value

    def incoming_integer(self, number: int) -> Any:
        return numpy.int32((number + (1 << 31)) % (1 << 32) - (1 << 31))

    def rebuilt_exception(self, error: BaseException) -> BaseException:
        """A message can be followed by up to three numbers to format into it."""
        if type(error) is AssertionError and not error.args:
            error.args = ("AssertionError",)
        if 2 <= len(error.args) <= 4 and isinstance(error.args[0], str) and "{" in error.args[0]:
            try:
                error.args = (error.args[0].format(*error.args[1:]),)
            except (LookupError, ValueError):
                pass
        return error

    def serve(self, link: Link, raise_on_device: Callable[[bytes, BaseException], None]) -> None:
        self._server(link, raise_on_device)


# A literal allows its own type and no other, where `int` would also allow a `bool`.
_EXACTLY: dict[type, Any] = {int: typing.Literal[0], numpy.int32: typing.Literal[0], float: typing.Literal[0.0]}


def _as_tuples(texts: Any) -> Any:
    """The device has no arrays of text or of objects."""
    return tuple(map(_as_tuples, texts)) if isinstance(texts, list) else texts


def _is_scan_iteration(function: types.FunctionType) -> bool:
    return function.__module__ == "artiq.language.scan" and function.__name__ in ("__iter__", "_gen", "__len__")


def _with_outer_globals(wrapper: Any) -> types.FunctionType:
    """ARTIQ looks up the names of a kernel from a string in the module of its decorator."""
    inner = inspect.unwrap(wrapper)
    return types.FunctionType(inner.__code__, wrapper.__globals__, inner.__name__, inner.__defaults__)


def _embedded_info(subject: object) -> Any:
    return getattr(subject, "artiq_embedded", None) if inspect.isfunction(subject) else None


def _is_artiq_type(subject: object) -> bool:
    return type(subject).__module__.startswith("artiq.compiler") and hasattr(subject, "find")


def _python_type(artiq_type: Any) -> Any:
    found = artiq_type.find()
    if hasattr(found, "elts"):
        return types.GenericAlias(tuple, tuple(map(_python_type, found.elts)))
    name = getattr(found, "name", "")
    if name == "int":
        return numpy.int64 if getattr(found["width"].find(), "value", 32) == 64 else numpy.int32
    if name == "list":
        return types.GenericAlias(list, _python_type(found["elt"]))
    if name == "array":
        rank = found["num_dims"].find().value
        element = types.GenericAlias(numpy.dtype, _python_type(found["elt"]))
        return types.GenericAlias(numpy.ndarray, (types.GenericAlias(tuple, (int,) * rank), element))
    return _PLAIN_TYPES.get(name, Any)
