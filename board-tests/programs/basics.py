import machine
import utime
import wiring
from machine import Pin, Timer, mem32


def boot():
    # RAM starts full of rubbish, so this checks the first values of globals, the heap and the FPU.
    counts = {"a": 1}
    squares = [n * n for n in range(10)]
    # The bottom of the stack. It keeps the product from being folded.
    mem32[wiring.RAM] = 3
    print("boot", sum(squares), counts, int(mem32[wiring.RAM] * 4.5))


def blink():
    led = Pin(wiring.LED, Pin.OUT, value=0)
    while True:
        led.toggle()
        utime.sleep_ms(100)


def short_sleep():
    led = Pin(wiring.LED, Pin.OUT, value=0)
    # Late enough for a large count of ticks.
    utime.sleep_ms(300)
    for _ in range(8):
        led.on()
        utime.sleep_us(10)
        led.off()
        utime.sleep_ms(1)


def masked_sleep():
    led = Pin(wiring.LED, Pin.OUT, value=0)
    utime.sleep_ms(1)
    state = machine.disable_irq()
    led.on()
    # More than two wraps of SysTick, which has 24 bits.
    utime.sleep_ms(min(2 * 2**24 * 1000 // machine.freq() + 10, 750))
    led.off()
    machine.enable_irq(state)
    print(machine.freq())


def timer():
    led = Pin(wiring.LED, Pin.OUT, value=0)
    Timer(period=120, callback=lambda _: led.toggle())
    while True:
        machine.idle()


ticks = 0


def tick(timer):
    global ticks
    ticks += 1


def fast_timer():
    timer = Timer(freq=50_000, callback=tick)
    while ticks < 100:
        pass
    timer.deinit()
    print("done")


def rose(pin):
    global ticks
    ticks += 1
    print("rise", ticks, pin.value())


def pin_irq():
    Pin(wiring.INPUT, Pin.IN).irq(rose, Pin.IRQ_RISING)
    print("ready")
    while True:
        machine.idle()
