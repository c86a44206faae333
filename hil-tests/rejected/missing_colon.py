"""A syntax error."""

for channel in range(4)  # error: syntax
    print(channel)
