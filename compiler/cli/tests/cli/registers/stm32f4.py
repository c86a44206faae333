from machine import ADC, I2C, SPI, UART, Pin, Timer, mem32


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
print("I2C at 400 kHz")
i2c = I2C(1)
print("Write 7 to register 1 of device 0x50")
i2c.writeto_mem(0x50, 1, b"\x07")
print("Read one byte")
i2c.readfrom(0x50, 1)
print("Read two")
i2c.readfrom(0x50, 2)
print("Read register 2 and three more")
i2c.readfrom_mem(0x50, 2, 4)
print("The ADC on PC2")
ADC("PC2").read_u16()
print("A falling edge on PB9")
Pin("PB9").irq(lambda pin: print("It falls"), Pin.IRQ_FALLING)
interrupt(23)
