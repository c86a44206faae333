from machine import I2C, SPI, UART, Pin, Timer, mem32


def interrupt(number):
    mem32[0xE000_E200 + 4 * (number // 32)] = 1 << number % 32


print("The LED, driven high and toggled")
Pin("LED", Pin.OUT, value=1).toggle()
print("An input, pulled down")
Pin("PB9", Pin.IN, Pin.PULL_DOWN).value()
print("An open drain")
Pin("A0", Pin.OPEN_DRAIN)
print("UART 2 at 9600 baud, odd parity and two stop bits")
UART(2, 9600, 8, 1, 2).write(b"A")
print("A timer of 20 ms that fires once")
Timer(3, mode=Timer.ONE_SHOT, period=20, callback=lambda timer: print("It fires"))
interrupt(29)
print("SPI 2 at 1 MHz in mode 3")
SPI(2, 1_000_000, polarity=1, phase=1).write(b"B")
print("I2C at 100 kHz")
I2C(1, freq=100_000).writeto(0x50, b"C")
print("A falling edge on PB9")
Pin("PB9").irq(lambda pin: print("It falls"), Pin.IRQ_FALLING)
interrupt(23)
