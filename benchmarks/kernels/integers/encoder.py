# Two quadrature encoders on one port, which steer a robot's odometry.
STEPS = (0, 1, -1, 0, -1, 0, 0, 1, 1, 0, 0, -1, 0, -1, 1, 0)
GRAY = (0, 1, 3, 2)


class Encoder:
    def __init__(self, shift):
        self.shift = shift
        self.state = self.count = 0

    def sample(self, port):
        self.state = (self.state << 2 | port >> self.shift & 3) & 15
        self.count += STEPS[self.state]

    def take(self):
        count, self.count = self.count, 0
        return count


left, right = Encoder(0), Encoder(4)
distance = heading = 0
for tick in range(40000):
    port = GRAY[tick // 3 % 4] | GRAY[-(tick // 5) % 4] << 4
    for encoder in (left, right):
        encoder.sample(port)
    if tick % 50 == 49:
        one, other = left.take(), right.take()
        distance += (one + other) * 157
        heading = (heading + (one - other) * 23) % 3600
print(distance * 3600 + heading)
