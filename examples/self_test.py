"""Tests a real board with three jumper wires, and prints a report to send to xc's maintainers.

xc run examples/self_test.py -Os --target pico --port auto
xc run examples/self_test.py -Os --target bluepill --probe auto

The wires are in WIRES below, and the report names them too. Nothing else may be attached to those pins. At the end the
watchdog resets the board once, and the second report should give that as the cause of its reset.
"""

import platform
import time

import board
import machine
from machine import ADC, I2C, PWM, RTC, SPI, UART, WDT, Pin, Timer

# Join OUT to IN, TX to RX, and MOSI to MISO.
#        OUT, IN            UART, TX, RX         SPI, MOSI, MISO, SCK
PICO = ("GP22", "GP26"), (0, "GP0", "GP1"), (0, "GP19", "GP16", "GP18")
PILL = ("PB0", "PB1"), (1, "PA9", "PA10"), (1, "PA7", "PA6", "PA5")
WIRES = {
    "raspberry_pi_pico": PICO,
    "raspberry_pi_pico2": PICO,
    "stm32f103_bluepill": PILL,
    "stm32f411ce_blackpill": PILL,
    "stm32f4_discovery": (("PB0", "PB1"), (2, "PA2", "PA3"), (2, "PB15", "PB14", "PB13")),
    "nucleo_h743zi_2": (("PE9", "PA3"), (2, "PD5", "PD6"), (1, "PB5", "PA6", "PA5")),
    "pca10056": (("P0_04", "P0_03"), (0, "P1_02", "P1_01"), (1, "P1_13", "P1_14", "P1_15")),
    "microbit_v2": (("P0_02", "P0_03"), (0, "P0_12", "P1_02"), (1, "P0_13", "P0_01", "P0_17")),
    "microbit": (("P0_03", "P0_02"), (0, "P0_18", "P0_16"), (1, "P0_21", "P0_22", "P0_23")),
    "hifive1b": (("GPIO11", "GPIO0"), (1, "GPIO18", "GPIO23"), (1, "GPIO3", "GPIO4", "GPIO5")),
    "espressif_esp32c3_devkitm_1_n4": (("GPIO1", "GPIO0"), (1, "GPIO4", "GPIO5"), (1, "GPIO7", "GPIO10", "GPIO6")),
}
CAUSES = "power", "hard", "watchdog", "deep sleep", "soft"
MESSAGE = b"\x00\xff\x55 a line that is longer than any chip's FIFO\n"

wires = WIRES.get(board.board_id)
if wires is None:
    raise ValueError("add this board's pins to WIRES")
(OUT, IN), (UART_ID, TX, RX), (SPI_ID, MOSI, MISO, SCK) = wires
events = 0


def count(source):
    global events
    events += 1


def levels(output, line):
    seen = []
    for level in 0, 1, 0, 1:
        output.value(level)
        time.sleep_ms(1)
        seen.append(line.value())
    return seen == [0, 1, 0, 1], f"read {seen}"


def pins():
    return levels(Pin(OUT, Pin.OUT), Pin(IN, Pin.IN))


def open_drain():
    return levels(Pin(OUT, Pin.OPEN_DRAIN), Pin(IN, Pin.IN, Pin.PULL_UP))


def edges():
    output, line, before = Pin(OUT, Pin.OUT, value=0), Pin(IN, Pin.IN), events
    line.irq(count, Pin.IRQ_RISING)
    for _ in range(10):
        output.toggle()
        time.sleep_ms(1)
    line.irq(None)
    return events - before == 5, f"{events - before} of 5"


def timer():
    before, ticker = events, Timer(period=10, callback=count)
    machine.lightsleep(55)
    ticker.deinit()
    return events - before == 5, f"{events - before} of 5"


def short_sleeps():
    start = time.ticks_us()
    for _ in range(100):
        time.sleep_us(10)
    total = time.ticks_diff(time.ticks_us(), start)
    return 800 <= total <= 1300, f"100 of 10 us take {total}"


