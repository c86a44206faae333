# A stack machine that runs a loop of 15000 turns.
PUSH, LOAD, STORE, ADD, MULTIPLY, AND, LESS, JUMP_IF, HALT = range(9)


def execute(code, variables):
    stack = []
    pc = 0
    while True:
        operation, operand = code[pc]
        pc += 1
        if operation == PUSH:
            stack.append(operand)
        elif operation == LOAD:
            stack.append(variables[operand])
        elif operation == STORE:
            variables[operand] = stack.pop()
        elif operation == JUMP_IF:
            if stack.pop():
                pc = operand
        elif operation == HALT:
            return
        else:
            right = stack.pop()
            if operation == ADD:
                stack[-1] += right
            elif operation == MULTIPLY:
                stack[-1] *= right
            elif operation == AND:
                stack[-1] &= right
            else:
                stack[-1] = 1 if stack[-1] < right else 0


def main():
    mix = [(LOAD, 1), (PUSH, 31), (MULTIPLY, 0), (LOAD, 0), (ADD, 0), (PUSH, 0xFFFFFF), (AND, 0), (STORE, 1)]
    count = [(LOAD, 0), (PUSH, 1), (ADD, 0), (STORE, 0)]
    repeat = [(LOAD, 0), (PUSH, 15000), (LESS, 0), (JUMP_IF, 0), (HALT, 0)]
    variables = [0, 0]
    execute(mix + count + repeat, variables)
    print(variables[1])


main()
