# The replies of a cellular modem to AT commands.
REPLIES = [
    "+CSQ: 21,99\r\n",
    "OK\r\n",
    "+CREG: 0,5\r\n",
    "\r\n",
    "+CBC: 0,87,4012\r\n",
    "+CME ERROR: 30\r\n",
    "RING\r\n",
]


class Modem:
    def __init__(self):
        self.strength = self.millivolts = self.errors = self.replies = 0
        self.registered = False

    def handle(self, line):
        line = line.strip()
        if line == "OK":
            self.replies += 1
        elif line.startswith("+"):
            name, _, rest = line.partition(": ")
            fields = [int(field) for field in rest.split(",")]
            if name == "+CSQ":
                self.strength = -113 + 2 * fields[0]
            elif name == "+CREG":
                self.registered = fields[1] in (1, 5)
            elif name == "+CBC":
                self.millivolts = fields[2]
            else:
                self.errors += fields[0]


modem = Modem()
check = 0
for turn in range(3500):
    modem.handle(REPLIES[turn * 3 % 7])
    state = modem.strength + modem.millivolts + modem.errors + modem.replies + modem.registered
    check = (check * 31 + state) & 0xFFFFFF
print(check)