def pwm():
    wave, line = PWM(Pin(OUT), freq=200, duty_u16=16384), Pin(IN, Pin.IN)
    # The first may be seen only in part.
    high = [machine.time_pulse_us(line, 1, 20_000) for _ in range(2)][1]
    low = machine.time_pulse_us(line, 0, 20_000)
    wave.deinit()
    return 1200 <= high <= 1300 and 3600 <= low <= 3900, f"high {high} us of 1250, low {low} of 3750"


def adc():
    output, converter, seen = Pin(OUT, Pin.OUT), ADC(Pin(IN), atten=ADC.ATTN_11DB), []
    for level in 0, 1:
        output.value(level)
        time.sleep_ms(1)
        seen.append(converter.read_u16())
    return seen[0] < 3000 and seen[1] > 60_000, f"low {seen[0]}, high {seen[1]}"


def uart():
    port = UART(UART_ID, 57_600, tx=Pin(TX), rx=Pin(RX), timeout=20)
    port.read()
    start = time.ticks_us()
    port.write(MESSAGE)
    port.flush()
    rate = 10_000_000 * len(MESSAGE) // max(time.ticks_diff(time.ticks_us(), start), 1)
    reply = port.readline() or b""
    port.deinit()
    return reply == MESSAGE, f"{len(reply)} of {len(MESSAGE)} bytes, at {rate} of 57600 baud"


def spi():
    bus, reply = SPI(SPI_ID, 1_000_000, sck=Pin(SCK), mosi=Pin(MOSI), miso=Pin(MISO)), bytearray(len(MESSAGE))
    for mode in range(4):
        bus.init(polarity=mode >> 1, phase=mode & 1)
        bus.write_readinto(MESSAGE, reply)
        if reply != MESSAGE:
            return False, f"mode {mode} gave {reply[:4].hex()}"
    return True, "in 4 modes"


def i2c():
    """With or without devices on the board's usual pins, a missing one must be told from a stuck bus."""
    bus = I2C(freq=100_000)
    found = bus.scan()
    try:
        bus.readfrom(0x77 if 0x77 not in found else 0x08, 1)
    except OSError as error:
        return error.errno in (5, 19), f"found {found}"
    return False, "a device that is not there answered"


def rtc():
    RTC().datetime((2024, 2, 28, 0, 23, 59, 59, 0))
    machine.lightsleep(1100)
    date = RTC().datetime()
    return date[:7] == (2024, 2, 29, 3, 0, 0, 0), f"day {date[2]} of 29, second {date[6]} of 0"


cause = machine.reset_cause()
print("board      ", board.board_id, platform.release())
print("clock      ", machine.freq(), "Hz")
if board.board_id != "hifive1b":
    print("chip       ", machine.unique_id().hex())
print("reset      ", CAUSES[cause - machine.PWRON_RESET])
print("wires      ", f"{OUT}-{IN} {TX}-{RX} {MOSI}-{MISO}")
checks = [("pins", pins), ("open drain", open_drain), ("edges", edges), ("timer", timer), ("sleep_us", short_sleeps)]
if board.board_id != "microbit":
    checks.append(("PWM", pwm))
if board.board_id != "hifive1b":
    checks.append(("ADC", adc))
checks += [("UART", uart), ("SPI", spi), ("I2C", i2c), ("RTC", rtc)]
failures = 0
for name, check in checks:
    try:
        is_right, detail = check()
    except (OSError, ValueError) as error:
        is_right, detail = False, str(error)
    failures += not is_right
    print(f"{name:11} {'ok  ' if is_right else 'FAIL'} {detail}")
print(f"{failures} failed")
if cause != machine.WDT_RESET:
    print("The watchdog should now reset the board.")
    WDT(timeout=500)
    machine.lightsleep(2000)
    print("watchdog    FAIL it did not")
