import zlib

# From CPython's zlib and gzip: a block with its own codes, one with the fixed codes, and a stored one.
OWN_CODES = bytes.fromhex(
    "78daed8cdb0d0030080267e5d8a2d317faf8ef00458d6720da12b026e49c5b174c9ab4e2ad5056b98e8a2d74bc7e6a008daf674d70eeb152"
)
GZIP = bytes.fromhex("1f8b08080000000002ff612e747874004b4c4a4e04230018482d4609000000")
STORED = bytes.fromhex("7801010600f9ff73746f726564093c0292")


def outcome(data, wbits=zlib.MAX_WBITS):
    try:
        return zlib.decompress(data, wbits)
    except zlib.error as error:
        return str(error)


print(outcome(OWN_CODES), outcome(STORED + b"more"), outcome(memoryview(STORED)[2:], -15))
for wbits in 0, 9, 15, 31, 47, 3:
    print(outcome(GZIP, wbits), outcome(STORED, wbits))
print(outcome(OWN_CODES[:-1]), outcome(b""))
for data in OWN_CODES, GZIP, STORED:
    seen = {}
    for bit in range(0, 8 * len(data), 3):
        damaged = bytearray(data)
        damaged[bit >> 3] ^= 1 << (bit & 7)
        result = outcome(damaged, 47)
        seen[result] = seen.get(result, 0) + 1
    print(seen)
