"""Compiles a kernel with ARTIQ's compiler, for this machine's processor, and runs it in this process.

The kernel must raise nothing, and its RPCs must take and give only numbers and booleans.
"""

import ctypes
import types
from collections.abc import Callable
from typing import Any

import numpy
from artiq.compiler.targets import NativeTarget
from artiq.coredevice.core import Module, Stitcher
from llvmlite import binding as llvm
from pythonparser import diagnostic

_BY_TAG: dict[str, tuple[Any, Any]] = {
    "b": (ctypes.c_bool, bool),
    "i": (ctypes.c_int32, numpy.int32),
    "I": (ctypes.c_int64, numpy.int64),
    "f": (ctypes.c_double, float),
}


class Refused(Exception):
    pass


class _Engine(diagnostic.Engine):
    def render_diagnostic(self, report: Any) -> None:
        pass


class _Text(ctypes.Structure):
    _fields_ = [("start", ctypes.c_void_p), ("length", ctypes.c_int32)]


class _Firmware:
    """The symbols that compiled code calls."""

    def __init__(self) -> None:
        self.now, self.objects, self._answer = 0, None, ("n", None)
        request = (None, ctypes.c_int32, ctypes.POINTER(_Text), ctypes.POINTER(ctypes.c_void_p))
        self._symbols = {
            "rpc_send": ctypes.CFUNCTYPE(*request)(self._call),
            "rpc_send_async": ctypes.CFUNCTYPE(*request)(self._call),
            "rpc_recv": ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p)(self._receive),
            "now_mu": ctypes.CFUNCTYPE(ctypes.c_int64)(lambda: self.now),
            "at_mu": ctypes.CFUNCTYPE(None, ctypes.c_int64)(self._move),
            "delay_mu": ctypes.CFUNCTYPE(None, ctypes.c_int64)(lambda duration: self._move(self.now + duration)),
            **dict.fromkeys(
                ("__artiq_personality", "__artiq_raise", "__artiq_resume", "__artiq_end_catch"), ctypes.CDLL(None).abort
            ),
        }
        # For the power of an integer.
        llvm.load_library_permanently("libgcc_s.so.1")
        for name, function in self._symbols.items():
            llvm.add_symbol(name, ctypes.cast(function, ctypes.c_void_p).value)

    def _move(self, time: int) -> None:
        self.now = ctypes.c_int64(time).value

    def _call(self, number: int, text: Any, places: Any) -> None:
        tags, _, result = ctypes.string_at(text[0].start, text[0].length).decode().partition(":")
        kinds = [_BY_TAG[tag] for tag in tags]
        arguments = [convert(raw.from_address(places[index]).value) for index, (raw, convert) in enumerate(kinds)]
        self._answer = result, self.objects.retrieve_object(number)(*arguments)

    def _receive(self, place: int) -> int:
        tag, value = self._answer
        if tag in _BY_TAG:
            _BY_TAG[tag][0].from_address(place).value = value
        return 0


_firmware = _Firmware()


def run_in_artiq(kernel: Callable[..., None], *arguments: Any) -> None:
    core = types.SimpleNamespace(ref_period=1e-9)
    try:
        stitcher = Stitcher(core=core, dmgr={}, engine=_Engine(all_errors_are_fatal=True))
        stitcher.stitch_call(kernel, arguments, {})
        stitcher.finalize()
        module = Module(stitcher, ref_period=core.ref_period, attribute_writeback=False)
        target = NativeTarget()
        target.now_pinning = False
        code = llvm.parse_assembly(str(module.build_llvm_ir(target)))
        code.verify()
    except diagnostic.Error as error:
        raise Refused(error.diagnostic.message()) from None
    except Exception as error:
        raise Refused(f"its compiler fails with {type(error).__name__}") from None
    machine = llvm.Target.from_triple(target.triple).create_target_machine(opt=0)
    with llvm.create_mcjit_compiler(code, machine) as engine:
        engine.finalize_object()
        _firmware.now, _firmware.objects = 0, stitcher.embedding_map
        ctypes.CFUNCTYPE(None)(engine.get_function_address("__modinit__"))()
