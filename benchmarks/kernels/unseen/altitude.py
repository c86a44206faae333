# A Kalman filter of height and speed, fed by a noisy barometer.
class Filter:
    def __init__(self):
        self.state = [0.0, 0.0]
        self.doubt = [[1.0, 0.0], [0.0, 1.0]]

    def step(self, measured, dt):
        (a, b), (c, d) = self.doubt
        height, speed = self.state
        height += speed * dt
        a, b, c, d = a + dt * (b + c + dt * d) + 0.01, b + dt * d, c + dt * d, d + 0.1
        first, second = a / (a + 4.0), c / (a + 4.0)
        error = measured - height
        self.state = [height + first * error, speed + second * error]
        self.doubt = [[a - first * a, b - first * b], [c - second * a, d - second * b]]
        return self.state[0]


estimate = Filter()
check = 0
for turn in range(2000):
    height = estimate.step(turn * 0.05 + (turn * 37 % 19 - 9) * 0.2, 0.02)
    check = (check * 31 + int(height * 100)) & 0xFFFFFF
print(check)
