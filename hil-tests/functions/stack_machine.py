"""An assembler and a virtual machine that dispatches through a table."""

import operator
from enum import Enum

Op = Enum("Op", "PUSH LOAD STORE ADD SUB MUL LT JZ JMP PRINT HALT")
BINARY = {Op.ADD: operator.add, Op.SUB: operator.sub, Op.MUL: operator.mul, Op.LT: operator.lt}
SOURCE = """
    push 1; store acc; push 1; store i
top: load i; push 8; lt; jz done
    load acc; load i; mul; store acc   # acc *= i
    load i; push 1; add; store i; jmp top
done: load acc; print; halt
"""


def assemble(source):
    code, labels = [], {}
    for line in source.strip().split("\n"):
        line = line.partition("#")[0]
        if ":" in line:
            label, line = line.split(":", 1)
            labels[label.strip()] = len(code)
        for statement in filter(None, map(str.strip, line.split(";"))):
            name, *args = statement.split()
            code.append([Op[name.upper()], args[0] if args else None])
    for instruction in code:
        op, arg = instruction
        if op in (Op.JZ, Op.JMP):
            instruction[1] = labels[arg]
        elif op is Op.PUSH:
            instruction[1] = int(arg)
    return [tuple(i) for i in code]


class VM:
    def __init__(self, code):
        self.code, self.pc, self.stack, self.vars = code, 0, [], {}
        self.handlers = {
            Op.PUSH: self.stack.append,
            Op.LOAD: lambda name: self.stack.append(self.vars[name]),
            Op.STORE: self.store,
            Op.JMP: self.jump,
            Op.JZ: lambda target: self.stack.pop() or self.jump(target),
            Op.PRINT: lambda _: print(self.stack.pop()),
        }

    def store(self, name):
        self.vars[name] = self.stack.pop()

    def jump(self, target):
        self.pc = target

    def run(self):
        steps = 0
        while True:
            op, arg = self.code[self.pc]
            self.pc += 1
            steps += 1
            if op == Op.HALT:
                return steps
            elif op in BINARY:
                b, a = self.stack.pop(), self.stack.pop()
                self.stack.append(BINARY[op](a, b))
            else:
                self.handlers[op](arg)


vm = VM(assemble(SOURCE))
print(vm.run(), vm.vars, vm.code[:2])
