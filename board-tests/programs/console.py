"""Does what each line of its input says."""

import sys
import time

import machine

INTERRUPT_STATE, PEND_NMI = 0xE000_ED04, 1 << 31


def divide(by):
    return 1 // by


def flood():
    for number in range(1500):
        print("line", number)
    machine.Pin(25, machine.Pin.OUT).on()


def obey(order):
    if order == "flood":
        flood()
    elif order == "later":
        time.sleep(0.02)
        flood()
    elif order == "masked":
        state = machine.disable_irq()
        flood()
        machine.enable_irq(state)
    elif order == "bytes":
        sys.stdout.buffer.write(b"\n" + sys.stdin.buffer.read(3))
    elif order == "raise":
        divide(len(order) - 5)
    elif order == "fault":
        machine.mem32[INTERRUPT_STATE] = PEND_NMI
        while True:
            pass
    elif order == "reset":
        machine.reset()
    elif order == "spin":
        while True:
            pass
    else:
        print(repr(order), sys.argv[1:])


print("ready")
while True:
    obey(input("> "))
