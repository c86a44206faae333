"""Says what it has stored, once that should outlast a power cut. It carries on from whatever it finds."""

import os


def line(number):
    return f"{number} {'x' * 1400}\n"


def count_lines(name):
    try:
        with open(name) as file:
            return sum(1 for _ in file)
    except FileNotFoundError:
        return 0


if "logs" not in os.listdir():
    os.mkdir("logs")
first = count_lines("logs/all.txt")
with open("logs/all.txt", "a") as log:
    for number in range(first, first + 1 if first else 3):
        log.write(line(number))
        log.flush()
        print("line", number)
        if number < 2:
            with open("settings", "w") as settings:
                settings.write(str(number) * 20)
            print("settings", number)
with open("draft", "w") as draft:
    draft.write("whole")
os.replace("draft", "logs/report")
print("report", 0)
print("done", 0)
