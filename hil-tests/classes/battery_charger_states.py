# test: every processor, failed allocations
"""Charges a simulated lithium cell through precharge, constant-current and constant-voltage states."""


class Cell:
    def __init__(self, charge, hot_at=None):
        self.charge = charge
        self.hot_at = hot_at
        self.current = 0

    def resting_mv(self):
        return 2800 + self.charge * 1400 // 120000

    def millivolts(self):
        return self.resting_mv() + self.current * 120 // 1000


class State:
    def __init__(self, name):
        self.name = name
        self.minutes = 0

    def run(self, cell, minute):
        self.minutes += 1
        if cell.hot_at is not None and minute >= cell.hot_at:
            cell.current = 0
            return Fault("over temperature", self)
        return self.regulate(cell)

    def regulate(self, cell):
        cell.current = 0
        return None


class Precharge(State):
    def regulate(self, cell):
        cell.current = 200
        if cell.millivolts() >= 3000:
            return ConstantCurrent(1500)
        return self if self.minutes < 45 else Fault("cell does not recover", self)


class ConstantCurrent(State):
    def __init__(self, milliamps):
        super().__init__("cc" + str(milliamps))
        self.milliamps = milliamps

    def regulate(self, cell):
        cell.current = self.milliamps
        return ConstantVoltage("cv") if cell.millivolts() >= 4200 else self


class ConstantVoltage(State):
    def regulate(self, cell):
        cell.current = (4200 - cell.resting_mv()) * 1000 // 120
        return self if cell.current > 100 else State("full")


class Fault(State):
    def __init__(self, reason, during):
        super().__init__("fault")
        self.reason = reason
        self.during = during

    def run(self, cell, minute):
        return None


def charge(cell):
    state = Precharge("precharge")
    minute = 0
    while state is not None:
        following = state.run(cell, minute)
        cell.charge += cell.current
        minute += 1
        if following is not state:
            print(f"{minute:4d} left {state.name:<10} after {state.minutes:3d} min, {cell.millivolts()} mV")
            if isinstance(following, Fault):
                print("     fault:", following.reason, "in", following.during.name)
        state = following
    print(f"stored {cell.charge / 60:.1f} mAh")


charge(Cell(10000))
charge(Cell(60000, hot_at=20))
charge(Cell(-9001))
