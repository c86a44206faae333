def const(value):
    return value
