"""Steps on a union of many classes share the code that chooses among them."""


class Animal:
    def __init__(self, weight):
        self.weight = weight

    def __repr__(self):
        return type(self).__name__

    def __lt__(self, other):
        return self.weight < other.weight

    def __add__(self, other):
        return self.weight + other.weight if other.weight else NotImplemented

    def feed(self, amount, *, times=1):
        return self.weight + amount * times

    def named(self, name):
        return getattr(self, name)

    def depth(self, turns):
        return turns and 1 + ZOO[turns].depth(turns - 1)

    def release(self, token):
        del token
        print("released")


# fmt: off
class Ant(Animal): legs = 0
class Bee(Animal): legs = 1
class Cat(Animal): legs = 2
class Dog(Animal): legs = 3
class Eel(Animal): legs = 4
class Fox(Animal): legs = 5
class Gnu(Animal): legs = 6
class Hen(Animal): legs = 7
class Ibis(Animal): legs = 8
class Jay(Animal): legs = 9
class Kite(Animal): legs = 10
class Lark(Animal): legs = 11
class Mole(Animal): legs = 12
class Newt(Animal): legs = 13
class Owl(Animal): legs = 14
class Pig(Animal): legs = 15
class Quail(Animal): legs = 16
class Rat(Animal): legs = 17
# fmt: on


class Kitten(Cat):
    def __eq__(self, other):
        return isinstance(other, Cat)

    def __gt__(self, other):
        return "asked first"

    def __radd__(self, other):
        return -1

    def feed(self, amount, *, times=2):
        if amount > 5:
            raise ValueError("too much")
        return (amount, times / 4)


class Stone:
    """It has nothing that an animal has."""


class Token:
    def __del__(self):
        print("token freed")


KINDS = [Ant, Bee, Cat, Dog, Eel, Fox, Gnu, Hen, Ibis, Jay, Kite, Lark, Mole, Newt, Owl, Pig, Quail, Rat, Kitten]
ZOO = [kind(weight) for weight, kind in enumerate(KINDS)]


def feed_all_but_cats(things):
    return [thing.feed(2) for thing in things if not isinstance(thing, (Cat, Stone))]


def feed_all_but_dogs(things):
    return [thing.feed(3) for thing in things if not isinstance(thing, (Dog, Stone))]


print(feed_all_but_cats([Stone(), *ZOO]), feed_all_but_dogs([Stone(), *ZOO]))
print([animal.feed(1, times=3) for animal in ZOO], [animal.named("legs") for animal in ZOO])
print([feed(*[4]) for feed in [animal.feed for animal in ZOO]], ZOO[0].depth(18))
for animal in ZOO:
    animal.legs += 1
    animal.mark = "seen"
print([(animal.legs, animal.mark, type(animal) is Cat) for animal in ZOO[1:4]], Cat.legs)

for thing in [ZOO[0], ZOO[-1], None, Stone()]:
    try:
        print(thing.feed(9))
    except (AttributeError, ValueError) as error:
        print(error)

for left, right in [(2, 2), (2, 18), (18, 2), (3, 18), (4, 0)]:
    first, second = ZOO[left], ZOO[right]
    print(first is second, first == second, first != second, first < second)
    try:
        print(first + second, first <= second)
    except TypeError as error:
        print(error)
print(ZOO.index(ZOO[7]), sorted(ZOO[8:3:-1]))

ZOO[5].release(Token())
