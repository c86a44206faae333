"""A state machine with one class for each state, and tests of it."""


class State:
    def __init__(self, lift):
        self.lift = lift

    def enter(self):
        pass

    def tick(self):
        raise NotImplementedError(self.__class__.__name__)

    def __str__(self):
        return self.__class__.__name__.lower()


class Idle(State):
    def tick(self):
        calls = self.lift.calls
        if self.lift.floor in calls:
            return DoorsOpen
        return Moving if calls else None


class Moving(State):
    def enter(self):
        self.target = min(self.lift.calls, key=lambda f: (abs(f - self.lift.floor), f))

    def tick(self):
        lift = self.lift
        lift.floor += (self.target > lift.floor) - (self.target < lift.floor)
        if lift.floor in lift.calls:
            return DoorsOpen


class DoorsOpen(State):
    WAIT = 2

    def enter(self):
        self.lift.calls.discard(self.lift.floor)
        self.left = self.WAIT

    def tick(self):
        self.left -= 1
        return None if self.left else Idle


class Lift:
    def __init__(self, floors=range(6)):
        self.floors, self.floor, self.calls, self.trace = floors, floors[0], set(), []
        self.state = Idle(self)

    def call(self, *floors):
        if bad := [f for f in floors if f not in self.floors]:
            raise ValueError(f"no such floor: {bad}")
        self.calls.update(floors)

    def run(self, ticks):
        for _ in range(ticks):
            following = self.state.tick()
            if following is not None:
                self.state = following(self)
                self.state.enter()
                self.trace.append(f"{self.state}@{self.floor}")


class raises:
    def __init__(self, kind):
        self.kind = kind

    def __enter__(self):
        return self

    def __exit__(self, kind, value, tb):
        assert kind is not None, "nothing was raised"
        self.value = value
        return issubclass(kind, self.kind)


def test_serves_nearest_first():
    lift = Lift()
    lift.call(4, 1)
    lift.run(14)
    assert lift.trace[1::3] == ["doorsopen@1", "doorsopen@4"], lift.trace


def test_refuses_the_roof():
    with raises(ValueError) as caught:
        Lift(range(-1, 3)).call(2, 3)
    assert "[3]" in str(caught.value)


def test_that_fails():
    with raises(KeyError):
        Lift().run(1)


for test in (test_serves_nearest_first, test_refuses_the_roof, test_that_fails):
    try:
        test()
    except AssertionError as e:
        print(test.__name__, "FAILED", e)
    else:
        print(test.__name__, "ok")
