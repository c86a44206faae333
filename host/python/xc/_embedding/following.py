"""Asks the live interpreter about everything that a kernel might reach.

Which attributes of which objects a kernel reads is for the compiler to infer. This follows every attribute whose name
occurs in device code, and the compiler's answer then says which of them to send.
"""

from xc._embedding.annotations import Annotations
from xc._embedding.classes import Members
from xc._embedding.code import DeviceFunction, Rpc
from xc._embedding.computed_names import ComputedNames
from xc._embedding.functions import follow_function, follow_module
from xc._embedding.instances import Instances, settle_fields
from xc._embedding.survey import Survey
from xc._embedding.virtual import include_virtual_members
from xc._roles import library_exceptions
from xc._shapes import Shape


class Follower:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self.annotations = Annotations(survey)
        self.computed_names = ComputedNames(survey)
        self._classes: list[Members] = []
        self._instances: dict[Shape, Instances] = {}
        self._followed: set[str] = set()

    def follow(self) -> None:
        """Until nothing new turns up. A round costs little for what has not changed since the last."""
        survey = self._survey
        while True:
            self._open_all()
            size = self._size()
            self.computed_names.follow()
            new_names = survey.attributes - self._followed
            self._followed |= new_names
            for members in self._classes:
                members.follow(new_names)
            for module in list(survey.code.modules.values()):
                follow_module(survey, module)
            for subject in library_exceptions(new_names):
                survey.code.note_catchable(subject)
            self._follow_exceptions()
            for shape in list(survey.instances):
                if shape not in self._instances:
                    self._instances[shape] = Instances(survey, shape)
                self._instances[shape].follow(new_names)
                self.annotations.declare_fields(shape, self._instances[shape].implied_names)
            self.annotations.declare_variables()
            if not survey.code.unopened and not survey.unopened and size == self._size():
                return

    def _follow_exceptions(self) -> None:
        """An RPC may raise a subclass that has its own version of a member, which a stand-in for the base has not."""
        code = self._survey.code
        pending = [cls for cls in code.exception_classes if cls in code.classes]
        while pending:
            subclasses: list[type] = type.__subclasses__(pending.pop())
            for subclass in subclasses:
                pending.append(subclass)
                if any(name in self._survey.attributes and not name.startswith("__") for name in vars(subclass)):
                    code.reference(subclass)

    def _open_all(self) -> None:
        survey = self._survey
        while survey.code.unopened or survey.unopened:
            if not survey.code.unopened:
                survey.observe_parts(*survey.unopened.popleft())
            elif isinstance(found := survey.code.unopened.popleft(), DeviceFunction):
                follow_function(survey, found)
                self.computed_names.note_function(found.source)
            elif isinstance(found, Rpc):
                self.annotations.declare_result(found)
            else:
                self._classes.append(Members(survey, found))

    def _size(self) -> list[int]:
        survey = self._survey
        parts = survey.attributes, survey.code.modules, survey.instances, survey.shapes, self.annotations.declared
        return [len(part) for part in parts]

    def settle(self) -> None:
        """Once everything has been followed."""
        code = self._survey.code
        # The function that assigns one may have been found after the constant was.
        self._survey.unfold(self._survey.assigned_attributes, [*code.classes, *map(vars, code.modules)])
        settle_fields(self._survey)
        self.computed_names.settle()
        include_virtual_members(self._survey)
        self._survey.guards += [members.guard_against_new_ones() for members in self._classes]
