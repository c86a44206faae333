print("loading rings")


class Ring:
    size = 8
