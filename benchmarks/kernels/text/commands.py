# A serial console: a dict from each command's name to the method that runs it.
SCRIPT = [
    "set speed 1200",
    "get speed",
    "SET gain 35",
    "move 40 -15",
    "led 3 on",
    "status",
    "get offset",
    "move -7 22",
    "set offset -250",
    "led 3 off",
    "led 5 on",
    "reboot",
    "get colour",
    "move 1",
]


class Console:
    def __init__(self):
        self.settings = {"speed": 0, "gain": 1, "offset": 0, "timeout": 500}
        self.x = self.y = self.leds = 0
        self.commands = {
            "set": self.do_set,
            "get": self.do_get,
            "move": self.do_move,
            "led": self.do_led,
            "status": self.do_status,
        }

    def do_set(self, args):
        if len(args) != 2 or args[0] not in self.settings:
            return -2
        self.settings[args[0]] = int(args[1])
        return 0

    def do_get(self, args):
        if len(args) != 1:
            return -2
        return self.settings.get(args[0], -2)

    def do_move(self, args):
        if len(args) != 2:
            return -2
        self.x += int(args[0])
        self.y += int(args[1])
        return abs(self.x) + abs(self.y)

    def do_led(self, args):
        if len(args) != 2:
            return -2
        mask = 1 << int(args[0])
        if args[1] == "on":
            self.leds |= mask
        else:
            self.leds &= ~mask
        return self.leds

    def do_status(self, args):
        return sum(self.settings.values()) + self.leds

    def execute(self, line):
        name, *args = line.split()
        handler = self.commands.get(name.lower())
        if handler is None:
            return -1
        return handler(args)


console = Console()
check = 0
for _ in range(250):
    for line in SCRIPT:
        check = (check * 31 + console.execute(line)) & 0xFFFFFF
print(check)
