step = 3
TABLE = [step]
del step
if len(TABLE) > 1:
    WIDE = True
try:
    int("x")
except ValueError as error:
    pass
