print("loading queues")


class Queue:
    size = 0
