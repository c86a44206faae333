"""Generates chains of coroutines that await one another and are dropped half way, for the pass that nests their frames."""

import re
import sys
from random import Random

from fuzzing.cases import run_images
from fuzzing.statements import Lines, indented

CASES = 6
HELPERS = """\
import gc
class Fault(Exception):
    pass
class Pause:
    def __await__(self):
        yield None
class Box:
    def __init__(self, n):
        self.text, self.task = str(n) * 3, None
def advance(box, turns, throws):
    try:
        for turn in range(turns):
            box.task.throw(Fault(turn)) if turn == throws else box.task.send(None)
            gc.collect()
        print("dropped")
    except (StopIteration, Fault) as end:
        print(repr(end))
"""
# `<name>` stands for one of the choices of that name. A function calls only those after it. None has a `try`,
# which would give a coroutine that is run by hand a finalizer, and so keep it from being nested.
CHOICES = {
    "digit": list("0123"),
    "value": [
        "n * 3",
        "n / 7",
        "str(n) + box.text",
        "[n, n]",
        "(n, box.text * 2, n / 2)",
        "None if n % 2 else [box.text]",
    ],
    "variable": list("abc"),
    "call": ["<function>(box, n + <digit>)"],
    "statement": [
        *("await Pause()", "await Pause()", "<variable> = <value>", "<variable> = <value>", "print(<variable>)"),
        *("<variable> = await <call>", "await <call>", "print(await <call>, await <call>)"),
        "held = <call>\nprint(await <call>)\nprint(await held)",
        "held = <call>\nawait Pause()\nheld.close()",
        "print(await <function>(box, len(str(await <call>))))",
        "for turn in range(<digit>):\n    <variable> = await <call>",
        "if n % 5 == <digit>:\n    raise Fault(n)",
        "if n % 4 == <digit>:\n    return <value>",
    ],
}


def fill(random: Random, text: str, callees: list[str]) -> str:
    def choose(hole: re.Match[str]) -> str:
        return fill(random, random.choice(callees if hole[1] == "function" else CHOICES[hole[1]]), callees)

    return re.sub(r"<(\w+)>", choose, text)


def case(random: Random, number: int) -> Lines:
    names, lines = [f"step{number}_{index}" for index in range(random.randint(2, 4))], []
    for index, name in enumerate(names):
        callees = names[index + 1 :]
        statements = [it for it in CHOICES["statement"] if callees or "<call>" not in it]
        body = [
            "a = b = c = <value>",
            *random.choices(statements, k=random.randint(2, 4)),
            "print(a, b, c)",
            "return <value>",
        ]
        lines += [f"async def {name}(box, n):", *indented(fill(random, "\n".join(body), callees).splitlines())]
    # The box and its task are a cycle.
    run = ["box = Box(n)", f"box.task = {names[0]}(box, n)", f"advance(box, 1 + n * n, {random.randint(1, 12)})"]
    return [*lines, "for n in range(5):", *indented(run)]


def program(random: Random) -> str:
    return HELPERS + "".join(f"{line}\n" for number in range(CASES) for line in case(random, number))


if __name__ == "__main__":
    sys.exit(run_images("awaits", __doc__, program, CASES))
