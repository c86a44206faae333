"""A base's attribute that was set by a computed name shows through a subclass that gets its own later."""


class Base:
    pass


class Derived(Base):
    pass


setattr(Base, "".join(["ga", "in"]), 2.5)
print(hasattr(Derived, "gain"), Derived.gain, Derived().gain)
Derived.gain = 1
print(Derived.gain, Base.gain)
