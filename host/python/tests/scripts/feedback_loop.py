from dataclasses import dataclass
import random
from xc import kernel, portable


@dataclass(frozen=True)
class Gains:
    p: float
    i: float = 0


@dataclass
class Pid:
    gains: Gains
    integral: float = 0

    @portable
    def __call__(self, error):
        self.integral += error
        return self.gains.p * error + self.gains.i * self.integral


class Lock:
    def __init__(self):
        self.pid, self.setpoint, self.stop, self.trace, self.status = Pid(Gains(0.5)), 1, False, [], None

    def poll(self):
        n = len(self.trace)
        if n == 3:
            self.setpoint = 2.5
            self.pid = Pid(Gains(0.2, 0.1))
        if n == 6:
            self.status = "stopping"
            self.stop = True

    def settings(self) -> Gains:
        return Gains(0.3, 0.05)

    def table(self) -> dict[str, list[float]]:
        return {"a": [1.0, 2.0], "b": []}

    @kernel
    def run(self):
        y = 0
        while not self.stop:
            y += self.pid(self.setpoint - y) + random.gauss(0, 0.01)
            self.trace.append(round(y, 4))
            self.poll()
        self.pid.gains = self.settings()
        print(self.status, self.pid, {k: sum(v) for k, v in self.table().items()})


random.seed(3)
lock = Lock()
lock.run()
print(lock.trace, lock.pid.gains, random.random())
