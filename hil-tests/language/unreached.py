"""What nothing reaches is no mistake, and what a flag rules out draws no warning."""

import sys


class I2C:
    def readfrom_mem(self, register):
        return 7


class Sensor:
    VERBOSE = False

    def __init__(self, bus, mode="i2c", trace=False):
        self.bus, self.mode, self.trace = bus, mode, trace
        self.is_i2c = hasattr(bus, "readfrom_mem")
        self.on_change = False

    def read(self):
        if self.trace or self.VERBOSE:
            import socket

            socket.create_connection(self.trace)
        if self.on_change:
            self.on_change()
        if self.mode == "spi":
            return self.bus.read(1)
        return self.bus.readfrom_mem(0) if self.is_i2c else self.bus.write(eval("1"))

    def serve(self):
        import threading

        class Meta(type): ...

        return threading.Thread(target=locals)

    async def poll(self):
        await self.read()


class FastSensor(Sensor):
    def __init__(self, bus, trace=False):
        super().__init__(bus, trace=trace)


if sys.byteorder == "big":
    from esp import read_sensor
print(Sensor(I2C(), trace=False).read(), FastSensor(I2C(), False).read())
