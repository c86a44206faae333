# test: oracle micropython
import uarray
import ubinascii
import uheapq
import urandom
import ustruct as struct
from ucollections import OrderedDict, deque, namedtuple
from umachine import mem8

print(struct.unpack("<hB", struct.pack("<hB", -2, 7)), struct.calcsize(">IH"))
print(ubinascii.hexlify(b"\x01\xfe", ":"), ubinascii.a2b_base64("eGM="))
print(list(uarray.array("H", [1, 2])), list(OrderedDict([("b", 1), ("a", 2)])), namedtuple("Point", "x y")(1, 2))

queue = deque((), 2)
heap = []
for number in 3, 1, 2:
    queue.append(number)
    uheapq.heappush(heap, number)
print(queue.popleft(), uheapq.heappop(heap), 0 <= urandom.getrandbits(4) < 16, mem8 is not None)

strict = deque([1], 2, 1)
strict.append(2)
for add in strict.append, strict.appendleft:
    try:
        add(3)
    except IndexError as error:
        print(error, list(strict))
