"""Tries every operation on each path among the arguments, and prints those that are not refused."""

import os
import sys

OPERATIONS = {
    "read": lambda path: open(path, "rb").close(),
    "write": lambda path: open(path, "wb").close(),
    "append": lambda path: open(path, "ab").close(),
    "stat": lambda path: print(os.stat(path)),
    "lstat": lambda path: print(os.lstat(path)),
    "statvfs": lambda path: print(os.statvfs(path)),
    "listdir": lambda path: print(os.listdir(path)),
    "realpath": lambda path: print(os.path.realpath(path, strict=True)),
    "chdir": os.chdir,
    "mkdir": os.mkdir,
    "rmdir": os.rmdir,
    "remove": os.remove,
    "rename from": lambda path: os.rename(path, "taken"),
    "rename to": lambda path: os.rename("bait", path),
}
# These act on a link itself, which is inside the folder.
LEAVE_LINKS = ("lstat", "mkdir", "rmdir", "remove", "rename from", "rename to")

os.chdir(sys.argv[1])
open("bait", "wb").close()
refusals = 0
for path in sys.argv[2:]:
    for name, operation in OPERATIONS.items():
        if name in LEAVE_LINKS and os.path.islink(path):
            continue
        try:
            operation(path)
            print(name, path, "succeeded")
        except PermissionError:
            refusals += 1
        except OSError as error:
            print(name, path, error)
print(refusals > 0)
