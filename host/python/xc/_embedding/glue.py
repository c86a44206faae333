"""Writes the main module of a kernel's image: the script's classes and RPCs, and a reader for each place.

Each name that is made up here or in the survey ends in `_` and a number, which none that the glue imports does.
"""

import re
from collections.abc import Iterable, Sequence

from xc._embedding.generators import Generator
from xc._embedding.shadowing import unshadowed
from xc._embedding.survey import Rpc, Survey
from xc._roles import Role
from xc._shapes import ROWS, Kind, Place, Shape

_IMPORTS = """\
from _xc.host.arrays import fill_watched, new_watched, read_scalar
from _xc.host.attention import exchange
from _xc.host.calls import CALL, CALL_WITHOUT_WAITING, UntypedResult, begin_call, end_call, finish, finish_raised
from _xc.host.calls import install, reply, request
from _xc.host.receiving import fill_bytes, fill_deque, fill_dict, fill_items, fill_set, is_sent, make_room
from _xc.host.receiving import bind, construct, new_exception, new_object, read_member, read_nothing, read_tuple
from _xc.host.tables import Table
from _xc.host.wire import read_bool, read_byte, read_bytes, read_float, read_int, read_row, read_size, read_str
from _xc.intrinsics import cold, embedded, f64, host_class, host_variable, i64, never_inline, put_field
from _xc.intrinsics import unsupported, when_read
"""
_SCALAR_READERS = {
    type(None): "None",
    bool: "read_bool()",
    int: "read_int()",
    float: "read_float()",
    str: "read_str()",
    bytes: "read_bytes()",
    complex: "complex(read_float(), read_float())",
    range: "range(read_int(), read_int(), read_int())",
}


