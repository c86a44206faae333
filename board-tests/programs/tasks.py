import asyncio

import wiring
from machine import UART, Pin, Timer


def streams():
    async def shout(stream):
        stream.write(b"ready\n")
        await stream.drain()
        line, rest = await stream.readline(), await stream.readexactly(3)
        stream.write(line.upper() + rest)
        await stream.drain()

    async def main():
        answering, turns = asyncio.create_task(shout(asyncio.StreamReader(UART(wiring.UART_ID, 9600)))), 0
        while not answering.done():
            turns += 1
            await asyncio.sleep_ms(2)
        print(turns > 5)

    asyncio.run(main())


def debounced():
    presses, settling, button = [], Timer(), Pin(wiring.INPUT, Pin.IN)
    flag = asyncio.ThreadSafeFlag()

    def on_settled(timer):
        presses.append(f"level {button.value()}")
        button.irq(on_edge)
        flag.set()

    def on_edge(pin):
        pin.irq(None)
        settling.init(mode=Timer.ONE_SHOT, period=10, callback=on_settled)

    async def main():
        button.irq(on_edge)
        print("ready")
        while len(presses) < 2:
            await flag.wait()
        print(presses)

    asyncio.run(main())
