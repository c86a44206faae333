"""`xc lsp`, as an editor uses it."""

import asyncio
import json
import random
import subprocess

import psutil
import pytest
from conftest import ROOT, XC
from editor_client import Editor, offset_of, path_of
from lsprotocol import types

EVERYTHING = types.Range(types.Position(0, 0), types.Position(10_000, 0))
ASKED_OF_A_PLACE = {
    types.TEXT_DOCUMENT_HOVER: types.HoverParams,
    types.TEXT_DOCUMENT_DEFINITION: types.DefinitionParams,
    types.TEXT_DOCUMENT_COMPLETION: types.CompletionParams,
}
PICO = '[tool.xc]\ntarget = "pico"\n'
SENSORS = '''\
class Sensor:
    def __init__(self, gain):
        self.gain = gain
        self.last = None

    def read(self, count=1):
        """Gives the newest reading."""
        self.last = self.gain * count
        return self.last

    def unused(self):
        return self.gain


class Clock:
    def read(self):
        return "noon"


def twice(thing):
    return thing + thing
'''
MAIN = """\
from sensors import Clock, Sensor, twice


def poll(device):
    return device.read()


probe = Sensor(gain=2.5)
print(poll(probe), Clock().read(), probe.gain)
print(twice(3), twice("ab"))
"""


