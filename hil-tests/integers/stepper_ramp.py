# test: every processor, failed allocations
"""Plans a trapezoid of step delays, and runs two axes in step with Bresenham's method."""


def integer_root(n):
    root, bit = 0, 1 << 60
    while bit:
        if n >= root + bit:
            n -= root + bit
            root = (root >> 1) + bit
        else:
            root >>= 1
        bit >>= 2
    return root


def ramp(steps, acceleration, top_speed, clock=1_000_000):
    delays = []
    for step in range(steps):
        distance = min(step + 1, steps - step)
        delays.append(clock // min(top_speed, integer_root(2 * acceleration * distance)))
    return delays


def line(dx, dy):
    major, minor = max(abs(dx), abs(dy)), min(abs(dx), abs(dy))
    error, pulses = major // 2, []
    for _ in range(major):
        error -= minor
        both = error < 0
        error += major * both
        pulses.append("B" if both else "XY"[abs(dy) > abs(dx)])
    return "".join(pulses)


for dx, dy in [(14, 5), (-3, 9), (0, 0), (6, -6)]:
    pulses = line(dx, dy)
    delays = ramp(len(pulses), acceleration=40_000, top_speed=600)
    print(f"{dx:+3d},{dy:+3d} {pulses:<14} {sum(delays) / 1000:6.2f} ms", delays[:3], delays[-1:])
