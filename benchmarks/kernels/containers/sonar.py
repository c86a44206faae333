# An ultrasonic range finder, with a median over its last readings and a count of close calls.
class Sonar:
    def __init__(self):
        self.window = []
        self.close = 0

    def measure(self, microseconds):
        self.window.append(microseconds * 343 // 2000)
        self.window = self.window[-7:]
        millimetres = sorted(self.window)[len(self.window) // 2]
        if all(reading < 3000 for reading in self.window[-3:]):
            self.close += 1
        return millimetres


sonar = Sonar()
seed = 1
check = 0
for _ in range(4000):
    seed = (seed * 1237 + 12345) & 0xFFFFF
    check = (check * 31 + sonar.measure(seed >> 5) + sonar.close) & 0xFFFFFF
print(check)
