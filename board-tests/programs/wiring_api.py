import machine
import utime
import wiring
from machine import UART, Pin, SoftI2C, SoftSPI, mem32


def levels():
    pin = Pin(wiring.INPUT, Pin.IN, Pin.PULL_UP)
    while True:
        command = input()
        if command == "down":
            pin.init(Pin.IN, Pin.PULL_DOWN)
        elif command in ("0", "1"):
            pin.init(Pin.OPEN_DRAIN, None, value=int(command))
        print(pin.value(), end="")


def jumper():
    output, other = Pin(wiring.LED, Pin.OUT, value=0), Pin(wiring.INPUT, Pin.IN)
    for level in (1, 0, 1):
        output.value(level)
        print(other.value(), end="")


def answer():
    trigger, echo = Pin(wiring.LED, Pin.OUT, value=0), Pin(wiring.INPUT, Pin.IN)
    trigger.on()
    print(machine.time_pulse_us(echo, 1, 5000))


def soft_i2c():
    bus = SoftI2C(scl=Pin(wiring.LED), sda=Pin(wiring.INPUT), freq=400_000)
    bus.writeto_mem(0x50, 0x1FF, b"\x00\xa5\xff", addrsize=16)
    print(bus.readfrom_mem(0x50, 0x200, 2, addrsize=16).hex())
    try:
        bus.writeto(0x51, b"x")
    except OSError:
        print("absent")


def soft_spi():
    mode = int(input())
    select = Pin(wiring.SELECT, Pin.OUT, value=1)
    pins = [Pin(it) for it in (wiring.LED, wiring.OUTPUT, wiring.INPUT)]
    bus = SoftSPI(polarity=mode >> 1, phase=mode & 1, sck=pins[0], mosi=pins[1], miso=pins[2])
    data = bytearray(b"\x81\x42\x17")
    select.off()
    bus.write_readinto(data, data)
    select.on()
    print(data.hex())


def slow_bytes():
    uart = UART(wiring.UART_ID, 2400)
    print("ready")
    while True:
        if uart.any():
            uart.write(uart.read(1))
        utime.sleep_us(200)


def resets():
    print("up")
    if input() == "reset":
        print("going")
        machine.reset()
    raise KeyError("last")


def bad_access():
    print(mem32[0x3000_0000])


def own_peripheral():
    mem32[0x5006_0000] = 21
    print(mem32[0x5006_0004])
