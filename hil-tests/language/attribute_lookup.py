"""Where an attribute is found when it may be unset, deleted, or hidden by a field."""


class A:
    def __init__(self, flag):
        if flag:
            return
        self.x = 1


for f in (True, False):
    try:
        print(A(f).x)
    except AttributeError as e:
        print(e)


class B:
    def __init__(self):
        return 3


try:
    B()
except TypeError as e:
    print(e)


class A:
    x = 1

    def f(self):
        return self.x * 2 + A.x * 3


class B(A):
    pass


B.x = 5
print(A().f(), B().f(), B.x + 1)


def g(c):
    c.x = 7


g(A)
print(A.x + 1, A().f())
x = 1
del x
try:
    del x
except NameError as e:
    print(e)


def f():
    global y
    del y


y = 1
f()
try:
    f()
except NameError as e:
    print(e)


class A:
    a = 1
    del a


print(hasattr(A, "a"), hasattr(A(), "a"))


class B:
    if len("a") > 5:
        z = 1


print(getattr(B, "z", None))


class A:
    v = 1


class B(A):
    if len([]) > 0:
        v = 2

        def m(self):
            return 1


print(B.v, B().v, hasattr(B(), "m"))


class V:
    def __len__(self):
        return 0


class W(V):
    def __bool__(self):
        return True


print([bool(x) for x in (V(), W())], V() or 1, not W())


class X:
    def __bool__(self):
        return 1


try:
    print(bool(X()))
except TypeError as e:
    print(e)


class S:
    def __str__(self):
        return 1


try:
    print(S())
except TypeError as e:
    print(e)
v = V()
v.__len__ = lambda: 3
print(len(v), v.__len__())


class Meta:
    count = 0

    def __init__(self):
        type(self).count += 1
        self.__class__.last = self


class Sub(Meta):
    pass


Meta()
Sub()
Sub()
print(Meta.count, Sub.count, type(Sub.last).__name__, type(Meta.last).__name__)


class E(Exception):
    def __init__(self, a, b=2):
        super().__init__()


print(E(1).args, repr(E(1)), E(1) == E(1))


class K(Exception):
    def __init__(self, *, code):
        self.code = code


print(repr(K(code=1)), isinstance(K(code=1), (int, (str, Exception))))


class A:
    def __init__(self):
        self.f = self.g

    def g(self):
        return 1

    def h(self):
        return 2

    def swap(self):
        self.g = self.h
        return 0

    def call(self, x):
        return self.g()


a = A()
print(a.g(), a.swap(), a.g(), a.f())


class B:
    def m(self, x):
        return "old"


b = B()


def patch():
    setattr(b, "m", lambda x: "new")
    return 1


print(b.m(patch()), b.m(1))
o = None


def side():
    print("side")
    return 1


for o in (b, None):
    try:
        o.m(side())
    except AttributeError:
        print("attr")