@pytest.fixture
def editor(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    editor = Editor(XC, folder)
    yield editor
    assert editor.quit() == 0


@pytest.fixture
def program(editor):
    editor.edit("sensors.py", SENSORS)
    editor.edit("main.py", MAIN)
    return editor


def mistakes(editor, name, **options):
    found = editor.diagnostics(name, **options)
    return [(editor.covered(name, it.range), it.message.splitlines()[0]) for it in found]


def hover(editor, name, marked):
    found = editor.ask(types.TEXT_DOCUMENT_HOVER, types.HoverParams(**editor.at(name, marked)))
    return found and "\n".join(line for line in found.contents.value.splitlines() if not line.startswith("```"))


def lines_of(editor, locations):
    found = [(path_of(it.uri), it.range.start.line) for it in locations]
    return [(path.name, editor.text(path).splitlines()[line].strip()) for path, line in found]


def definitions(editor, name, marked):
    asked = types.DefinitionParams(**editor.at(name, marked))
    return lines_of(editor, editor.ask(types.TEXT_DOCUMENT_DEFINITION, asked))


def references(editor, name, marked):
    asked = types.ReferenceParams(types.ReferenceContext(True), **editor.at(name, marked))
    return sorted(line for _, line in lines_of(editor, editor.ask(types.TEXT_DOCUMENT_REFERENCES, asked)))


def completions(editor, name, marked):
    editor.edit(name, marked.replace("|", ""))
    found = editor.ask(types.TEXT_DOCUMENT_COMPLETION, types.CompletionParams(**editor.at(name, marked)))
    return [item.label for item in found or []]


def fixed(editor, name):
    """The text after each quick fix."""
    asked = types.CodeActionParams(editor.document(name), EVERYTHING, types.CodeActionContext([]))
    text, results = editor.texts[name], []
    for action in editor.ask(types.TEXT_DOCUMENT_CODE_ACTION, asked):
        ((edit,),) = action.edit.changes.values()
        start, end = offset_of(text, edit.range.start), offset_of(text, edit.range.end)
        results.append(text[:start] + edit.new_text + text[end:])
    return results


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_mistake_is_placed_after_accents_and_emoji_and_then_goes(editor, ending):
    text = "\ufeffé = '🙂🙂'; print(é, missing)\nprint('🙂', é.uper())\n".replace("\n", ending)
    editor.edit("main.py", text)
    assert [covered for covered, _ in mistakes(editor, "main.py")] == ["missing", "é.uper()"]
    assert hover(editor, "main.py", "'🙂', |é.uper") == "é: str"
    editor.edit("main.py", text.replace("missing", "1").replace("uper", "upper"))
    assert mistakes(editor, "main.py") == []


def test_a_half_written_file_keeps_its_other_mistakes_and_its_types(editor):
    editor.edit("main.py", "count = 3\nprint(count +)\nprint(count.size)\n")
    syntax, attribute = mistakes(editor, "main.py")
    assert syntax[1].startswith("invalid syntax") and attribute[1] == "'int' object has no attribute 'size'"
    assert hover(editor, "main.py", "print(|count.size") == "count: int"


def test_a_module_is_checked_with_the_types_that_the_main_module_gives_it(editor, save):
    save("pyproject.toml", '[tool.xc]\nmain = "src/app.py"\n')
    save("src/app.py", "import helper\nhelper.shout(5)\n")
    editor.edit("src/helper.py", "def shout(text):\n    return text.upper()\n")
    (found,) = editor.diagnostics("src/helper.py")
    assert "'int' object has no attribute 'upper'" in found.message
    assert path_of(found.related_information[0].location.uri).name == "app.py"
    editor.edit("src/app.py", "import helper\nhelper.shout('5')\n")
    assert editor.diagnostics("src/helper.py", until=lambda found: not found) == []


def test_closing_a_file_clears_its_mistakes(editor):
    editor.edit("scratch.py", "nothing\n")
    assert editor.diagnostics("scratch.py")
    editor.close("scratch.py")
    assert editor.diagnostics("scratch.py", until=lambda found: not found) == []


def test_a_file_of_tests_is_checked_as_xc_test_runs_it(editor, save):
    save("pyproject.toml", "[tool.xc]\n")
    save("helper.py", "def half(n): return n / 2\n")
    editor.edit("tests/test_half.py", "from helper import half\ndef test_half():\n    result = half(4)\n")
    assert mistakes(editor, "tests/test_half.py") == []
    assert hover(editor, "tests/test_half.py", "|result") == "result: float"


def test_the_projects_target_counts_and_its_own_mistakes_are_shown(editor, save):
    text = "import board\nprint(board.GP5)\n"
    save("pyproject.toml", PICO)
    editor.edit("main.py", text)
    assert mistakes(editor, "main.py") == []
    save("pyproject.toml", PICO.replace("pico", "microbit"))
    editor.edit("main.py", text)
    assert [covered for covered, _ in mistakes(editor, "main.py")] == ["board.GP5"]
    save("pyproject.toml", PICO.replace("target", "targt"))
    editor.edit("main.py", text)
    assert "pyproject.toml:2: [tool.xc] has no key `targt`" in mistakes(editor, "main.py")[0][1]


def test_a_broken_promise_is_found_too(editor):
    editor.edit("main.py", "from machine import no_alloc\n@no_alloc\ndef f(n):\n    return [n]\nprint(f(1))\n")
    ((_, message),) = mistakes(editor, "main.py", until=bool)
    assert "alloc" in message


@pytest.mark.parametrize(
    "wrong, right",
    [
        ("voltage = 1\nprint('🙂', voltag)\n", "voltage = 1\nprint('🙂', voltage)\n"),
        ('"""Doc."""\nprint(math.pi)\n', '"""Doc."""\nimport math\nprint(math.pi)\n'),
        ("apend = []\napend.apend(apend)\n", "apend = []\napend.append(apend)\n"),
        ("from math import floor, sqrtt\n", "from math import floor, sqrt\n"),
        ("def f(colour): pass\ncolor = 1\nf(color=color)\n", "def f(colour): pass\ncolor = 1\nf(colour=color)\n"),
        ("class A:\n n = 1\n def f(self): return n\nA().f()", "class A:\n n = 1\n def f(self): return self.n\nA().f()"),
        (
            "import asyncio\nasync def f():\n    asyncio.sleep(1)\nasyncio.run(f())\n",
            "import asyncio\nasync def f():\n    await asyncio.sleep(1)\nasyncio.run(f())\n",
        ),
        ("def f():\n    return zzz\n", "def f():\n    return zzz  # xc: ignore\n"),
    ],
)
def test_a_hint_is_a_quick_fix(editor, wrong, right):
    editor.edit("main.py", wrong)
    assert fixed(editor, "main.py")[0] == right
    editor.edit("main.py", right)
    assert mistakes(editor, "main.py") == []


def test_hover_shows_each_instance(program):
    assert hover(program, "main.py", "|twice(3)").splitlines() == [
        "def twice(thing: int) -> int",
        "def twice(thing: str) -> str",
    ]
    assert hover(program, "sensors.py", "+ thi|ng").splitlines() == [
        "thing: int  # in twice(thing: int) -> int",
        "thing: str  # in twice(thing: str) -> str",
    ]
    assert hover(program, "sensors.py", "self.|last = None") == "last: float | None"
    assert hover(program, "sensors.py", "class |Sensor") == "class Sensor\n    gain: float\n    last: float | None"
    assert hover(program, "main.py", "device.|read").endswith("Gives the newest reading.")
    assert hover(program, "sensors.py", "def |unused") == "def Sensor.unused(self)  # nothing calls it"


def test_definitions_and_references_follow_inferred_types(program):
    assert definitions(program, "main.py", "device.re|ad") == [("sensors.py", "def read(self, count=1):")]
    assert definitions(program, "main.py", "Clock().|read") == [("sensors.py", "def read(self):")]
    assert definitions(program, "main.py", "probe.|gain") == [("sensors.py", "self.gain = gain")]
    assert definitions(program, "main.py", "|gain=2.5") == [("sensors.py", "def __init__(self, gain):")]
    assert definitions(program, "main.py", "from |sensors") == [("sensors.py", "class Sensor:")]
    assert references(program, "main.py", "device.|read") == ["def read(self, count=1):", "return device.read()"]
    assert references(program, "sensors.py", "self.|gain = ") == [
        "print(poll(probe), Clock().read(), probe.gain)",
        "return self.gain",
        "self.gain = gain",
        "self.last = self.gain * count",
    ]
    assert len(references(program, "sensors.py", "def |twice")) == 4


def test_a_name_is_found_in_its_own_scope(editor):
    editor.edit("main.py", "n = 1\ndef f(n=n):\n    return [n for n in range(n)]\nprint(f(), n)\n")
    assert references(editor, "main.py", "|n = 1") == ["def f(n=n):", "n = 1", "print(f(), n)"]
    assert references(editor, "main.py", "range(|n") == ["def f(n=n):", "return [n for n in range(n)]"]


def test_definitions_lead_into_the_library_and_the_boards_pins(editor, save):
    save("pyproject.toml", PICO)
    editor.edit(
        "main.py", "import board\nfrom machine import Pin\ndef f(p): p.toggle()\nf(Pin(2, Pin.OUT)); board.GP5\n"
    )
    ((_, line),) = definitions(editor, "main.py", "p.|toggle")
    assert line.startswith("def toggle(")
    ((_, line),) = definitions(editor, "main.py", "board.|GP5")
    assert "GP5" in line


@pytest.mark.parametrize(
    "ending, wanted, unwanted",
    [
        ("probe.|", {"gain", "last", "read"}, {"upper", "__init__"}),
        ("print('é🙂', probe.ga|", {"gain"}, {"print"}),
        ("if poll(probe) and twice('a').|", {"upper", "split"}, {"gain"}),
        ("print(\n    probe.|\n    2,\n)", {"gain"}, {"print"}),
        ("print((1 +\n    probe.|\n    2))", {"gain"}, {"print"}),
        ("def later():\n    while probe.|\n        pass", {"gain"}, {"later"}),
        ("def later(n):\n    local = Clock()\n    local.|", {"read"}, {"gain"}),
        ("def later(first):\n    fir|", {"first", "probe", "print"}, {"device"}),
        ("probe.read(co|)", {"count=", "complex"}, {"gain="}),
        ("import machine\nmachine.|", {"Pin", "I2C"}, {"_pin"}),
        ("from machine import Pin\nPin(2).|", {"toggle", "irq"}, {"gain"}),
        ("from machine import Pin, |", {"I2C"}, {"print"}),
        ("from machine import Pin\nPin('|')", {"LED"}, {"print"}),
        ("import board\nboard.|", {"GP5", "LED"}, set()),
        ("import ma|", {"machine", "math"}, {"print"}),
    ],
)
def test_completion(program, save, ending, wanted, unwanted):
    save("pyproject.toml", PICO)
    found = set(completions(program, "main.py", f"{MAIN}{ending}\n"))
    assert wanted <= found and not unwanted & found


def test_completion_in_unannotated_code_and_not_in_comments(program):
    assert "gain" in completions(program, "main.py", MAIN.replace("return device.read()", "return device.|"))
    assert completions(program, "main.py", MAIN + "# probe.|\n") == []
    assert "last" in completions(program, "sensors.py", SENSORS.replace("return self.gain", "return self.|"))


def test_inlay_hints_say_what_a_line_costs(editor, save):
    save("pyproject.toml", PICO)
    lines = [
        "from machine import ADC, Timer",
        "kept = []",
        "def tick(timer):",
        "    kept.append([ADC(0).read_u16()])  # 🙂",
        "Timer(period=5, callback=tick)",
        "print(ADC(1).read_u16() * 3.3, kept)",
    ]
    editor.edit("main.py", "\n".join(lines))
    found = editor.ask(types.TEXT_DOCUMENT_INLAY_HINT, types.InlayHintParams(editor.document("main.py"), EVERYTHING))
    hints = {hint.position.line: hint for hint in found}
    assert "is deferred, since main.py:4 allocates" in hints[2].label
    assert "allocates" in hints[3].label and hints[3].position.character == len(lines[3]) + 1
    assert "doubles in software" in hints[5].label


def test_a_newer_edit_ends_older_work(editor):
    editor.edit("main.py", "print(1)\n")
    editor.diagnostics("main.py")
    (worker,) = psutil.Process(editor.process.pid).children()
    worker.suspend()

    async def ask_and_edit():
        protocol = editor.client.protocol
        answer = protocol.send_request_async(types.TEXT_DOCUMENT_HOVER, types.HoverParams(**editor.at("main.py", "|1")))
        protocol.notify(types.TEXT_DOCUMENT_DID_SAVE, types.DidSaveTextDocumentParams(editor.document("main.py")))
        return (await asyncio.gather(answer, return_exceptions=True))[0]

    assert editor.wait(ask_and_edit()).code == types.LSPErrorCodes.ContentModified
    assert hover(editor, "main.py", "|1") == "int" and not worker.is_running()


def test_no_text_or_position_gets_an_internal_error(editor):
    chooser, source = (
        random.Random(1),
        (ROOT / "examples" / "logger" / "sht4x.py").read_text() + SENSORS + "twice(Sensor(2).read())",
    )
    texts = [
        "",
        "\0",
        "(" * 10_000,
        "x = " + "-" * 50_000 + "1",
        "\r\r\t\f",
        "from . import *",
        "import " + "a." * 3000,
    ]
    for _ in range(25):
        start = chooser.randrange(len(source))
        texts.append(source[:start] + chooser.choice("(.:'\\\n🙂") + source[start + chooser.randrange(30) :])
    for text in texts:
        editor.edit("main.py", text)
        assert not any(
            "internal error" in it.message or "stopped" in it.message for it in editor.diagnostics("main.py")
        )
        for method, parameters in ASKED_OF_A_PLACE.items():
            place = types.Position(chooser.randrange(text.count("\n") + 2), chooser.randrange(40))
            editor.ask(method, parameters(text_document=editor.document("main.py"), position=place))


def test_wrong_messages_are_refused_and_the_server_goes_on(folder, save):
    save("main.py", "print(1)\n")
    there, absent = ({"textDocument": {"uri": (folder / name).as_uri()}} for name in ("main.py", "absent.py"))
    place = {"position": {"line": 0, "character": 6}}
    asked = [("xc/nothing", {}), *(("textDocument/hover", it) for it in ({}, there, absent | place, there | place))]
    requests = [{"id": number, "method": method, "params": it} for number, (method, it) in enumerate(asked)]
    bodies = [b"{", b"\xff", b"[]", *(json.dumps(request).encode() for request in requests)]
    with subprocess.Popen([XC, "lsp", "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies))
        server.stdin.flush()
        answers = {}
        while len(answers) < len(requests):
            length = int(server.stdout.readline().split()[1])
            message = json.loads(server.stdout.read(2 + length))
            answers |= {message["id"]: message} if "id" in message else {}
    assert [answers[number]["error"]["code"] for number in range(4)] == [-32601, -32602, -32602, -32803]
    assert answers[4]["result"]["contents"]["value"] == "```python\nint\n```\n"
