import time


def blink(led, times, seconds=0.5):
    for _ in range(times):
        led.on()
        time.sleep(seconds)
        led.off()
        time.sleep(seconds)
