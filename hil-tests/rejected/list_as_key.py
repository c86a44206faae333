"""A list cannot be hashed."""

visited = {}
visited[[0, 0]] = True  # error: unhashable
