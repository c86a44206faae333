import wiring
from machine import ADC, I2C, SPI, UART, Pin, mem32


def uart():
    uart = UART(wiring.UART_ID, 115_200, timeout=1000)
    uart.write("ready\n")
    line = uart.readline()
    if line is not None:
        uart.write(line.upper())


def slow_uart():
    uart = UART(wiring.UART_ID, 9600, timeout=1000)
    print("ready")
    print(uart.readline())


def reinit():
    number, tx, rx = wiring.OTHER_UART
    uart = UART(number, tx=Pin(tx), rx=Pin(rx))
    before = mem32[wiring.USUAL_TX_REGISTER]
    uart.init(9600)
    after = mem32[wiring.USUAL_TX_REGISTER]
    print("kept" if after == before else f"{before:#x} became {after:#x}")


def i2c():
    bus = I2C(wiring.I2C_ID)
    print("id", bus.readfrom_mem(0x77, 0xD0, 1).hex())
    try:
        bus.writeto(0x20, b"x")
    except OSError as error:
        print("absent", error.args[0] in (5, 19))
    print("id", bus.readfrom_mem(0x77, 0xD0, 1).hex())


def i2c_burst():
    bus = I2C(wiring.I2C_ID)
    bus.writeto_mem(0x50, 4, b"abcde")
    for count in (1, 2, 3, 5):
        print(bus.readfrom_mem(0x50, 4, count).decode())


def i2c_scan():
    print(I2C(wiring.I2C_ID).scan())


def spi():
    select, bus = Pin(wiring.SELECT, Pin.OUT, value=1), SPI(wiring.SPI_ID)
    for _ in range(2):
        select.off()
        bus.write(b"\x9f")
        print(bus.read(3).hex())
        select.on()
        # The next transfer starts it again.
        bus.deinit()


def spi_halfwords():
    select, bus = Pin(wiring.SELECT, Pin.OUT, value=1), SPI(wiring.SPI_ID, bits=16)
    received = bytearray(4)
    select.off()
    bus.write_readinto(b"\x01\x9f\x03\x02", received)
    bus.init(baudrate=500_000)
    bus.write(b"\x05\x04")
    select.on()
    print(received.hex())
    try:
        bus.write(b"odd")
    except ValueError as error:
        print(error)


def adc():
    print(ADC(Pin(wiring.ANALOGUE)).read_u16())
