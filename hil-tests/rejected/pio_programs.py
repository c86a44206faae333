import sys

from rp2 import PIO, asm_pio

count = len(sys.argv)
PINS = [PIO.OUT_LOW]

if count == 1:

    @asm_pio()
    def variable():
        set(x, count)  # error: constant

if count == 2:

    @asm_pio()
    def misspelt_label():
        label("loop")
        jmp("lop")  # error: label

if count == 3:

    @asm_pio(sideset_init=PIO.OUT_LOW)
    def long_delay():
        nop().side(1)
        nop()[8]  # error: delay

if count == 4:

    @asm_pio()
    def no_side_set():
        nop().side(1)  # error: side-set

if count == 5:

    @asm_pio()
    def misspelt_name():
        mov(x, ors)  # error: defined

if count == 6:

    @asm_pio()
    def missing_operand():
        out(pins)  # error: arguments

if count == 7:

    @asm_pio()
    def endless():
        while True:
            pass  # error: long

if count == 8:

    @asm_pio(sideset_init=PINS)  # error: constant
    def list_that_could_change():
        nop()

if count == 9:

    @asm_pio()
    def other_work():
        print("assembling")  # error: cannot

if count == 10:

    def plain():
        pass

    asm_pio()(plain)  # error: compiling
