# Debounced buttons that tell a click from a long press.
CLICK, LONG = 1, 2


class Button:
    def __init__(self, mask):
        self.mask = mask
        self.history = 0
        self.pressed_at = None

    def update(self, port, now):
        self.history = (self.history << 1 | bool(port & self.mask)) & 0x0F
        if self.pressed_at is None:
            if self.history == 0x0F:
                self.pressed_at = now
        elif self.history == 0:
            held = now - self.pressed_at
            self.pressed_at = None
            return LONG if held > 40 else CLICK
        return None


buttons = [Button(1 << bit) for bit in range(3, 8)]
check = 0
for now in range(20000):
    port = now ^ (now * 7 & 8)
    for number, button in enumerate(buttons):
        event = button.update(port, now)
        if event is not None:
            check = (check * 31 + number * 4 + event) & 0xFFFFFF
print(check)
