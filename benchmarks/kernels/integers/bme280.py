# The BME280's integer compensation, from its data sheet, over readings from a pretend bus.
import struct


class FakeI2C:
    def __init__(self):
        self.seed = 1
        self.registers = bytearray.fromhex("706b436718fc7d8e43d6d00b270b8c00f9ff8c3cf8c670174b6a01003b0132001e00")

    def calibration(self):
        # A write keeps the compiler from taking these for constants, as `volatile` does in the twin.
        self.registers[33] = 1
        return bytes(self.registers[:33])

    def read_into(self, buf):
        self.seed = (self.seed * 1103515245 + 12345) & 0x7FFFFFFF
        s = self.seed
        buf[0], buf[1], buf[2] = 0x65, (s >> 8) & 0xFF, s & 0xF0
        buf[3], buf[4], buf[5] = 0x7E, (s >> 16) & 0xFF, (s >> 4) & 0xF0
        buf[6], buf[7] = 0x6E, (s >> 23) & 0xFF


class BME280:
    def __init__(self, i2c):
        self.i2c = i2c
        cal = i2c.calibration()
        (self.T1, self.T2, self.T3, self.P1, self.P2, self.P3, self.P4, self.P5, self.P6, self.P7, self.P8, self.P9) = (
            struct.unpack("<HhhHhhhhhhhh", cal[:24])
        )
        self.H1, self.H2, self.H3, self.H4, self.H5, self.H6 = struct.unpack("<BhBhhb", cal[24:])
        self.buf = bytearray(8)
        self.t_fine = 0

    def temperature(self, raw):
        var1 = (((raw >> 3) - (self.T1 << 1)) * self.T2) >> 11
        var2 = (((((raw >> 4) - self.T1) * ((raw >> 4) - self.T1)) >> 12) * self.T3) >> 14
        self.t_fine = var1 + var2
        return (self.t_fine * 5 + 128) >> 8

    def pressure(self, raw):
        var1 = self.t_fine - 128000
        var2 = var1 * var1 * self.P6
        var2 = var2 + ((var1 * self.P5) << 17)
        var2 = var2 + (self.P4 << 35)
        var1 = ((var1 * var1 * self.P3) >> 8) + ((var1 * self.P2) << 12)
        var1 = (((1 << 47) + var1) * self.P1) >> 33
        if var1 == 0:
            return 0
        p = 1048576 - raw
        p = (((p << 31) - var2) * 3125) // var1
        var1 = (self.P9 * (p >> 13) * (p >> 13)) >> 25
        var2 = (self.P8 * p) >> 19
        return ((p + var1 + var2) >> 8) + (self.P7 << 4)

    def humidity(self, raw):
        h = self.t_fine - 76800
        h = ((((raw << 14) - (self.H4 << 20) - (self.H5 * h)) + 16384) >> 15) * (
            ((((((h * self.H6) >> 10) * (((h * self.H3) >> 11) + 32768)) >> 10) + 2097152) * self.H2 + 8192) >> 14
        )
        h = h - (((((h >> 15) * (h >> 15)) >> 7) * self.H1) >> 4)
        h = max(0, min(h, 419430400))
        return h >> 12

    def read(self):
        buf = self.buf
        self.i2c.read_into(buf)
        raw_p = (buf[0] << 16 | buf[1] << 8 | buf[2]) >> 4
        raw_t = (buf[3] << 16 | buf[4] << 8 | buf[5]) >> 4
        raw_h = buf[6] << 8 | buf[7]
        return self.temperature(raw_t), self.pressure(raw_p), self.humidity(raw_h)


sensor = BME280(FakeI2C())
check = 0
for _ in range(6000):
    t, p, h = sensor.read()
    check = (check * 31 + t + p + h) & 0xFFFFFF
print(check)
