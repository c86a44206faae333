"""What closures capture, and when."""

late = [lambda: i for i in range(3)]
bound = [lambda i=i: i for i in range(3)]
print([f() for f in late], [f() for f in bound])


def in_loop():
    made = []
    for n in range(3):
        square = n * n

        def read():
            return n, square

        made.append(read)
    return [f() for f in made]


print(in_loop())


def counter():
    count = 0

    def up(step=1):
        nonlocal count
        count += step
        return count

    def reset():
        nonlocal count
        count = None

    return up, reset, lambda: count


up, reset, peek = counter()
other = counter()[0]
print(up(), up(5), other(), peek(), up(0.5), reset(), peek())


def three_deep(a):
    def middle(b):
        def inner(c):
            nonlocal a, b
            a, b = a + c, b * c
            return a, b

        return inner

    return middle


middle = three_deep(1)
one, two = middle(2), middle(3)
print(one(2), two(2), one(2))


def assigned_after():
    def read():
        return value

    try:
        read()
    except NameError as error:
        print(error)
    value = 1
    first = read()
    value = "two"
    return first, read()


print(assigned_after())


def mutual(n):
    def even(k):
        return k == 0 or odd(k - 1)

    def odd(k):
        return k != 0 and even(k - 1)

    return even(n), odd(n)


print(mutual(7))


def rebinds_itself():
    def f(n):
        return "old" if n == 0 else f(n - 1)

    old = f

    def f(n):
        return "new"

    return old(0), old(1)


print(rebinds_itself())


def shared_default(item, items=[]):
    items.append(item)
    return items


print(shared_default(1), shared_default(2), shared_default(3, []))
base = 1


def early_default(a=base, *, b=base + 1):
    return a, b


base = 100
print(early_default())


def fresh_defaults():
    def add(item, items=[]):
        items.append(item)
        return len(items)

    return add


a, b = fresh_defaults(), fresh_defaults()
print(a(0), a(0), b(0), a is b, a == a)


def make_plain():
    def plain():
        return 1

    return plain


print(make_plain() is make_plain(), len({make_plain(), make_plain()}))


def lazy():
    data, factor = [1, 2], 2
    items = (n * factor for n in data)
    data, factor = [5], 10
    return list(items)


print(lazy())


def compose(*functions):
    def composed(value):
        for function in functions:
            value = function(value)
        return value

    return composed


print(compose(abs, lambda n: n + 1, str, len)(-99))
chain = lambda n: n
for step in range(4):
    chain = (lambda inner, k: lambda n: inner(n) * 2 + k)(chain, step)
print(chain(1))
fix = lambda f: (lambda x: f(lambda v: x(x)(v)))(lambda x: f(lambda v: x(x)(v)))
print(fix(lambda again: lambda n: 1 if n < 2 else n * again(n - 1))(6))


def with_attribute():
    with_attribute.calls += 1
    return with_attribute.calls


with_attribute.calls = 0
print(with_attribute(), with_attribute())


def in_while():
    made, n = [], 0
    while n < 2:
        made.append(lambda: n)
        n += 1
    return [f() for f in made]


print(in_while())


def key_sees_update():
    seen = 0

    def bump(n):
        nonlocal seen
        seen += 1
        return n

    return sum(bump(n) + seen for n in range(3)), seen + bump(10) + seen


print(key_sees_update())


class Button:
    def __init__(self, name):
        self.name = name

    def press(self, times=1):
        return self.name * times


button = Button("a")
press = button.press
button.name, button = "b", Button("c")
print(
    press(2),
    press == press,
    press == button.press,
    button.press == button.press,
    Button.press(button),
    press.__self__.name,
)
