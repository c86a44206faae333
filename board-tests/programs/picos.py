# ruff: noqa: F821
import time
from array import array

import machine
import rp2
from machine import ADC, I2C, PWM, SPI, UART, WDT, Pin, Timer
from rp2 import PIO, StateMachine, asm_pio


def pwm():
    first, second = PWM(Pin(14), freq=1000, duty_u16=16384), PWM(Pin(15), duty_ns=100_000, invert=True)
    print(first.freq(), first.duty_u16(), second.freq(), second.duty_ns())
    time.sleep_ms(5)
    for hertz in 7, 8, 62_500_000:
        try:
            print(PWM(Pin(2), freq=hertz, duty_u16=0).freq())
        except ValueError:
            print("out of range")


def thermometer():
    print(ADC(ADC.CORE_TEMP).read_u16(), ADC(0).read_u16(), ADC(Pin(28)).read_u16())


def usual_pins():
    print(I2C(0), I2C(1, 100_000), sep="\n")
    print(SPI(0), SPI(1, 10_000_000), sep="\n")


def changed_frequency():
    uart, led = UART(0, 9600), Pin(25, Pin.OUT)
    for hertz in 200_000_000, 48_000_000:
        machine.freq(hertz)
        led.on()
        time.sleep_ms(2)
        led.off()
        output = PWM(Pin(14), freq=2000, duty_u16=32768)
        time.sleep_ms(2)
        output.deinit()
        print(machine.freq())
    uart.write("same rate")
    uart.flush()
    try:
        machine.freq(123_456_000)
    except ValueError:
        print(machine.freq())


def watchdog():
    if machine.reset_cause() == machine.WDT_RESET:
        return print("bitten")
    dog, led = WDT(timeout=50), Pin(25, Pin.OUT)
    for _ in range(3):
        time.sleep_ms(40)
        dog.feed()
    led.on()
    time.sleep(1)


def deep_sleep():
    print(machine.reset_cause())
    if machine.reset_cause() == machine.PWRON_RESET:
        machine.deepsleep(100)


def boot_button():
    print(rp2.bootsel_button())


@asm_pio(set_init=PIO.OUT_LOW)
def square_wave():
    set(pins, 1)[2]
    set(pins, 0)[6]


@asm_pio(sideset_init=PIO.OUT_HIGH, out_init=PIO.OUT_HIGH, out_shiftdir=PIO.SHIFT_RIGHT)
def serial_frames():
    pull().side(1)[1]
    set(y, 7).side(0)[1]
    label("bit")
    out(pins, 1)
    jmp(y_dec, "bit")


@asm_pio()
def complement():
    pull()
    mov(isr, invert(osr))
    push()


@asm_pio()
def watch_for_rises():
    wait(0, pin, 0)
    wait(1, pin, 0)
    irq(rel(0))


def pio_wave():
    # The second program lies lower in the memory, so its wrap and its jumps have moved.
    StateMachine(0, complement)
    wave = StateMachine(1, square_wave, freq=10_000, set_base=Pin(25))
    wave.active(1)
    time.sleep_ms(5)
    wave.active(0)
    wave.exec("set(pins, 0)")
    time.sleep_ms(2)
    print(wave.active(), wave)


class Sender(StateMachine):
    def __init__(self, pin, id):
        super().__init__(id, serial_frames, freq=20_000, sideset_base=Pin(pin), out_base=Pin(pin))


def pio_side_set():
    sender = Sender(10, 6)
    PIO(1).state_machine(2).active(True)
    time.sleep_ms(1)
    sender.put(b"\x35")
    time.sleep_ms(2)


def pio_fifos():
    machine = StateMachine(5, complement)
    machine.put(array("H", [1, 0x8000]))
    machine.put(-1)
    machine.put(0xAB, 24)
    print(machine.tx_fifo(), machine.rx_fifo())
    machine.active(1)
    print(hex(machine.get()), machine.get(array("H", [0, 0])).tolist(), hex(machine.get(None, 24)))
    machine.active(0)
    for number in 3, 29:
        machine.exec(f"set(x, {number})")
        machine.exec("mov(isr, x)")
        machine.exec(rp2.asm_pio_encode("push()", 0))
    print(machine.rx_fifo(), list(machine.get(bytearray(2))))
    machine.put(1)
    machine.init(complement)
    print(machine.tx_fifo())


def pio_memory():
    block = PIO(0)
    for _ in range(10):
        block.add_program(complement)
    try:
        block.add_program(complement)
    except OSError as error:
        print(error.errno)
    block.remove_program(complement)
    block.add_program(complement)
    block.remove_program()
    again = StateMachine(0, complement)
    again.active(1)
    again.put(0xFFFF_FFF0)
    print(again.get())


def pio_handlers():
    for id in 1, 6:
        watcher = StateMachine(id, watch_for_rises, freq=100_000, in_base=Pin(id + 1, Pin.IN))
        watcher.active(1)
    StateMachine(1).irq(lambda machine: print(machine, machine.irq().flags()), hard=True)
    PIO(1).irq(lambda block: print(block, block.irq().flags() == PIO.IRQ_SM2))
    print("ready")
    time.sleep_ms(10)
    StateMachine(1).irq(None)
    print("deaf")
    time.sleep_ms(10)


@asm_pio()
def report_twice():
    for number in 5, 6:
        set(x, number)
        mov(isr, x)
        push()
        irq(block, rel(0))[31]
    pull()


def pio_deferred_handler():
    log, reporter = [], StateMachine(3, report_twice, freq=10_000)
    reporter.irq(lambda machine: log.append(f"got {machine.get()}"))
    reporter.active(1)
    time.sleep_ms(10)
    print(log)


def pio_from_a_handler():
    machine = StateMachine(0, square_wave, set_base=Pin(25))
    Timer(mode=Timer.ONE_SHOT, period=1, callback=lambda _: machine.exec("set(pins, 1)"), hard=True)
    time.sleep_ms(2)
