import machine
import utime
from machine import UART, Pin, Timer

pin = Pin("PB0", Pin.OUT, value=0)
UART(2, 9600).write("x")
pin.on()
utime.sleep_ms(10)
pin.off()
pin.on()
Timer(mode=Timer.ONE_SHOT, period=20, callback=lambda _: pin.off())
utime.sleep_ms(25)
print(machine.freq())
