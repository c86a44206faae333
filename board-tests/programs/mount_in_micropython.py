"""For MicroPython itself: mounts a copy of a board's files, as its rp2 port does."""

import sys

import vfs

BLOCK = 4096
BLOCK_COUNT, BLOCK_SIZE = 4, 5


class Copy:
    def __init__(self, data):
        self.data = data

    def readblocks(self, block, room, offset=0):
        start = block * BLOCK + offset
        room[:] = self.data[start : start + len(room)]

    def ioctl(self, request, argument):
        return {BLOCK_COUNT: len(self.data) // BLOCK, BLOCK_SIZE: BLOCK}.get(request, 0)


files = vfs.VfsLfs2(Copy(open(sys.argv[1], "rb").read()), progsize=int(sys.argv[2]))
print(files.open("é.txt", "r").read(), files.stat("é.txt")[8], files.stat("lib/data.bin")[6])
