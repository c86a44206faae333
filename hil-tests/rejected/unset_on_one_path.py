"""No branch covers a reading of zero."""


def direction(delta):
    if delta > 0:
        word = "up"
    elif delta < 0:
        word = "down"
    return word  # error: word


print(direction(3), direction(0))
