# A plotter's G-code, with its coordinates turned into steps.
PROGRAM = [
    "G0 X10.5 Y-3.25 ; travel",
    "G1 X42 Y17.75 F1500",
    "M3",
    "G1 Y60.125",
    "; a comment",
    "G1 X-8.5 F900",
    "M5",
]


class Plotter:
    def __init__(self):
        self.steps = {"X": 0, "Y": 0}
        self.feed = 600
        self.travelled = self.pen = 0

    def run(self, line):
        words = line.split(";")[0].split()
        if not words:
            return
        if words[0] in ("G0", "G1"):
            for word in words[1:]:
                if word[0] == "F":
                    self.feed = int(word[1:])
                else:
                    target = round(float(word[1:]) * 80)
                    self.travelled += abs(target - self.steps[word[0]])
                    self.steps[word[0]] = target
        else:
            self.pen = words[0] == "M3"


plotter = Plotter()
check = 0
for turn in range(2100):
    plotter.run(PROGRAM[turn * 3 % 7])
    check = (check * 31 + plotter.travelled + plotter.feed + plotter.pen) & 0xFFFFFF
print(check)
