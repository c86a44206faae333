"""`sort` works in place and gives None."""

readings = [3, 1, 2].sort()
print(readings[0])  # error: NoneType
