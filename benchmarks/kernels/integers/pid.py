# Q8 fixed-point PID controller driving a first-order plant.
class Pid:
    def __init__(self, kp, ki, kd, limit):
        self.kp = kp
        self.ki = ki
        self.kd = kd
        self.limit = limit
        self.integral = 0
        self.previous = 0

    def step(self, error):
        self.integral = max(-self.limit, min(self.limit, self.integral + error))
        slope = error - self.previous
        self.previous = error
        return (self.kp * error + self.ki * self.integral + self.kd * slope) >> 8


class Plant:
    def __init__(self):
        self.level = 0

    def drive(self, u):
        self.level += (u - self.level) >> 4
        return self.level


def main():
    pid = Pid(300, 20, 64, 100000)
    plant = Plant()
    y = 0
    check = 0
    for t in range(150000):
        target = 4000 if t & 512 else -1500
        y = plant.drive(pid.step(target - y))
        check = (check * 31 + y) & 0xFFFFFF
    print(check)


main()
