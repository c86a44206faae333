from machine import UART, Pin, Timer, mem32


def interrupt(number):
    mem32[0xE000_E200 + 4 * (number // 32)] = 1 << number % 32


print("The LED, driven high and toggled")
Pin("LED", Pin.OUT, value=1).toggle()
print("An input, pulled down")
Pin(9, Pin.IN, Pin.PULL_DOWN).value()
print("UART 1 at 9600 baud, even parity and two stop bits")
UART(1, 9600, 8, 0, 2, tx=8, rx=9).write(b"A")
interrupt(21)
print("A timer of 20 ms that fires once")
Timer(2, mode=Timer.ONE_SHOT, period=20, callback=lambda timer: print("It fires"))
interrupt(2)
print("A falling edge on 9")
Pin(9).irq(lambda pin: print("It falls"), Pin.IRQ_FALLING)
interrupt(13)
