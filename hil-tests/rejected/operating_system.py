"""The device has no threads."""

import threading  # error: threading
