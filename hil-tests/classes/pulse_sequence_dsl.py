from contextlib import contextmanager, ExitStack, suppress
from dataclasses import dataclass, field
from typing import Literal, Self

us = 1000


@dataclass
class Pulse:
    channel: str
    length: int
    shape: Literal["square", "gauss"] = "square"
    phase: float = 0.0


@dataclass
class Block:
    mode: str
    children: list["Block | Pulse | int"] = field(default_factory=list)


def length(node) -> int:
    match node:
        case Pulse(length=n) | int(n):
            return n
        case Block("parallel", children):
            return max(map(length, children), default=0)
        case Block(_, children):
            return sum(length(c) for c in children)
    raise TypeError(node)


def flatten(node, t=0):
    if isinstance(node, Pulse):
        yield t, node
    elif isinstance(node, Block):
        for child in node.children:
            yield from flatten(child, t)
            t += length(child) * (node.mode != "parallel")


class Sequence:
    def __init__(self):
        self.stack = [Block("serial")]

    @contextmanager
    def block(self, mode):
        self.stack[-1].children.append(new := Block(mode))
        self.stack.append(new)
        yield new
        del self.stack[-1]

    def play(self, *args, **kwargs) -> Self:
        self.stack[-1].children.append(Pulse(*args, **kwargs))
        return self

    def wait(self, n: int) -> Self:
        self.stack[-1].children.append(n)
        return self


s = Sequence().play("cool", 5 * us).wait(200)
with ExitStack() as stack:
    stack.callback(print, "built")
    stack.enter_context(s.block("parallel"))
    s.play("trap", 3 * us)
    with s.block("serial"), suppress(KeyError):
        for k in range(3):
            s.play("mw", 250 << k % 2, shape="gauss", phase=k / 4).wait(us)
        {}["oops"]
(root,) = s.stack
for t, p in sorted(flatten(root), key=lambda e: (e[0], e[1].channel)):
    print(f"{t / us:7.2f} µs {p}")
print(length(root))
