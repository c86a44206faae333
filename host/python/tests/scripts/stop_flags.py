"""A thread and a signal handler each end a kernel that calls no RPC in its loop."""

import os
import signal
import threading

import xc


class Lock:
    def __init__(self):
        self.stop, self.turns = True, 0

    def start(self, by_signal):
        action = (lambda: os.kill(os.getpid(), signal.SIGUSR1)) if by_signal else self.request_stop
        threading.Timer(0.2, action).start()

    def request_stop(self, *details):
        self.stop = True

    @xc.kernel
    def run(self, by_signal):
        self.stop = False
        self.start(by_signal)
        while not self.stop:
            self.turns += 1
        self.turns += 1


lock = Lock()
signal.signal(signal.SIGUSR1, lock.request_stop)
for by_signal in (False, True):
    lock.run(by_signal)
    print(lock.stop, lock.turns > 0)
