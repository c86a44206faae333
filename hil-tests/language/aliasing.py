"""Changes in place, seen through other names and by running loops."""

a = b = []
a += [1]
a = a + [2]
t = (1,)
u = t
t += (2,)
s = {1}
r = s
s |= {2}
s -= {1}
d = {}
e = d
d |= {1: 2}
m = bytearray(b"a")
n = m
m += b"b"
m *= 2
print(a, b, t, u, r, e, n)
x = [[0]]
x[0] += [1]
x[0] *= 2
x[0][1:2] += [5]
print(x)
i = 0
l = [0, 0]
l[i], i = 5, 1
l[(i := 0)] += 1
print(l)
a = [1, 2, 3]
it = iter(a)
for x in it:
    print(x, next(it, None))
for i, x in enumerate(it := iter("abcd")):
    next(it)
    print(i, x)
z = zip([1, 2, 3], it2 := iter([4, 5, 6, 7]))
print(list(z), list(it2))
for a, b in zip(i3 := iter([1, 2, 3]), [1]):
    pass
print(list(i3))
l = [1, 2, 3, 4]
for x in reversed(l):
    l.pop()
    l.pop() if l else 0
    print(x)
    if not l:
        break


class A:
    def __eq__(self, o):
        return True


class B(A):
    def __ne__(self, o):
        return "ne"


print(A() != A(), A() != B(), 1 == A(), None == A(), A() in [1], [1] == [A()], (None,) == (A(),))
x = A()
if x == None:
    print("eq none")
match x:
    case 3:
        print("three")
