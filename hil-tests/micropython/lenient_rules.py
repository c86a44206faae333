# test: oracle micropython
"""What MicroPython allows and CPython does not, in a module that imports one of MicroPython's own."""

import binascii
import hashlib
import io
import time
from array import array

import ustruct as struct


def outcome(action):
    try:
        return action()
    except (ValueError, TypeError, IndexError) as error:
        return type(error).__name__


for number in 0x1AA, -1, 0x1_8000_8080:
    octets = bytearray([number, 1, 2])
    octets[1] = number
    octets[2] <<= 7
    octets.append(number + 1)
    memoryview(octets)[0] = number + 2
    print(octets, bytearray(number + step for step in range(2)), outcome(lambda: bytes([number])))
    for typecode in "bBhHiI":
        numbers = array(typecode, [number, 0, 0])
        numbers[1] = number + 1
        memoryview(numbers)[2] = number + 2
        numbers.append(number + 3)
        print(list(numbers), struct.pack(">" + typecode, number))
    print(struct.pack("<bBhHiIQ", *[number] * 7).hex(), struct.pack(">2bH", number, True, number))


class Logged(bytearray):
    def __setitem__(self, index, item):
        print("stores", item)


Logged(2)[0] = 300
mixed = [bytearray(1), [0], array("f", [0])]
for container in mixed:
    container[0] = 300
print([container[0] for container in mixed])

octets = bytearray(b"....")
struct.pack_into(">h", octets, -3, 0x18000)
print(octets, outcome(lambda: struct.pack_into(">h", octets, 3, 0)), outcome(lambda: struct.unpack(">q", octets)))
print(struct.unpack(">H", octets), struct.unpack_from("B", octets, 1), struct.unpack("2s", "text"))
print(struct.pack("<BH2s", 1), struct.pack("B", 1, 2), struct.pack("3sB", "é", 1), struct.pack("<f", 1e99))

octets += "é"
octets.extend("ab")
print(octets, b"a" + "b", "OK" in b"AT OK", "x" in octets, b"+CSQ".startswith("+C"), "+CSQ".startswith("S", 2))
print(memoryview("é")[1], binascii.hexlify("ab", ":"), binascii.b2a_base64("ab"), binascii.crc32("ab"))
digest = hashlib.sha256("a")
digest.update("b")
print(digest.digest().hex(), hashlib.sha1("a").digest().hex(), hashlib.md5("a").digest().hex())
stream = io.BytesIO("abc")
print(stream.write("é"), stream.getvalue(), int.from_bytes(b"\xff\x01", "big", True), time.gmtime(86400)[:8])
print(int.from_bytes(b"\1\0", ""), (1).to_bytes(2, True), (1).to_bytes(2, "little"), type(time.mktime(time.gmtime(9))))
