Pin = int
