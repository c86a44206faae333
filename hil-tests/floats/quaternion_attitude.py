# test: every processor, failed allocations
"""Integrates gyro rates into an attitude quaternion and rotates gravity into the body frame."""

import math


class Vec:
    def __init__(self, x, y, z):
        self.x, self.y, self.z = x, y, z

    def __add__(self, o):
        return Vec(self.x + o.x, self.y + o.y, self.z + o.z)

    def __neg__(self):
        return Vec(-self.x, -self.y, -self.z)

    def __rmul__(self, k):
        return Vec(k * self.x, k * self.y, k * self.z)

    def __truediv__(self, k):
        return Vec(self.x / k, self.y / k, self.z / k)

    def __abs__(self):
        return math.sqrt(self.dot(self))

    def dot(self, o):
        return self.x * o.x + self.y * o.y + self.z * o.z

    def cross(self, o):
        return Vec(self.y * o.z - self.z * o.y, self.z * o.x - self.x * o.z, self.x * o.y - self.y * o.x)

    def __str__(self):
        return f"({self.x:.5f}, {self.y:.5f}, {self.z:.5f})"


class Quat:
    def __init__(self, w, v):
        self.w = w
        self.v = v

    def __mul__(self, o):
        return Quat(self.w * o.w - self.v.dot(o.v), self.w * o.v + o.w * self.v + self.v.cross(o.v))

    def __invert__(self):
        return Quat(self.w, -self.v)

    def rotate(self, v):
        return (self * Quat(0.0, v) * ~self).v

    def euler(self):
        w, x, y, z = self.w, self.v.x, self.v.y, self.v.z
        roll = math.atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y))
        pitch = math.asin(2 * (w * y - z * x))
        yaw = math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))
        return math.degrees(roll), math.degrees(pitch), math.degrees(yaw)


def increment(rate, dt):
    speed = abs(rate)
    if speed == 0:
        return Quat(1.0, rate)
    return Quat(math.cos(speed * dt / 2), math.sin(speed * dt / 2) * (rate / speed))


if __name__ == "__main__":
    bias = Vec(12, -7, 3)
    raw_rates = [Vec(900, 40, -20), Vec(12, -7, 3), Vec(-100, 650, 80), Vec(30, -200, 1800)]
    attitude = Quat(1.0, Vec(0.0, 0.0, 0.0))
    for raw in raw_rates:
        counts = raw + -bias
        print("counts", counts.x, counts.y, counts.z, "norm squared", counts.dot(counts))
        step = increment(0.00106 * counts, dt=0.01)
        for _ in range(50):
            attitude *= step
        roll, pitch, yaw = attitude.euler()
        print(f"  roll {roll:.4f} pitch {pitch:.4f} yaw {yaw:.4f}")
        print("  gravity", (~attitude).rotate(Vec(0.0, 0.0, -9.81)))
