"""What a refused statement would have assigned is not reported as missing."""

gain = eval("2")  # error: eval


class Meta(type): ...  # error: metaclasses


def scaled(reading):
    return reading * gain


print(scaled(3), gain, Meta)
