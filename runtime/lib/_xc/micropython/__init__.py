"""The rules of MicroPython that its modules keep."""
