# test: no oracle
# MicroPython's Unix port has no rp2. The expected output is what its rp2 port's assembler, rp2.py, makes of this.
import rp2
from micropython import const
from rp2 import PIO, PIOASMError, asm_pio, asm_pio_encode

BITS = const(8)
# Inside a program these names are the assembler's.
x = pins = "not an operand"


def show(program):
    print(" ".join(f"{word:04x}" for word in program[0]), f"| {program[4]:08x} {program[5]:08x}")


@asm_pio()
def every_instruction():
    label("top")
    for condition in (not_x, x_dec, not_y, y_dec, x_not_y, pin, not_osre):
        jmp(condition, "end")
    jmp("top")
    wait(1, gpio, 3)
    wait(0, pin, 31)
    wait(1, irq, rel(2))
    in_(osr, 32)
    out(exec, 16)
    out(pindirs, 1)
    push()
    push(noblock)
    push(iffull, block)
    pull(ifempty)
    pull(ifempty, noblock)
    mov(exec, x)
    mov(pc, invert(status))
    mov(isr, reverse(null))
    irq(7)
    irq(block, rel(1))
    irq(clear, 2)
    set(pins, 21)
    word(0x0040, "top")
    word(0xA0C3)
    label("end")
    nop()


@rp2.asm_pio(sideset_init=(PIO.OUT_LOW,) * 2, out_shiftdir=PIO.SHIFT_RIGHT, autopull=True, pull_thresh=BITS)
def always_side_set():
    """A docstring."""
    long, short = 7, BITS // 4
    pull().side(0)
    wrap_target()
    out(x, 1).side(3)[long]
    nop()[short - 1].side(1)
    wrap()
    mov(y, y).delay(2).side(2)


@asm_pio(sideset_init=PIO.OUT_HIGH, side_pindir=True, fifo_join=PIO.JOIN_RX, autopush=True, in_shiftdir=1)
def optional_side_set(pause=BITS - 1):
    def pulse(level):
        set(pins, level)[pause if level else 0]

    turn = 0
    while turn < 3:
        label(f"turn {turn}")
        pulse(turn % 2)
        if turn == 1:
            jmp(y_dec, "turn %d" % (turn + 1)).side(1)
        elif turn:
            jmp("turn {}".format(0))
        turn += 1


@asm_pio(set_init=[PIO.OUT_LOW for _ in range(4)])
def empty():
    pass


class Counter:
    @rp2.asm_pio()
    def program():
        set(dest=x, data=BITS + 1)

    @staticmethod
    @rp2.asm_pio()
    def static():
        push()


def made_in_a_function(threshold):
    width = 3

    @asm_pio(push_thresh=threshold)
    def program():
        in_(pins, width)

    return program


for each in every_instruction, always_side_set, optional_side_set, empty, Counter.program, Counter().static:
    show(each)
for threshold in 1, 24, 32:
    show(made_in_a_function(threshold))

texts = ["nop()", "wait(1, irq, rel(2))", "wait(0,pin,1)", "in_(osr, 32)", "out(exec, 16)", "push(iffull, noblock)"]
texts += ["pull()", "mov(exec, reverse(x))", "irq(clear, 2)", "irq(3)", "set(pindirs, 0b101) [3]", "word(0x00_2F)"]
texts += [f"set(y, {BITS} * 2 + (1 << 2) - 1 | 8).delay(1)  # remark"]
print(" ".join(f"{asm_pio_encode(text, 0):04x}" for text in texts))
print(hex(asm_pio_encode("nop().side(2)[5]", 2)), hex(asm_pio_encode("pull().side(1)[1]", 2, True)))
for text in "nop()[8]", "nop().side(4)", "in_(x, 33)", "":
    try:
        asm_pio_encode(text, 2)
    except PIOASMError:
        print("refused", repr(text))
