# A thermistor's reading looked up in a table, smoothed, and held between two limits.
CURVE = [(150, 1250), (420, 850), (900, 560), (1500, 370), (2050, 250), (2700, 110), (3300, -50), (3900, -330)]


def tenths_of_a_degree(reading):
    if reading <= CURVE[0][0]:
        return CURVE[0][1]
    for (low, warm), (high, cool) in zip(CURVE, CURVE[1:]):
        if reading <= high:
            return warm - (warm - cool) * (reading - low) // (high - low)
    return CURVE[-1][1]


class Thermostat:
    def __init__(self, target):
        self.target = target
        self.history = [target] * 8
        self.heating = False

    def update(self, reading):
        self.history.pop(0)
        self.history.append(tenths_of_a_degree(reading))
        mean = (sum(self.history) - max(self.history) - min(self.history) + 6000) // 6 - 1000
        if abs(mean - self.target) > 15:
            self.heating = mean < self.target
        return mean


thermostat = Thermostat(300)
seed = 1
check = 0
for _ in range(6000):
    seed = (seed * 1237 + 12345) & 0xFFFFF
    check = (check * 31 + thermostat.update(seed >> 8) + thermostat.heating) & 0xFFFFFF
print(check)
