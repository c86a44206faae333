"""Ctrl-C during a kernel closes the shutter and keeps the data."""

import os
import signal
import threading
import time

import xc


class Scan:
    def __init__(self):
        self.shots, self.is_open = 0, False

    def shutter(self, is_open):
        self.is_open = is_open
        if is_open:
            threading.Timer(1.0, os.kill, (os.getpid(), signal.SIGINT)).start()

    @xc.kernel
    def run(self):
        self.shutter(True)
        try:
            while True:
                self.shots += 1
                time.sleep(0.002)
        finally:
            self.shutter(False)


# A shell's background job starts with Ctrl-C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
scan = Scan()
try:
    scan.run()
except KeyboardInterrupt:
    print(scan.is_open, scan.shots > 0)
