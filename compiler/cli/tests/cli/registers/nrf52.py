from machine import ADC, I2C, SPI, UART, Pin, Timer, mem32


def interrupt(number):
    mem32[0xE000_E200 + 4 * (number // 32)] = 1 << number % 32


print("The LED, driven high and toggled")
Pin("LED", Pin.OUT, value=1).toggle()
print("An input, pulled down")
Pin(9, Pin.IN, Pin.PULL_DOWN).value()
print("An open drain")
Pin(10, Pin.OPEN_DRAIN)
print("The UART at 9600 baud and even parity")
UART(0, 9600, 8, 0).write(b"A")
print("A timer of 20 ms that fires once")
Timer(1, mode=Timer.ONE_SHOT, period=20, callback=lambda timer: print("It fires"))
interrupt(9)
print("SPI 1 at 1 MHz in mode 3")
SPI(1, 1_000_000, polarity=1, phase=1, sck=20, mosi=21, miso=22).write(b"B")
print("I2C at 400 kHz")
i2c = I2C(0)
print("Write 7 to register 1 of device 0x50")
i2c.writeto_mem(0x50, 1, b"\x07")
print("Read one byte")
i2c.readfrom(0x50, 1)
print("Read two")
i2c.readfrom(0x50, 2)
print("Read register 2 and three more")
i2c.readfrom_mem(0x50, 2, 4)
print("The ADC on P0.28")
ADC(28).read_u16()
print("A falling edge on 9")
Pin(9).irq(lambda pin: print("It falls"), Pin.IRQ_FALLING)
interrupt(6)
