# test: every processor, failed allocations
"""Finds the worst response time of each periodic task, and checks it by simulation."""

import math


class Task:
    def __init__(self, name, period, cost):
        self.name, self.period, self.cost = name, period, cost

    def __lt__(self, other):
        return self.period < other.period


def response_time(task, higher):
    time = task.cost
    while time <= task.period:
        demand = task.cost + sum([-(-time // other.period) * other.cost for other in higher])
        if demand == time:
            return time
        time = demand


def simulate(tasks):
    left, worst = [0] * len(tasks), [0] * len(tasks)
    for now in range(math.lcm(*[task.period for task in tasks])):
        for index, task in enumerate(tasks):
            if now % task.period == 0:
                if left[index]:
                    raise TimeoutError(task.name, now)
                left[index] = task.cost
        for index, task in enumerate(tasks):
            if left[index]:
                left[index] -= 1
                worst[index] = max(worst[index], now % task.period + 1)
                break
    return worst


for logging_cost in (5, 9):
    tasks = sorted([Task("log", 20, logging_cost), Task("motor", 4, 1), Task("radio", 10, 4)])
    print(
        f"load {sum([task.cost / task.period for task in tasks]):.0%}",
        [response_time(task, tasks[:rank]) for rank, task in enumerate(tasks)],
    )
    try:
        print(simulate(tasks))
    except TimeoutError as error:
        print("missed", error.args)
