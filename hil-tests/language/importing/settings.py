BAUD = 9600


def describe():
    return f"{BAUD} baud"
