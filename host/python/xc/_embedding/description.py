"""Surveys a call of a kernel, and gives its schema with what the host must keep in order to make the call."""

import contextlib
import gc
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

from xc._embedding.advice import Advice
from xc._embedding.aliasing import unite_containers
from xc._embedding.following import Follower
from xc._embedding.generators import shared_generators
from xc._embedding.instances import needs_watching
from xc._embedding.numpy_settings import numpy_settings
from xc._embedding.patches import refuse_patches
from xc._embedding.rpc_effects import allow_for_assignments, allow_for_numpy
from xc._embedding.schema import Schema
from xc._embedding.survey import Restart, Survey
from xc._embedding.values import call, library, literal
from xc._embedding.widths import declared_integer
from xc._errors import CompileError, TransferError
from xc._roles import Rules
from xc._shapes import Kind, Slot

# Their text depends on more than their arguments.
_SHOWN_BY_THE_HOST = (OSError, UnicodeError, SyntaxError, ImportError, SystemExit, StopIteration)


def describe(
    kernel: Callable[..., Any],
    arguments: Sequence[Any],
    keywords: Mapping[str, Any],
    rules: Rules,
    unfolded: set[Hashable],
) -> "Description":
    # A survey makes many small objects and no garbage, and would set off collections of the script's whole heap.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        while True:
            with contextlib.suppress(Restart):
                return Description(Survey(rules, unfolded), kernel, arguments, keywords)
    finally:
        if was_collecting:
            gc.enable()


class Description:
    def __init__(
        self, survey: Survey, kernel: Callable[..., Any], arguments: Sequence[Any], keywords: Mapping[str, Any]
    ) -> None:
        self.survey, rules = survey, survey.rules
        function = survey.code.reference(kernel, True)
        if function.kind == "rpc" and (complaint := survey.code.rpcs[function.content].complaint):
            raise CompileError(f"the kernel does not compile\nerror: {complaint}")
        self.positional = [survey.slot_of(argument) for argument in arguments]
        self.keywords = {name: survey.slot_of(argument) for name, argument in keywords.items()}
        self.exceptions = Slot()
        generators = self._follow(Follower(survey))
        schema = Schema(survey)
        given = [
            *((None, value, slot) for value, slot in zip(arguments, self.positional, strict=True)),
            *((name, keywords[name], slot) for name, slot in self.keywords.items()),
        ]
        entry = {
            "kernel": function,
            "arguments": [
                {"keyword": keyword, "slot": schema.slot(slot), "integer": declared_integer(rules, value)}
                for keyword, value, slot in given
            ],
            "exceptions": schema.slot(self.exceptions),
            "keeps_in_step": rules.keeps_in_step,
            "extension": rules.extension,
            "preparations": [
                *numpy_settings(survey),
                call(library(rules.extension, "begin"), *map(literal, rules.settings)),
            ],
            "generators": generators,
        }
        self.schema, self._tables = schema.finish(entry), schema.tables

    def _follow(self, follower: Follower) -> list[tuple[str, str]]:
        survey, annotations = self.survey, follower.annotations
        follower.follow()
        known_classes = -1
        # A class that one RPC brings in may reach the slots that another stores to.
        while survey.rules.keeps_in_step and known_classes != len(survey.instances):
            known_classes = len(survey.instances)
            allow_for_assignments(survey, annotations)
            follower.follow()
        annotations.declare_unseen_fields()
        follower.follow()
        if survey.rules.keeps_in_step:
            annotations.guess_foreign_results()
            allow_for_numpy(survey, annotations)
            refuse_patches(survey)
        if "args" in survey.attributes:
            annotations.declare(survey.exception_arguments, list[Any] | dict[Any, Any])
        self._allow_exceptions()
        generators = shared_generators(survey)
        follower.follow()
        follower.settle()
        if survey.rules.keeps_in_step:
            unite_containers(survey)
        self.unsent_names = follower.computed_names.unsent()
        return generators

    def _allow_exceptions(self) -> None:
        """What an RPC can raise, as far as the kernel can tell one class from another."""
        for cls in list(self.survey.code.exception_classes):
            self.exceptions.add((Kind.STAND_IN, cls), self.survey.object_shape(cls, Kind.STAND_IN))
            if not issubclass(cls, _SHOWN_BY_THE_HOST) and cls is not BaseException:
                self.exceptions.add(cls, self.survey.object_shape(cls, Kind.EXCEPTION))

    def keep_only(self, fields: Sequence[tuple[int, str]]) -> None:
        """Those that the compiled kernel reads, each with the number of its table.

        One that no instance had gets a slot that allows nothing, so it cannot appear unnoticed.
        """
        for table, name in sorted(fields):
            shape = self._tables[table]
            shape.read.append(name)
            if name in shape.fields or (table > 0 and needs_watching(self.survey, shape, name)):
                shape.live.append((name, shape.field(name)))

    def advice(self) -> Advice:
        return Advice(self._tables, self.survey.code.rpcs, self.survey.homes)

    def unfit_cause(self, error: CompileError) -> TransferError | None:
        """What cannot cross is never sent, so to the compiler it is missing."""
        missing = {report.get("missing_attribute") for report in error.reports}
        for label, name, slot in self.survey.named_slots():
            shapes = list(slot.root.shapes.values())
            is_unfit = shapes and all(shape.kind is Kind.UNFIT for shape in shapes)
            if is_unfit and name in missing:
                return TransferError(f"({shapes[0].subject}) cannot go to the device", label)
        return None
