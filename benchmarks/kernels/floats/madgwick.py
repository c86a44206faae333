# Madgwick's orientation filter over readings from a pretend six-axis IMU.
from math import sqrt


class Imu:
    def __init__(self):
        self.seed = 7

    def raw(self):
        self.seed = (self.seed * 1103515245 + 12345) & 0x7FFFFFFF
        return (self.seed >> 19) - 2048

    def accel(self):
        return self.raw() / 16384, self.raw() / 16384, 1 + self.raw() / 16384

    def gyro(self):
        return self.raw() * 0.00026, self.raw() * 0.00026, self.raw() * 0.00026


class Madgwick:
    def __init__(self, beta=0.1, rate=100):
        self.beta = beta
        self.dt = 1 / rate
        self.q = [1.0, 0.0, 0.0, 0.0]

    def update(self, accel, gyro):
        ax, ay, az = accel
        gx, gy, gz = gyro
        q1, q2, q3, q4 = self.q
        norm = sqrt(ax * ax + ay * ay + az * az)
        if norm == 0:
            return
        norm = 1 / norm
        ax *= norm
        ay *= norm
        az *= norm
        f1 = 2 * (q2 * q4 - q1 * q3) - ax
        f2 = 2 * (q1 * q2 + q3 * q4) - ay
        f3 = 2 * (0.5 - q2 * q2 - q3 * q3) - az
        s1 = -2 * q3 * f1 + 2 * q2 * f2
        s2 = 2 * q4 * f1 + 2 * q1 * f2 - 4 * q2 * f3
        s3 = -2 * q1 * f1 + 2 * q4 * f2 - 4 * q3 * f3
        s4 = 2 * q2 * f1 + 2 * q3 * f2
        step = self.beta / sqrt(s1 * s1 + s2 * s2 + s3 * s3 + s4 * s4)
        d1 = 0.5 * (-q2 * gx - q3 * gy - q4 * gz) - step * s1
        d2 = 0.5 * (q1 * gx + q3 * gz - q4 * gy) - step * s2
        d3 = 0.5 * (q1 * gy - q2 * gz + q4 * gx) - step * s3
        d4 = 0.5 * (q1 * gz + q2 * gy - q3 * gx) - step * s4
        q1 += d1 * self.dt
        q2 += d2 * self.dt
        q3 += d3 * self.dt
        q4 += d4 * self.dt
        norm = 1 / sqrt(q1 * q1 + q2 * q2 + q3 * q3 + q4 * q4)
        self.q = [q1 * norm, q2 * norm, q3 * norm, q4 * norm]


def main():
    imu = Imu()
    fusion = Madgwick()
    check = 0
    for _ in range(500):
        fusion.update(imu.accel(), imu.gyro())
        check = (check * 31 + int(fusion.q[1] * 10000)) & 0xFFFFFF
    print(check)


main()
