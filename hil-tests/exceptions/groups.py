"""Exception groups, and `except*`."""


def tree():
    return ExceptionGroup("outer", [ValueError(1), ExceptionGroup("inner", [KeyError(2), ValueError(3)]), OSError(4)])


print(tree(), tree().message, len(tree().exceptions))
print(tree().split(ValueError), tree().subgroup(lambda error: error.args == (2,)), tree().subgroup(TypeError))
print(type(BaseExceptionGroup("a", [ValueError()])).__name__, repr(BaseExceptionGroup("a", (KeyboardInterrupt(),))))
for members in ([], [KeyboardInterrupt()], [ValueError(), 3]):
    try:
        ExceptionGroup("bad", members)
    except (TypeError, ValueError) as error:
        print(repr(error))


def handle(error, how):
    try:
        try:
            if error:
                raise error
        except* ValueError as group:
            print("values", repr(group))
            if how == "bare":
                raise
            if how == "named":
                raise group
            if how == "new":
                raise TypeError("new")
        except* (KeyError, IndexError) as group:
            print("lookups", repr(group))
        else:
            print("nothing")
        finally:
            print("finally")
    except Exception as left:
        print("left", repr(left))


for how in ("quiet", "bare", "named", "new"):
    handle(tree(), how)
    handle(ValueError("alone"), how)
    handle(ExceptionGroup("one", [ValueError(5)]), how)
handle(OSError("other"), "quiet")
handle(None, "quiet")


class Coded(ExceptionGroup):
    def __new__(cls, errors, code):
        group = super().__new__(cls, f"code {code}", errors)
        group.code = code
        return group

    def derive(self, errors):
        return Coded(errors, self.code)


try:
    raise Coded([ValueError(), KeyError()], 7)
except* KeyError as group:
    print(group, type(group).__name__)
except* Exception as group:
    print(group.exceptions)