class Glue:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._readers: list[str] = []
        self._stand_ins: list[str] = []
        self._reader_count = 0
        self.tables: list[Shape] = []

    def write(
        self,
        kernel: str,
        positional: Sequence[Place],
        keywords: dict[str, Place],
        exceptions: Place,
        generators: list[Generator],
        preparations: list[str],
    ) -> str:
        survey = self._survey
        variables = self._table(survey.variables_shape)
        arguments = "".join(f"{self._reader(place)}(), " for place in (*positional, *keywords.values()))
        passed = [f"arguments[{index}]" for index in range(len(positional))]
        passed += [f"{name}=arguments[{index}]" for index, name in enumerate(keywords, len(positional))]
        rpcs = [line for number, rpc in enumerate(survey.rpcs) for line in self._rpc(number, rpc)]
        read_exception = self._reader(exceptions)
        rpcs += [line for rpc in survey.rpcs for line in self._descriptions(rpc)]
        if any(shape.kind is Kind.NDARRAY for shape in self.tables):
            rpcs.append("from numpy._exchange import from_memory")
        tables = range(len(self.tables))
        lines = [
            _IMPORTS,
            f"import {survey.rules.extension} as extension",
            *(f"import {module}" for module in survey.library_modules),
            *(f"{found.name} = embedded({number})" for number, found in enumerate(survey.functions)),
            *(f"{name} = host_variable({name!r})" for name in survey.variables.labels),
            *rpcs,
            *survey.adapters,
            *self._classes(),
            *self._stand_ins,
            *survey.aliases,
            *self._modules(),
            *(f"{name} = {expression}" for expression, name in survey.constants.items()),
            "@host_class(name='module')\nclass Variables: pass",
            *self._readers,
            *(f"table_{number} = Table()" for number in tables),
            *self._numbers(),
            "def send_changes(sweeps):",
            *(f"    table_{number}.send_changes(sweeps)" for number in tables),
            "def before_changes():\n    pass",
            *(f"    global {it.variable}\n    {it.variable} = {it.module}.getstate()" for it in generators),
            "@cold\ndef receive_changes():\n    while (table := read_size()) >= 0:",
            *(f"        if table == {number}: table_{number}.update(fill_{number})" for number in tables),
            *(f"    {it.module}.setstate({it.variable})" for it in generators),
            "@cold\ndef attend():\n    exchange()",
            f"class Glue:\n    keeps_in_step = {survey.rules.keeps_in_step}\n    extension = extension",
            f"    read_exception = staticmethod({read_exception})",
            *(
                f"    {name} = staticmethod({name})"
                for name in ("number_of", "send_changes", "before_changes", "receive_changes", "attend")
            ),
            # What is cold is compiled with less effort.
            "@cold\ndef receive_call():",
            f"    begin_call({variables})\n    arguments = ({arguments})\n    receive_changes()\n    return arguments",
            "@cold\ndef forget_call():\n    end_call()",
            *(f"    table_{number}.clear()" for number in tables),
            "def run():\n    arguments = receive_call()",
            *(f"    {line}" for line in preparations),
            f"    extension.begin({survey.rules.settings})",
            f"    try:\n        result = {kernel}({', '.join(passed)})",
            "    except BaseException as error:\n        extension.end()\n        return finish_raised(error)",
            "    extension.end()\n    finish(result)",
            "@never_inline\ndef serve():\n    while True:\n        run()\n        forget_call()",
            "install(Glue)\nserve()",
        ]
        return "\n".join(lines) + "\n"

    def _numbers(self) -> Iterable[str]:
        """The first two tests spare each instance of `number_of` most of the others."""
        given = [(name, number, isinstance(it, type)) for number, (name, it) in enumerate(self._survey.given.items())]
        yield "def number_of(subject):\n    if not callable(subject): return -1\n    if isinstance(subject, type):"
        yield from (f"        if subject is {name}: return {number}" for name, number, is_class in given if is_class)
        yield "        return -1"
        yield from (f"    if subject is {name}: return {number}" for name, number, is_class in given if not is_class)
        yield "    return -1"

    def _rpc(self, number: int, rpc: Rpc) -> list[str]:
        head = f"def {rpc.name}(*arguments, **keywords):"
        if rpc.role is Role.HOST_ONLY:
            message = rpc.complaint or f"'{rpc.function.__qualname__}' is @host_only, so a kernel cannot call it"
            return [head, f"    unsupported({ascii(message)}, '')"]
        if rpc.role is Role.ASYNC_RPC:
            return [head, f"    request({number}, CALL_WITHOUT_WAITING, arguments, keywords)"]
        reader = self._reader(rpc.result) if rpc.result else "UntypedResult"
        return [head, f"    request({number}, CALL, arguments, keywords)", f"    return reply({reader})"]

    def _descriptions(self, rpc: Rpc) -> Iterable[str]:
        for name in sorted(self._survey.attributes & {"__name__", "__qualname__", "__doc__", "__module__"}):
            yield f"{rpc.name}.{name} = {ascii(getattr(rpc.function, name, None))}"

    def _classes(self) -> Iterable[str]:
        """Each after those that its statement needs."""
        waiting = {host_class.name: host_class.lines() for host_class in self._survey.classes.values()}

        def declare(name: str) -> Iterable[str]:
            lines = waiting.pop(name, [])
            for needed in re.findall(r"\bclass_\d+\b", "\n".join(lines[1:])):
                yield from declare(needed)
            yield from unshadowed(lines)

        return [line for name in list(waiting) for line in declare(name)]

    def _modules(self) -> Iterable[str]:
        for module, (name, members) in self._survey.modules.items():
            lines = [f"@host_class(name={module.__name__!r})\nclass class_of_{name}:\n    pass"]
            for member, expression in sorted(members.items()):
                lines.append(f"    @property\n    def {member}(self): return {expression}")
                if expression in self._survey.variables.labels:
                    lines.append(f"    @{member}.setter\n    def {member}(self, item):")
                    lines.append(f"        global {expression}\n        {expression} = item")
            yield from unshadowed(lines)
            yield f"{name} = class_of_{name}()"

    def _reader(self, place: Place) -> str:
        """The name of a function that reads a value for the place."""
        place = place.root
        if place.reader:
            return place.reader
        place.reader, self._reader_count = f"read_{self._reader_count}", self._reader_count + 1
        shapes = [(key, shape.root) for key, shape in place.shapes.items() if shape.kind is not Kind.UNFIT]
        shapes.sort(
            key=lambda pair: (pair[1].kind.value, pair[1].subject.__name__ if pair[1].kind is Kind.SCALAR else "")
        )
        wide = len(shapes) > 256
        lines = [
            f"def {place.reader}():",
            f"    choice = {'read_size' if wide else 'read_byte'}()" if len(shapes) > 1 else "",
        ]
        for number, (key, shape) in enumerate(shapes):
            place.choices[key] = (number.to_bytes(4 if wide else 1, "little") if len(shapes) > 1 else b""), shape
            test = f"if choice == {number}: " if number < len(shapes) - 1 else ""
            lines.append(f"    {test}return {self._value(shape)}")
        self._readers += lines if shapes else [lines[0], "    read_nothing()"]
        return place.reader

    def _value(self, shape: Shape) -> str:
        if shape.kind.has_table:
            return self._table(shape)
        readers = [self._reader(part) for part in shape.parts]
        values = "".join(f"{reader}(), " for reader in readers)
        match shape.kind:
            case Kind.SCALAR:
                return _SCALAR_READERS[shape.subject]
            case Kind.NUMPY_SCALAR:
                return f"read_scalar({shape.subject})"
            case Kind.TUPLE:
                return f"({values})"
            case Kind.LONG_TUPLE:
                return f"read_tuple({readers[0]})"
            case Kind.FROZENSET:
                return f"frozenset(read_tuple({readers[0]}))"
            case Kind.NAMED_TUPLE:
                return f"{shape.subject}({values})"
            case Kind.SLICE:
                return f"slice({values})"
            case Kind.MEMBER:
                return f"read_member({shape.subject})"
            case Kind.METHOD:
                return f"bind({shape.subject}, {values})"
            case Kind.BUILTIN_METHOD:
                return f"{readers[0]}().{shape.subject}"
            case Kind.PARTIAL:
                return f"functools.partial({', '.join(f'{a}{b}()' for a, b in zip(shape.subject, readers))})"
        return str(shape.subject)

    def _table(self, shape: Shape) -> str:
        if shape.kind is Kind.NDARRAY:
            # Arrays of any type can share memory, so one table has it all.
            shape.table = next((other.table for other in self.tables if other.kind is Kind.NDARRAY), -1)
        if shape.table < 0:
            shape.table = len(self.tables)
            self.tables.append(shape)
            create, fill = self._table_functions(shape)
            self._readers += [f"def create_{shape.table}():", *(f"    {line}" for line in create)]
            self._readers += [f"def fill_{shape.table}(subject):", *(f"    {line}" for line in fill or ["pass"])]
        received = f"table_{shape.table}.receive(create_{shape.table}, fill_{shape.table})"
        if shape.kind is not Kind.NDARRAY:
            return received
        scalar, rank, is_writeable = shape.subject
        axes = "(read_size(), read_size()), " * rank
        return f"from_memory({received}, numpy.{scalar}, {is_writeable}, read_size(), ({axes}))"

    def _table_functions(self, shape: Shape) -> tuple[list[str], list[str]]:
        readers = [self._reader(part) for part in shape.parts]
        if shape.kind is Kind.NDARRAY:
            return ["return new_watched()"], ["fill_watched(subject)"]
        if shape.kind is Kind.LIST:
            rows = [ROWS[cls] for cls in ROWS if cls in shape.parts[0].root.shapes]
            fill = [f"if row == {number}: return read_row(subject, {storage}, count)" for number, storage in rows]
            return ["return []"], [
                "count, row = make_room(subject), read_byte()",
                *fill,
                f"fill_items(subject, count, {readers[0]})",
            ]
        if shape.kind in (Kind.SET, Kind.DEQUE, Kind.DICT, Kind.BYTES):
            return [f"return {shape.subject}"], [f"fill_{shape.kind.name.lower()}({', '.join(['subject', *readers])})"]
        fill = [self._field(shape, name, number) for number, name in enumerate(sorted(shape.fields))]
        if shape is self._survey.variables_shape:
            return ["return new_object(Variables)"], fill
        if shape.kind is Kind.OBJECT:
            return [f"return new_object({self._survey.classes[shape.subject].name})"], fill
        cls = self._survey.expression(shape.subject)
        create = [f"error = new_exception({cls})", f"error._xc_args = read_tuple({readers[0]})", "return error"]
        if shape.kind is Kind.STAND_IN:
            name = f"stand_in_{shape.table}"
            self._stand_ins.append(
                f"@host_class(name={shape.subject.__name__!r})\nclass {name}({cls}):\n    _xc_shown_name = ''"
            )
            self._stand_ins.append(
                "    def __str__(self): return self._xc_text\n    def __repr__(self): return self._xc_shown"
            )
            create[0] = f"error = new_exception({name})"
            create.insert(
                2, f"{name}._xc_shown_name, error._xc_text, error._xc_shown = read_str(), read_str(), read_str()"
            )
        return create, fill

    def _field(self, shape: Shape, name: str, number: int) -> str:
        field, reader = shape.fields[name], self._reader(shape.fields[name].place)
        field.receiver = f"receive_{shape.table}_{number}"
        self._readers += [
            f"def {field.receiver}(subject):",
            f"    if is_sent(): put_field(subject, {ascii(name)}, {reader}())",
        ]
        return f"when_read(subject, {ascii(name)}, {field.receiver})"
