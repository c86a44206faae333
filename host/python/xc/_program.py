"""A kernel as it was compiled for one shape of its data, and one call of it."""

import contextlib
import copy
import functools
import gc
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

from xc._embedding.code import Rpc
from xc._embedding.description import describe
from xc._errors import CompileError, Error, Mismatch, TransferError
from xc._finalizers import Finalizers, finalizer_codes
from xc._guards import first_broken, require_unbroken
from xc._identity import position_given_back, tests_identity
from xc._roles import Role, Rules
from xc._tracebacks import without_own_frames
from xc._transport.attention import Attention
from xc._transport.compiler import Compiler
from xc._transport.link import Link
from xc._wire.arrays import Overlap
from xc._wire.decode import (
    ATTENTION,
    CALL,
    CALL_WITHOUT_WAITING,
    EXTENSION,
    INTERRUPTED,
    RAISED,
    RETURNED,
    SWEPT,
    Decoder,
    distrusting,
    require,
)
from xc._wire.encode import Encoder, exception_choice, fits
from xc._wire.records import Records

# How an RPC ended, and the bits of an answer's last byte, as in `runtime/lib/_xc/host/calls.py`.
_GAVE_RESULT, _RAISED_ON_HOST, _GAVE_ARGUMENT = range(3)
_ABSORB_INTERRUPT, _SWEEP = 1, 2
_WRAP_IT = "is not what xc guessed: call it from a function of your own that has a return annotation"


class Program:
    def __init__(
        self,
        kernel: Callable[..., Any],
        arguments: Sequence[Any],
        keywords: Mapping[str, Any],
        rules: Rules,
        unfolded: set[Hashable],
        compiler: Compiler,
    ) -> None:
        self.rules = rules
        described = describe(kernel, arguments, keywords, rules, unfolded)
        try:
            self.image = compiler.image(described.schema)
        except CompileError as error:
            raise described.unfit_cause(error) or error from None
        described.keep_only(self.image.used["fields"])
        self.positional, self.keywords, self.exceptions = described.positional, described.keywords, described.exceptions
        survey, self.advice = described.survey, described.advice()
        code = survey.code.functions[0].function.__code__ if survey.code.functions else None
        self.parameter_names = code.co_varnames[: code.co_argcount] if code else ()
        self.variables, self.variables_shape, self.rpcs = survey.variables, survey.variables_shape, survey.code.rpcs
        # What the kernel may ask of an RPC's exception, and that does not always cross with it.
        self.exception_parts = sorted(survey.attributes & {"args", "__cause__", "__context__"})
        self.given = list(survey.code.given.values())
        self.assignable = frozenset(survey.assigned_attributes | survey.variables.labels.keys())
        self.attends, self.used_rpcs = self.image.used["attends"], frozenset(self.image.used["rpcs"])
        calls_the_host = self.attends or bool(self.used_rpcs)
        self.keeps_in_step = rules.keeps_in_step and calls_the_host
        self.unsent_names = described.unsent_names
        self.guards, self._unfolded = survey.guards, unfolded
        self.functions = [found.function for found in survey.code.functions]
        self.finalizers = finalizer_codes() if rules.keeps_in_step else frozenset()

    @functools.cached_property
    def tests_identity(self) -> bool:
        return any(map(tests_identity, self.functions))

    def is_current(self) -> bool:
        """Whether the code and the constants that were compiled in are still what the script has."""
        broken = first_broken(self.guards)
        if broken and broken.key:
            self._unfolded.add(broken.key)
        return broken is None


def _name_of(rpc: Rpc) -> str:
    return f"{getattr(rpc.function, '__qualname__', None) or getattr(rpc.function, '__name__', 'an RPC')}()"


