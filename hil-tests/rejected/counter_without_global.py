"""An assignment makes the name local to the whole function."""

pulses = 0


def on_edge():
    pulses += 1  # error: pulses


on_edge()
print(pulses)
