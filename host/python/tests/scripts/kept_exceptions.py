"""An exception that the kernel made stays one object when an RPC keeps it."""

import weakref

import xc


class Tripped(Exception):
    def __init__(self, channel):
        super().__init__(channel)
        self.channel, self.retries = channel, 0


log, seen = [], []


def keep(error):
    log.append(error)


def glance(error):
    seen.append(weakref.ref(error))


def show():
    print([(repr(it), it.retries, getattr(it, "__notes__", None), it.__cause__, it is log[0]) for it in log])


def raise_again(error):
    raise error


@xc.kernel
def retry():
    try:
        raise Tripped(3)
    except Tripped as error:
        keep(error)
        show()
        error.retries += 1
        error.add_note("once")
        show()
        keep(error)
        error.retries += 1
        show()
        raise error from ValueError("why")


@xc.kernel
def let_go():
    error = Tripped(4)
    keep(error)
    error.retries = 7
    error = Tripped(5)
    keep(error)
    show()


@xc.kernel
def many():
    for channel in range(300):
        try:
            raise Tripped(channel)
        except Tripped as error:
            glance(error)
    print(count_alive() < 3)


def count_alive() -> int:
    return sum(it() is not None for it in seen)


@xc.kernel
def through_the_host():
    try:
        raise_again(Tripped(6))
    except Tripped as error:
        print(error.channel)


try:
    retry()
except Tripped as error:
    print(error is log[0])
show()
let_go()
many()
through_the_host()
