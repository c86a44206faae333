extern void print_i64(long long);

enum { PUSH, LOAD, STORE, ADD, MULTIPLY, AND, LESS, JUMP_IF, HALT };
typedef struct { int operation, operand; } Instruction;

static void execute(const Instruction *code, int *variables) {
    int stack[16], depth = 0;
    for (int pc = 0;;) {
        Instruction next = code[pc++];
        switch (next.operation) {
        case PUSH: stack[depth++] = next.operand; break;
        case LOAD: stack[depth++] = variables[next.operand]; break;
        case STORE: variables[next.operand] = stack[--depth]; break;
        case JUMP_IF: if (stack[--depth]) pc = next.operand; break;
        case HALT: return;
        case ADD: depth--, stack[depth - 1] += stack[depth]; break;
        case MULTIPLY: depth--, stack[depth - 1] *= stack[depth]; break;
        case AND: depth--, stack[depth - 1] &= stack[depth]; break;
        default: depth--, stack[depth - 1] = stack[depth - 1] < stack[depth];
        }
    }
}
int bench_main(void) {
    static const Instruction code[] = {
        {LOAD, 1}, {PUSH, 31}, {MULTIPLY, 0}, {LOAD, 0}, {ADD, 0}, {PUSH, 0xFFFFFF}, {AND, 0}, {STORE, 1},
        {LOAD, 0}, {PUSH, 1}, {ADD, 0}, {STORE, 0},
        {LOAD, 0}, {PUSH, 15000}, {LESS, 0}, {JUMP_IF, 0}, {HALT, 0},
    };
    int variables[2] = {0, 0};
    execute(code, variables);
    print_i64(variables[1]);
    return 0;
}
