"""Constants fold at full precision, up to a limit."""

print(9**9**9**9)  # error: too large
