"""Names like `__level` are mangled in a class: variables and parameters as well as attributes."""

__level = "plain"
_Private__level = "mangled"
__only_plain = 1


class Private:
    level = __level

    def read(self, __scale=2):
        __local = [__scale * __item for __item in range(2)]
        return __level, __local

    def write(self):
        global __level
        __level = "written"

    def lacking(self):
        try:
            return __only_plain
        except NameError as error:
            return error

    class Inner:
        def read(self):
            return __level


_Inner__level = "inner"
private = Private()
print(Private.level, private.read(), private.read(_Private__scale=3), Private.Inner().read())
private.write()
print(__level, _Private__level, private.lacking())


def triple(a, b, c, d=0): ...


for count in range(6):
    try:
        triple(*list(range(count)))
        private.read(*list(range(count)))
    except TypeError as error:
        print(error)


def helper(items):
    """Its class never outlives a call, so each call may define it again."""

    class Found(Exception):
        pass

    class Item:
        def __eq__(self, other):
            return isinstance(other, Item)

    try:
        for item in items:
            if item and Item() == Item():
                raise Found
    except Found:
        return True
    return False


def maker():
    """Nothing asks which class this is."""

    class Made:
        def name(self):
            return type(self).__name__

    return Made()


print(helper([0]), helper([0, 1]), maker().name(), maker().name())
