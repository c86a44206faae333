"""Programs that keep many classes in one list, so that their steps share the code that chooses among them."""

from random import Random

from fuzzing.statements import Lines, indented

RESULTS = ["{n}", "self.value + amount", "0.5", "None", "'text{n}'", "({n}, amount)", "(None, 1.5)", "[amount]", "self"]
ANSWERS = ["note({n}) > other.value", "NotImplemented", "other.value > 9 if other.value % 2 else NotImplemented"]
BASE = """\
class Part<id>:
    kind = 'part'
    def __init__(self, value):
        self.value = value
    def __repr__(self):
        return type(self).__name__
    def act(self, amount, scale=1):
        return amount * scale
    def depth(self, turns):
        return 0 if turns == 0 else 1 + PARTS<id>[turns * 7 % <count>].depth(turns - 1)"""
MEMBERS = [
    "kind = {n}",
    "def act(self, amount, scale=2):\n    return <result>",
    "def act(self, amount, scale=3):\n    if amount > 1:\n        raise Fault({n})\n    return <result>",
    "@staticmethod\ndef act(amount, scale=4):\n    return amount + scale",
    "@property\ndef extra(self):\n    return self.value * {n}\n@extra.setter\ndef extra(self, _):\n    pass",
    "def __init__(self, value):\n    self.value, self.extra = value + {n}, 'own'",
    "def __eq__(self, other):\n    return <answer>",
    "def __lt__(self, other):\n    return <answer>",
    "def __gt__(self, other):\n    return <answer>",
    "def __add__(self, other):\n    return <answer>",
    "def __radd__(self, other):\n    return <answer>",
    "def __len__(self):\n    return {n} % 2",
    "def __call__(self, amount):\n    return <result>",
]
USES = [
    *["part.act(<number>)", "part.act(part.value, scale=<number>)", "part.act(*[1, 2])", "part.act(**{'amount': 1})"],
    *["part.value", "part.kind", "part.extra", "getattr(part, 'extra', 0)", "hasattr(part, 'extra')", "part.depth(5)"],
    *["type(part).__name__", "part is other", "other is PARTS<id>[<number>]", "bool(part)", "f'{part}'", "part(1)"],
    *["[each.act for each in PARTS<id>][index](<number>)", "type(part)(<number>).value"],
]
USES += ["part == other", "part != other", "part < other", "other > part", "part + other", "PARTS<id>.index(other)"]
STORES = ["part.value = <number>", "part.value += 1", "part.mark = 'marked'; print(other.mark)"]


def unions_program(seed: int) -> Lines:
    random = Random(seed)
    count = random.choice([16, 17, 18, 20, 35])
    results = random.sample(RESULTS, random.randint(1, 3))
    lines = BASE.splitlines()
    for number in range(count):
        members = "\n".join(random.sample(MEMBERS, random.randint(1, 2))).replace("<result>", random.choice(results))
        members = members.replace("<answer>", random.choice(ANSWERS))
        base = "Part<id>" if number < 3 or random.random() < 0.8 else f"Part<id>_{random.randrange(number)}"
        lines += [f"class Part<id>_{number}({base}):", *indented(members.format(n=number).splitlines())]
    lines.append(f"PARTS<id> = [{', '.join(f'Part<id>_{number}({number})' for number in range(count))}]")
    uses = [*(f"print({use})" for use in random.sample(USES, 3)), random.choice(STORES)]
    # The same steps stand under different tests, so they see unions that are nearly the same.
    for number in range(3):
        test = random.choice(["True", f"not isinstance(part, Part<id>_{random.randrange(count)})"])
        body = []
        for use in random.sample(uses, 3):
            step = use.replace("<number>", str(random.randrange(4)))
            body += ["try:", f"    {step}", "except (Fault, AttributeError, TypeError) as error:", "    print(error)"]
        lines += [f"def use<id>_{number}(index, part, other):", f"    if {test}:", *indented(indented(body))]
        lines += [
            "for index<id> in range(<count>):",
            f"    use<id>_{number}(index<id>, PARTS<id>[index<id>], PARTS<id>[index<id> // 2 * 2])",
        ]
    return [line.replace("<id>", str(seed)).replace("<count>", str(count)) for line in lines]
