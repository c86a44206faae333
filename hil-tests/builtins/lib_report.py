"""Prints results and errors, to be compared with CPython's."""


def show(*results):
    print(results)


def run(steps):
    steps()


def fails(steps):
    try:
        steps()
    except Exception as error:
        print(f"{type(error).__name__}: {error}")
    else:
        print("nothing was raised")
