import hashlib
import hmac
import zlib

MESSAGE = bytes(index * 7 & 255 for index in range(300))


def show(action):
    try:
        print(action())
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)


print(hashlib.sha256(b"abc").hexdigest(), hashlib.md5().digest(), hashlib.new("SHA-1", b"abc").hexdigest())
for name in sorted(hashlib.algorithms_guaranteed - {"shake_128", "shake_256"}):
    hash = hashlib.new(name)
    size, summary = hash.block_size, 0
    # The lengths at which the padding changes, each in two pieces.
    for length in [0, 1, *range(size - 18, size + 2), 2 * size]:
        twin = hash.copy()
        twin.update(bytearray(MESSAGE[: length // 3]))
        twin.digest()
        twin.update(memoryview(MESSAGE)[length // 3 : length])
        summary = zlib.crc32(twin.digest(), summary)
    print(hash.name, hash.digest_size, size, summary)
print(hashlib.shake_128(MESSAGE).hexdigest(200)[-40:], hashlib.shake_256().digest(3))
print(hashlib.blake2b(MESSAGE, digest_size=20, key=b"k", salt=b"s", person=b"p", last_node=True).hexdigest())
print(hashlib.blake2s(key=b"k", fanout=2, depth=3, leaf_size=4, node_offset=5, node_depth=6, inner_size=7).hexdigest())
show(lambda: hashlib.blake2s(digest_size=33))
show(lambda: hashlib.new("sha0"))
show(lambda: hashlib.sha1("text"))

signed = hmac.new(b"key", b"The quick ", hashlib.sha256)
twin = signed.copy()
signed.update(b"brown fox")
print(signed.name, signed.digest_size, signed.block_size, signed.hexdigest(), twin.hexdigest())
print(hmac.digest(MESSAGE, b"long key", "sha512").hex(), hmac.new(bytearray(64), digestmod="md5").hexdigest())
print(hmac.compare_digest("ab", "ab"), hmac.compare_digest(b"ab", b"ac"), hmac.compare_digest(b"a", bytearray(2)))
show(lambda: hmac.new(b"key"))
print(hashlib.pbkdf2_hmac("sha1", b"password", b"ssid", 20, 32).hex(), hashlib.pbkdf2_hmac("sha256", b"", b"", 1).hex())
show(lambda: hashlib.pbkdf2_hmac("sha1", b"", b"", 0))
print(zlib.adler32(b"\xff" * 6000), zlib.adler32(b"b", zlib.adler32(b"a")), zlib.adler32(b"", -1))
