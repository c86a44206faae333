from abc import ABC, abstractmethod


class State(ABC):
    parent = None
    registry = {}

    def __init_subclass__(cls, parent=None, **kw):
        super().__init_subclass__(**kw)
        cls.parent = parent
        State.registry[cls.__name__] = cls

    @classmethod
    def path(cls):
        return (cls.parent.path() if cls.parent else []) + [cls]

    @abstractmethod
    def handle(self, event, ctx): ...


class Powered(State):
    def handle(self, event, ctx):
        return {"off": Off}.get(event)


class Off(State):
    def handle(self, event, ctx):
        if event == "on":
            return Idle


class Idle(State, parent=Powered):
    def handle(self, event, ctx):
        if event == "start" and ctx["water"] > 0:
            return Brewing


class Brewing(State, parent=Powered):
    def handle(self, event, ctx):
        if event == "tick":
            ctx["water"] -= 1
            return Idle if not ctx["water"] % 2 else Brewing


class Machine:
    def __init__(self, start):
        self.state, self.ctx, self.log = start, dict(water=2), []

    def __call__(self, event):
        for cls in reversed(self.state.path()):
            target = cls().handle(event, self.ctx)
            if target:
                old, new = self.state.path(), target.path()
                self.log += [f"-{c.__name__}" for c in old[::-1] if c not in new] + [
                    f"+{c.__name__}" for c in new if c not in old
                ]
                self.state = target
                break
        else:
            self.log.append(f"?{event}")
        return self


m = Machine(State.registry["Off"])
for e in "start on start tick tick start off".split():
    m(e)
print(*m.log)
print(list(State.registry), issubclass(m.state, State))
