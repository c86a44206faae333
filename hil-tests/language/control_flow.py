"""Loops, and places that hold values of several types."""


def search(items, wanted):
    for index, item in enumerate(items):
        if item == wanted:
            break
    else:
        return None
    return index


print(search([1, 2], 2), search("ab", "c"), search([], 1), search((1, "a", None), None))
n = 0
while n < 5:
    n += 1
    for inner in range(n):
        if inner == 2:
            break
    else:
        continue
    if n == 4:
        break
else:
    print("not reached")
print(n, inner)
items = [1, 2, 3]
for item in items:
    if item < 3:
        items.append(item + 2)
print(items)
for item in items:
    items.remove(item)
print(items)
for item in items:
    items = []
    print(item, end=" ")
table = {1: 1}
try:
    for key in table:
        table[key + 1] = 0
except RuntimeError as error:
    print(error)


class Holder:
    pass


holder, slots = Holder(), [0, 0]
for holder.value, slots[1] in [(1, 2), (3, 4)]:
    pass
print(holder.value, slots, [(a, b) for a in range(3) if a for b in range(a) if a + b != 2])
total = 0
for value in [1, 2.5, True]:
    total += value
    print(total, end=" ")
best = None
for value in (3, 1.5, 2):
    if best is None or value < best:
        best = value
print(best, [1, 1.0, True], {1: "int", 1.0: "float", True: "bool"}, sum([]), sum([0.5]), [0] * 2 + [0.0])


def several(n):
    if n == 0:
        return
    if n == 1:
        return 1, 2
    if n == 2:
        return 1.5, "a", None
    return [n] if n == 3 else {"n": n}


print([several(n) for n in range(5)])
document = {"name": "x", "sizes": [1, 2, {"deep": [None, True]}], "ratio": 0.5}


def depth(value):
    if isinstance(value, dict):
        return 1 + max(map(depth, value.values()))
    if type(value) is list:
        return 1 + max(depth(each) for each in value)
    return 0


document["sizes"][2]["deep"].append("more")
print(depth(document), document)
a = [1]
b = a
b.append("text")
rows = [[0] * 2] * 2
rows[0][0] = 1.5
loop = [1]
loop.append(loop)
print(a, a is b, a is not [1, "text"], rows, loop)


def first_or(items, default):
    return items[0] if items else default


print(first_or([], 0), first_or(["a"], 0), first_or((), None), first_or("", 1.5))


def evaluate(tree):
    if not isinstance(tree, tuple):
        return tree
    operator, left, right = tree
    return evaluate(left) + evaluate(right) if operator == "+" else evaluate(left) * evaluate(right)


def build(n):
    return n if n < 2 else ("+" if n % 2 else "*", build(n - 1), build(n - 2))


print(evaluate(("+", 1, ("*", 2, 3.5))), evaluate(build(7)), build(3))
linked = None
for n in range(20):
    linked = (n, linked)
while linked is not None and linked[0] > 16:
    value, linked = linked
    print(value, end=" ")
print()
