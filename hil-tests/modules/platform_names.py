"""`platform` agrees with `sys` and `os` about what is running."""

import os
import platform
import sys

print(platform.python_implementation().lower() == sys.implementation.name, platform.python_version_tuple()[:2])
print(sys.version.startswith(platform.python_version()), platform.platform().startswith(platform.system()))
names = os.uname()
print((platform.system(), platform.node(), platform.release(), platform.version(), platform.machine()) == tuple(names))
