"""The device has no files, keyboard or threads."""

import threading  # error: threading

log = open("log.txt")  # error: open
name = input()  # error: input
