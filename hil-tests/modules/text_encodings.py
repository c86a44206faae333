import base64
import binascii


def show(action):
    try:
        print(action())
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)


PAIRS = [
    (base64.b64encode, base64.b64decode),
    (base64.urlsafe_b64encode, base64.urlsafe_b64decode),
    (base64.b32encode, base64.b32decode),
    (base64.b32hexencode, base64.b32hexdecode),
    (base64.b16encode, base64.b16decode),
    (binascii.b2a_uu, binascii.a2b_uu),
    (base64.b85encode, base64.b85decode),
    (base64.a85encode, base64.a85decode),
]
for encode, decode in PAIRS:
    texts = [encode(b"\xfb\xff\xfe\x01\0\0\0\0\0z"[:length]) for length in range(11)]
    print(texts, [decode(text.decode()).hex() for text in texts])
    for bad in ["A", "AB", "ab==", "AAA=====", "A=======", "========", "MZXW6=A=", "é", "uuuuu", "~~~~~", "Az", "a b,"]:
        show(lambda: decode(bad))
show(lambda: base64.b64encode("text"))
show(lambda: base64.b64decode("YQ==\n", validate=True))
print(
    base64.b64encode(bytearray(b"\xfb\xff"), b".:"), base64.b64decode(".:8=", ".:"), base64.standard_b64decode(b"YQ==")
)
print(base64.b32decode("m0x1o===", casefold=True, map01="L"), base64.b16decode("aB", True))
print(base64.encodebytes(bytes(range(60))), base64.decodebytes(b"YQ\n==\n"), base64.encodebytes(b""))
framed = base64.a85encode(b"    a\0\0\0\0", foldspaces=True, wrapcol=4, adobe=True, pad=True)
print(framed, base64.a85decode(framed, foldspaces=True, adobe=True), base64.b85encode(b"a", pad=True))
