"""A comprehension's variable goes with the exception that ended it, also inside a loop."""


class Port:
    def __del__(self):
        print("closed")


def probe(port):
    raise OSError


def scan():
    for attempt in range(2):
        try:
            [probe(port) for port in [Port()]]
        except OSError:
            print("failed", attempt)
        print("next")
    print("end")


scan()
