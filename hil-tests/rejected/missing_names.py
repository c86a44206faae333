"""Each missing name gets one error, at its cause, and a hint only where it is a slip."""

import math
import time

import pixel_buffer  # error: pixel_buffer


class Display(pixel_buffer.Canvas):
    def __init__(self):
        super().__init__(pixel_buffer.MONO)
        self.fill(0)


display = Display()
display.show()
time.sleep_ns(5)  # error: sleep_ns
print(math.sqr(2))  # error: sqr
print(json.dumps(1))  # error: json
