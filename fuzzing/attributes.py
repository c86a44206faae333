"""Programs that reach attributes by written and by computed names, on instances and on classes."""

from random import Random

from fuzzing.statements import Lines, indented

DATA = ["a", "b", "c", "d", "ch0", "ch1"]
VALUES = ["1", "-7", "2.5", "'text'", "None", "[3]", "(4, 'x')"]
MEMBERS = {
    "variable": "<name> = <value>",
    "property": "@property\ndef <name>(self):\n    return ('got', getattr(self, '_<name>', 0))",
    "setter": "@property\ndef <name>(self):\n    return self._<name>\n"
    "@<name>.setter\ndef <name>(self, value):\n    self._<name> = [value]",
    "descriptor": "<name> = Kept<id>()",
    "guarded": "if FLAG<id>:\n    <name> = <value>",
    "doubtful": "if note(<bit>):\n    <name> = <value>",
}
PRELUDE = """\
try:
    import <module>
    FLAG<id> = True
except ImportError:
    FLAG<id> = False
def spelt<id>(name):
    return ''.join(list(name))
class Kept<id>:
    def __set_name__(self, owner, name):
        self.name = name
    def __get__(self, instance, owner):
        return 'unbound' if instance is None else instance.__dict__.get(self.name, 'unset')
    def __set__(self, instance, value):
        instance.__dict__[self.name] = value
class Action<id>:
    def __call__(self):
        return 'replaced'
    def __repr__(self):
        return 'action'
def read<id>(subject, name):
    return getattr(subject, name, 'default')"""
FALLBACK = """\
def __getattr__(self, name):
    if name != '<name>':
        raise AttributeError(name)
    return 'fallback'"""
ON_INSTANCES = [
    "print(<object>.<name>)",
    "print(getattr(<object>, <text>))",
    "print(hasattr(<object>, <text>), read<id>(<object>, <text>))",
    "<object>.<name> = <value>",
    "setattr(<object>, <text>, <value>)",
    "del <object>.<name>",
    "print(<object>.act(), getattr(<object>, 'ac' + spelt<id>('t'))())",
    "<object>.act = Action<id>()",
]
ON_DICTS = [
    "print(vars(<object>))",
    "<object>.__dict__[<text>] = <value>",
    "vars(<object>).update(<name>=<value>)",
]
# A class is given only names that no class defines, since xc replaces no property or descriptor.
ON_CLASSES = [
    "setattr(<class>, <new_text>, <value>)",
    "<class>.<new> = <value>",
    "<class>.<new> = property(lambda self: 'late', lambda self, value: print('set', value))",
    "print(hasattr(<class>, <new_text>), getattr(<object>, <new_text>, 0))",
    "<object>.<new> = <value>",
    "setattr(<object>, <new_text>, <value>)",
    "print(<object>.<new>)",
    "<class>.act = lambda self: <value>",
]


def attributes_program(seed: int) -> Lines:
    random = Random(seed)
    classes = [f"Thing{seed}_{number}" for number in range(3)]
    objects = [f"thing{seed}_{number}" for number in range(3)]

    def spelt(name: str) -> str:
        forms = [repr(name), f"spelt{seed}({name!r})", f"{name[0]!r} + spelt{seed}({name[1:]!r})"]
        return random.choice(forms)

    def fill(template: str) -> Lines:
        name, new = random.choice(DATA), random.choice(["p", "q"])
        choices = {
            "id": str(seed),
            "name": name,
            "text": spelt(name),
            "new": new,
            "new_text": spelt(new),
            "value": random.choice(VALUES),
            "bit": random.choice("01"),
            "module": random.choice(["math", "no_such_module"]),
            "object": random.choice(objects),
            "class": random.choice(classes),
        }
        for key, choice in choices.items():
            template = template.replace(f"<{key}>", choice)
        return template.splitlines()

    def attempt(lines: Lines) -> Lines:
        return ["try:", *indented(lines), "except AttributeError:", "    print('missing')"]

    lines = fill(PRELUDE)
    for number, name in enumerate(classes):
        body = fill("def act(self):\n    return <value>")
        for member in random.sample(DATA, random.randint(0, 2)):
            body += fill(random.choice(list(MEMBERS.values())).replace("<name>", member))
        stores = [line for _ in range(random.randint(0, 3)) for line in attempt(fill("self.<name> = <value>"))]
        body += ["def __init__(self):", *indented(stores or ["pass"])]
        body += fill(FALLBACK) if random.random() < 0.15 else []
        base = random.choice(["object", *classes[:number]])
        lines += [f"class {name}({base}):", *indented(body)]
    lines += [f"{name} = {random.choice(classes)}()" for name in objects]
    # One mention of delattr gives every field in the file a flag, so most files must have none.
    steps = ON_INSTANCES + ["delattr(<object>, <text>)"] * (random.random() < 0.03)
    steps += ON_DICTS * (random.random() < 0.5) + ON_CLASSES * (random.random() < 0.5)
    for _ in range(16):
        lines += attempt(fill(random.choice(steps)))
    return lines
