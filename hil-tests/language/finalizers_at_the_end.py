"""What is still alive when the program ends is finalized then."""

import sys


class Noisy:
    def __init__(self, name, kept=None):
        self.name = name
        self.kept = kept

    def __del__(self):
        print(PREFIX, self.name)


def leave():
    local = Noisy("local")
    print("leaving with", local.name)
    sys.exit()


PREFIX = "deleted"
driver = Noisy("driver", Noisy("bus"))
items = [Noisy("first item"), Noisy("last item")]
other = Noisy("other")
leave()
