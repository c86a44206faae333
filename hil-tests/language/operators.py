"""Special methods, and the order in which operands are evaluated and asked."""


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Left:
    def __add__(self, other):
        return "Left.add" if isinstance(other, (int, Left)) else NotImplemented

    def __radd__(self, other):
        return "Left.radd"

    def __lt__(self, other):
        return "Left.lt"

    def __eq__(self, other):
        return NotImplemented


class Child(Left):
    def __radd__(self, other):
        return "Child.radd"

    def __gt__(self, other):
        return "Child.gt"


class Right:
    def __radd__(self, other):
        return "Right.radd"

    def __rmul__(self, other):
        return "Right.rmul"


left = Left()
print(left + 1, 1 + left, left + Child(), left + Right(), 1.5 + Child(), [1] * Right(), "a" + Right(), (1,) + Right())
print(left < 1, 1 > left, left < Child(), left == left, left == Left(), left != left, left in [left])
attempt(lambda: left + "text")
attempt(lambda: left >= 1)
attempt(lambda: -left)
attempt(lambda: hash(left))


class Bag:
    def __init__(self, *items):
        self.items = list(items)

    def __iadd__(self, item):
        self.items.append(item)
        return self

    def __sub__(self, item):
        return Bag(*[each for each in self.items if each != item])

    def __len__(self):
        return len(self.items)

    def __getitem__(self, key):
        return key

    def __setitem__(self, key, value):
        print("set", key, value)

    def __delitem__(self, key):
        print("del", key)

    def __contains__(self, item):
        return item

    def __call__(self, *arguments, **keywords):
        return arguments, keywords

    def __format__(self, spec):
        return f"<{spec}>"

    def __repr__(self):
        return f"Bag{self.items}"


bag = alias = Bag(1)
bag += 2
bag -= 1
print(bag, alias, bool(Bag()), not bag, Bag() or "empty", 0 in bag, 5 in bag, bag(1, k=2), f"{bag:>{3}} {bag!s:>8}")
print(bag[1:2], bag[::-1, 0], bag[...], bag[()], bag[1,])
bag[1:] = 2
bag[3] += 4
del bag[0], bag[1:2]


class Number:
    def __index__(self):
        return 2

    def __abs__(self):
        return "abs"

    def __round__(self, digits=None):
        return "round", digits

    def __divmod__(self, other):
        return "divmod"

    def __pow__(self, other, modulus=None):
        return "pow", modulus

    def __matmul__(self, other):
        return "matmul"

    def __invert__(self):
        return "invert"

    def __reversed__(self):
        return iter("ba")


n = Number()
print("abc"[n], [1, 2, 3][:n], list(range(n)), hex(n), int(n), float(n), "a" * n, abs(n), round(n), round(n, 1))
print(divmod(n, 1), n**2, pow(n, 2, 3), n @ n, ~n, list(reversed(n)))


def note(value):
    print(value, end=" ")
    return value


print(note(1) < note(2) < note(0) < note(4), note(0) and note(1), note("") or note([]) or note(None))
print({note("k"): note("v"), note("k"): note("w")}, note(1) if note(0) else note(2))
items = [0, 0, 0]
items[note(1)] = items[note(2)] = note(7)
note(items)[note(0)] += note(3)
index = 0
index, items[index] = 2, 9
print(items, index)
items[0], items[items[0] - 6] = items[1], 1
print(items)
pair = ([1], 2)
try:
    pair[0] += [2]
except TypeError as error:
    print(error, pair)
total = 1


def changes():
    global total
    total = 100
    return 1


total += changes()
print(total, total + changes() + total)


def local_order():
    a = 1
    return a + (a := 5) + a, [a, (a := a + 1), a]


print(local_order())
print(
    True + True, -True, ~False, True & False, True | 2, True == 1.0, 1 is True, isinstance(True, int), type(True ^ True)
)
print(1 < 2 == 2 != 3 in [3] is not None, not 1 == 2, -(2**2), 2**-1, 2**3**2, -7 // 2, -7 % 3, 7 % -3, 1_0 / 4)
nan = float("nan")
print(nan == nan, nan != nan, nan in [nan], [nan] == [nan], not nan < 1, max(1, 1.0), min(True, 1), 0.0 == -0.0, -0.0)


class Truth:
    def __init__(self, value):
        self.value = value

    def __bool__(self):
        print("bool", self.value, end=" ")
        return self.value


if Truth(False) or Truth(True) and not Truth(False):
    print("taken")
print((Truth(False) or 2), (Truth(True) or 1).value)
