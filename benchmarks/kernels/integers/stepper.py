# A stepper motor that speeds up and slows down, with each delay found from the last.
PHASES = ((1, 0, 1, 0), (0, 1, 1, 0), (0, 1, 0, 1), (1, 0, 0, 1))


def delays(steps, slowest, fastest):
    delay, ramp = slowest, 0
    for step in range(steps):
        yield delay
        if steps - step <= ramp:
            delay += 2 * delay // (4 * ramp - 1)
            ramp -= 1
        elif delay > fastest:
            ramp += 1
            delay -= 2 * delay // (4 * ramp + 1)


class Motor:
    def __init__(self):
        self.position = self.port = self.elapsed = 0

    def move_to(self, target):
        direction = 1 if target > self.position else -1
        for delay in delays(abs(target - self.position), 20000, 900):
            self.position += direction
            self.port = 0
            for bit, level in enumerate(PHASES[self.position % 4]):
                self.port |= level << bit
            self.elapsed = (self.elapsed + delay + self.port) & 0xFFFFFF


motor = Motor()
for move in range(100):
    motor.move_to(move * 379 % 1500 - 700)
print(motor.elapsed)
