import struct
import queue
import json
import numpy as np
from xc import kernel


class Base(Exception):
    pass


class Child(Base, ValueError):
    def __str__(self):
        return "child!"


RETRY = (ConnectionError, queue.Empty)


def fail(i):
    if i == 0:
        struct.pack("B", 300)
    if i == 1:
        raise ConnectionResetError(104, "reset")
    if i == 2:
        queue.Queue().get_nowait()
    if i == 3:
        json.loads("{")
    if i == 4:
        raise Child(1)
    if i == 5:
        np.linalg.inv(np.zeros((2, 2)))
    if i == 6:
        open("/nonexistent/file")
    if i == 7:
        next(iter([]))
    if i == 8:
        b"\xff".decode()
    if i == 9:
        1 / 0
    if i == 10:
        [][0]
    if i == 11:
        raise NotImplementedError


class Guard:
    @kernel
    def __enter__(self):
        pass

    @kernel
    def __exit__(self, kind, e, tb):
        if e is not None:
            print("guard", kind.__name__, isinstance(e, ArithmeticError))
        return True


guard = Guard()


@kernel
def run():
    for i in range(12):
        with guard:
            try:
                fail(i)
            except struct.error as e:
                print(i, "struct", e)
            except RETRY as e:
                print(i, "retry", type(e).__name__, e.args)
            except np.linalg.LinAlgError as e:
                print(i, "linalg", e)
            except Base as e:
                print(i, "base", e, repr(e))
            except ValueError as e:
                print(i, "value", type(e).__name__, e)
            except OSError as e:
                print(i, "os", e.errno, e.filename, e)
            except StopIteration:
                print(i, "stop")


run()
