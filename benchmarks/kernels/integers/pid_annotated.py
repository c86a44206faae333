# Q8 fixed-point PID controller driving a first-order plant.
from numpy import int32


class Pid:
    def __init__(self, kp: int32, ki: int32, kd: int32, limit: int32):
        self.kp: int32 = kp
        self.ki: int32 = ki
        self.kd: int32 = kd
        self.limit: int32 = limit
        self.integral: int32 = 0
        self.previous: int32 = 0

    def step(self, error: int32):
        self.integral = max(-self.limit, min(self.limit, self.integral + error))
        slope = error - self.previous
        self.previous = error
        return (self.kp * error + self.ki * self.integral + self.kd * slope) >> 8


class Plant:
    def __init__(self):
        self.level: int32 = 0

    def drive(self, u: int32):
        self.level += (u - self.level) >> 4
        return self.level


def main():
    pid = Pid(300, 20, 64, 100000)
    plant = Plant()
    y: int32 = 0
    check: int32 = 0
    for t in range(150000):
        target: int32 = 4000 if t & 512 else -1500
        y = plant.drive(pid.step(target - y))
        check = (check * 31 + y) & 0xFFFFFF
    print(check)


main()
