# Finds heartbeats in a light sensor's samples, and averages the last intervals.
class Monitor:
    def __init__(self):
        self.baseline = 0
        self.window = [0, 0, 0]
        self.beats = []

    def add(self, sample, now):
        self.baseline += (sample * 16 - self.baseline) >> 5
        self.window = [*self.window[1:], sample - (self.baseline >> 4)]
        before, middle, after = self.window
        if before < middle >= after and middle > 100 and (not self.beats or now - self.beats[-1] > 300):
            self.beats.append(now)
            self.beats = self.beats[-6:]
            return True
        return False

    def rate(self):
        if len(self.beats) < 2:
            return 0
        return 60000 * (len(self.beats) - 1) // (self.beats[-1] - self.beats[0])


monitor = Monitor()
check = 0
for turn in range(20000):
    period = 70 + turn // 2000
    sample = 2000 + max(0, 400 - abs(turn % period - 20) * 40) + turn * 13 % 7
    if monitor.add(sample, turn * 10):
        check = (check * 31 + monitor.rate()) & 0xFFFFFF
print(check)
