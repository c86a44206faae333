"""Each file's last use is its only one. Nothing here is named `open`, which would make the caller keep it."""

import io

io.FileIO("empty", "a")
io.FileIO("raw", "w").write(b"one")
io.BufferedWriter(io.FileIO("buffered", "w")).write(b"two")
print(io.FileIO("raw").read(2), io.FileIO("raw").seek(1), io.FileIO("buffered", "r+").truncate(2))


def flush_last():
    file = io.BufferedWriter(io.FileIO("flushed", "w"))
    file.write(b"once")
    file.flush()


flush_last()