class Call:
    """Raises `Mismatch` if the program was compiled for data of another shape."""

    def __init__(self, program: Program, arguments: Sequence[Any], keywords: Mapping[str, Any], is_fresh: bool) -> None:
        self._program = program
        if is_fresh and program.finalizers:
            # What the survey has left behind would keep the script's objects alive.
            gc.collect()
        whole_owners: set[int] = set()
        while True:
            self._records = Records()
            encoder = Encoder(self._records, program.rules, program.keeps_in_step, refuses_aliases=not is_fresh)
            encoder.whole_owners = whole_owners
            encoder.unsent_names = frozenset() if is_fresh else program.unsent_names
            try:
                self._write_opening(encoder, arguments, keywords)
                break
            except Overlap as overlap:
                whole_owners.add(id(overlap.owner))
        self.opening = encoder.pieces()
        # What the kernel raised, which unlike any other exception leaves the device ready for the next call.
        self.raised: BaseException | None = None

    def _write_opening(self, encoder: Encoder, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> None:
        program = self._program
        encoder.shaped(program.variables_shape, program.variables)
        names = [
            *program.parameter_names,
            *(f"argument {index + 1}" for index in range(len(program.parameter_names), len(arguments))),
        ]
        given = [
            *zip(names, program.positional, arguments),
            *((name, slot, keywords[name]) for name, slot in program.keywords.items()),
        ]
        for name, slot, value in given:
            try:
                encoder.value(slot, value)
            except TransferError as error:
                error.within(name)
                raise
        encoder.changes([])

    def freeze(self) -> None:
        """Keeps the data as it is now, for calls that write nothing back."""
        self.opening = [bytearray(piece) for piece in self.opening]
        self._records.is_frozen = True

    def again(self) -> "Call":
        call = copy.copy(self)
        call._records = self._records.copy()
        return call

    def run(self, link: Link) -> Any:
        attention = Attention(link, self._is_out_of_step if self._program.attends else None)
        # ARTIQ's kernels know nothing of Ctrl-C.
        with attention if self._program.rules.keeps_in_step else contextlib.nullcontext():
            link.send(self.opening)
            outcome = self._serve(link, attention)
        if attention.take_interrupt():
            # Its flag would reach the next call.
            link.close()
            interrupt = KeyboardInterrupt()
            interrupt.__context__, self.raised = self.raised, interrupt
        return outcome

    def _is_out_of_step(self) -> bool:
        return bool(first_broken(self._program.guards) or self._records.changed() or self._records.made.has_changed())

    def _serve(self, link: Link, attention: Attention) -> Any:
        program = self._program
        decoder = Decoder(link, self._records, program.given, program.assignable, program.rules)
        finalizers = Finalizers(program.finalizers)
        while True:
            with distrusting, finalizers.refusing():
                kind = decoder.begin_message()
            if decoder.had_changes and program.rules.keeps_in_step:
                self._records.require_same_lookups()
            if kind == RETURNED or kind == RAISED:
                with distrusting:
                    outcome = self._end(kind, decoder)
                if program.finalizers:
                    with finalizers.refusing(spares_last_used=not (decoder.had_changes or link.has_printed)):
                        self._records.clear()
                return outcome
            if kind == EXTENSION:
                program.rules.serve(link, lambda head, error: link.send([head, *self._raising(error)]))
            elif kind == INTERRUPTED:
                attention.take_interrupt()
            elif kind == SWEPT:
                self._records.require_twins_unnoticed(program.tests_identity)
            elif kind == ATTENTION:
                attention.note_exchange()
                encoder = self._changes(None)
                link.send(encoder.pieces() + self._closing(attention))
            else:
                self._serve_rpc(kind, link, decoder, attention, finalizers)

    def _serve_rpc(self, kind: int, link: Link, decoder: Decoder, attention: Attention, finalizers: Finalizers) -> None:
        with distrusting:
            rpc, arguments, keywords = self._request(kind, decoder)
        finalizers.last_used = [*map(id, arguments)]
        link.has_printed = False
        if kind == CALL:
            link.send(self._answer(rpc, arguments, keywords, attention, finalizers) + self._closing(attention))
        else:
            rpc.function(*arguments, **keywords)

    def _request(self, kind: int, decoder: Decoder) -> tuple[Rpc, Sequence[Any], dict[str, Any]]:
        rpc, arguments, named = self._program.rpcs[decoder.size()], decoder.value(), decoder.value()
        expected = Role.RPC if kind == CALL else Role.ASYNC_RPC if kind == CALL_WITHOUT_WAITING else None
        require(rpc.role is expected and rpc.number in self._program.used_rpcs, "a call that the kernel does not make")
        require(type(arguments) is tuple, "arguments that are no tuple")
        return rpc, arguments, dict(zip(*named, strict=True)) if named else {}

    def _raising(self, error: BaseException) -> list[bytearray | memoryview]:
        encoder = Encoder(self._records, self._program.rules, self._program.keeps_in_step)
        encoder.postpones = self._program.rules.keeps_in_step
        choice, shape = exception_choice(self._program.exceptions, error)
        for name in self._program.exception_parts:
            if getattr(error, name) and (name != "args" or not fits(shape.parts[0], error.args)):
                raise TransferError("cannot go to the device", f"{type(error).__name__}.{name}") from error
        encoder.out += choice
        encoder.shaped(shape, error)
        encoder.changes([])
        return encoder.pieces()

    def _end(self, kind: int, decoder: Decoder) -> Any:
        if self._program.rules.keeps_in_step:
            self._records.require_same_hashes()
        try:
            outcome = decoder.value()
        except TransferError as error:
            error.within("the kernel's result")
            raise
        if kind == RAISED:
            require(isinstance(outcome, BaseException), "an exception that is none")
            self.raised = self._program.rules.rebuilt_exception(outcome)
        return outcome

    def _changes(self, rpc: Rpc | None) -> Encoder:
        """A message that begins with what the script has changed."""
        program = self._program
        if program.keeps_in_step:
            require_unbroken(program.guards)
            if self._records.made.copies and (changed := self._records.made.first_changed()):
                self._records.made.refuse_change(changed, _name_of(rpc) if rpc else "a thread or an async RPC")
        encoder = Encoder(self._records, program.rules, program.keeps_in_step)
        encoder.changes(self._records.changed() if program.keeps_in_step else [])
        return encoder

    def _closing(self, attention: Attention) -> list[bytearray | memoryview]:
        """What ends an answer."""
        records = self._records
        if not self._program.rules.keeps_in_step:
            return []
        if records.made.has_lent and self._program.tests_identity:
            reason = "that the kernel made came back through an RPC, and `is` would not know it: return or store a copy"
            raise TransferError(reason, "an array")
        wishes = _ABSORB_INTERRUPT * attention.take_stray_flag() | _SWEEP * bool(records.doubled)
        return [bytearray(records.made.review() + bytes([wishes]))]

    def _answer(
        self, rpc: Rpc, arguments: Sequence[Any], keywords: dict[str, Any], attention: Attention, finalizers: Finalizers
    ) -> list[bytearray | memoryview]:
        program = self._program
        raised = None
        try:
            result = attention.call(rpc.function, arguments, keywords)
        except BaseException as error:
            stops_at_once = attention.is_abandoned or not program.keeps_in_step
            if isinstance(error, Error) or (isinstance(error, KeyboardInterrupt) and stops_at_once):
                raise
            raised = without_own_frames(error)
        encoder = self._changes(rpc)
        if raised is not None:
            encoder.out.append(_RAISED_ON_HOST)
            return encoder.pieces() + self._raising(raised)
        finalizers.last_used.append(id(result))
        position = (
            position_given_back(rpc.function, arguments, result) if rpc.result and program.keeps_in_step else None
        )
        encoder.out.append(_GAVE_RESULT if position is None else _GAVE_ARGUMENT + position)
        if rpc.result and position is None:
            try:
                encoder.value(rpc.result, result)
            except TransferError as error:
                error.within(f"the result of {_name_of(rpc)}")
                if rpc.is_guessed and isinstance(error, Mismatch):
                    error.reason = f"({type(result).__name__}) {_WRAP_IT}"
                raise
        encoder.changes([])
        return encoder.pieces()
