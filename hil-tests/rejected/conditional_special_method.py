"""Whether a class has a special method cannot wait for the run."""


class Port:  # error: __len__
    if input():

        def __len__(self):
            return 0


print(bool(Port()))
