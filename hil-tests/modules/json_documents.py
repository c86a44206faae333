import json
from collections import OrderedDict, namedtuple
from enum import IntEnum


def show(action):
    try:
        print(ascii(action()))
    except json.JSONDecodeError as error:
        print(error.msg, error.pos, error.lineno, error.colno, error)
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)


config = json.loads('{"wifi": {"ssid": "attic", "channels": [1, 6]}, "n": 2, "gain": 0.5, "on": true, "old": null}')
print(config["wifi"]["ssid"].upper(), config.get("n", 0) + 1, config["gain"] * 2, len(config["wifi"]["channels"]))
for channel in config["wifi"]["channels"]:
    print(f"{channel:02d}", channel > 3)
config["n"] += 1
config["wifi"]["channels"].append(11)
print(json.dumps(config), "old" in config, sorted(config.keys()))
print(json.dumps(config, indent=2, sort_keys=True))
print(json.dumps(config, indent="\t", separators=(";", "=")))

for text in [
    " [ 1 , -0 , -0.0 , 1e3 , 2.5E-2 , -9223372036854775808 , NaN , -Infinity , {} , [] ] ",
    r'"a\"\\\/\b\f\n\r\t\u00e9\ud83d\ude00é"',
    '{"a": 1, "a": 2}',
    *["", "[1,]", "[1 2]", '{"a" 1}', '{"a":1,}', "{1:2}", '"é\n"', '["é', '"\\x"', '"\\u12g4"', '"\\', '"\\ud83d'],
    *["01", "1.", "1e", "-", "nul", "\n\n [é]", "\ufeff1", '"\\u1234'],
]:
    show(lambda: json.loads(text))
for data in [b'{"\xc3\xa9": 1}', b"\xef\xbb\xbf[1]", b"\xff\xfe[\0]\0", b"\0[\0]", b"7\0\0\0", b"\0\0\0", b'"\xff"']:
    show(lambda: json.loads(data))
show(lambda: json.loads('"\t"', strict=False))
show(lambda: json.loads('{"a": {"b": 1}}', object_hook=lambda members: sorted(members)))
show(lambda: json.loads('{"b": 1, "a": [{}]}', object_pairs_hook=OrderedDict))
show(lambda: json.loads("[1, 2.50, NaN]", parse_int=float, parse_float=str, parse_constant=len))
show(lambda: json.JSONDecoder().raw_decode('é["é"] rest', 1))


class Level(IntEnum):
    HIGH = 3


class Reading:
    def __init__(self, value):
        self.value = value


class Encoder(json.JSONEncoder):
    def default(self, o):
        if isinstance(o, Reading):
            return {"value": o.value}
        return super().default(o)


class Decoder(json.JSONDecoder):
    def __init__(self, **options):
        super().__init__(object_hook=self.build, **options)

    def build(self, members):
        return Reading(members["value"])


class File:
    def __init__(self):
        self.chunks = []

    def write(self, text):
        self.chunks.append(text)

    def read(self):
        return "".join(self.chunks)


ring = []
ring.append(ring)
show(lambda: json.dumps((1, "é😀\x7f\x01\n", [2.5], (), None, Level.HIGH, namedtuple("Point", "x y")(1, 2))))
show(lambda: json.dumps("é\x7f\x01", ensure_ascii=False))
show(lambda: json.dumps({1: 1, 2.5: 2, False: 3, None: 4}))
show(lambda: json.dumps({(1, 2): 1, "a": 2}))
show(lambda: json.dumps({(1, 2): 1, "a": 2}, skipkeys=True))
show(lambda: json.dumps({1: 1, "a": 2}, sort_keys=True))
show(lambda: json.dumps([float("nan"), float("-inf")]))
show(lambda: json.dumps([float("inf")], allow_nan=False))
show(lambda: json.dumps(ring))
show(lambda: json.dumps({"data": b"x"}))
show(lambda: json.dumps({3}, default=list))
show(lambda: json.dumps([Reading(1)], cls=Encoder, indent=0))
show(lambda: Encoder().encode(1j))
show(lambda: json.loads('{"value": 7}', cls=Decoder).value)
show(lambda: list(json.JSONEncoder(default=str).iterencode([1, [2], {"a": 1j, "b": []}])))
file = File()
json.dump({"a": [1, 2]}, file, indent=1)
print(file.chunks, json.load(file))
