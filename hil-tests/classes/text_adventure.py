"""A small game whose world is dicts, and whose commands are methods."""

WORLD = {
    "hall": {"text": "A cold hall.", "exits": {"north": "lab", "east": "store"}, "items": []},
    "store": {"text": "Shelves.", "exits": {"west": "hall"}, "items": ["key", "fuse"]},
    "lab": {"text": "A laser hums.", "exits": {"south": "hall"}, "items": ["notes"], "needs": "key"},
}


class Quit(Exception):
    pass


class Game:
    def __init__(self):
        self.world = {name: {**room} for name, room in WORLD.items()}
        self.where = "hall"
        self.bag = set()

    @property
    def room(self):
        return self.world[self.where]

    def go(self, direction):
        target = self.room["exits"].get(direction)
        if target is None:
            return "No way %s." % direction
        needs = self.world[target].get("needs")
        if needs and needs not in self.bag:
            return f"You need the {needs}."
        self.where = target
        return self.look()

    def look(self):
        items = self.room["items"]
        return self.room["text"] + (" You see: " + ", ".join(items) if items else "")

    def take(self, *names):
        found = [n for n in names if n in self.room["items"]]
        self.room["items"] = [i for i in self.room["items"] if i not in found]
        self.bag |= set(found)
        return "Taken: {}".format(found or "nothing")

    def quit(self):
        raise Quit

    COMMANDS = {"go": go, "look": look, "take": take, "quit": quit}

    def handle(self, line):
        verb, *words = line.lower().split()
        try:
            return self.COMMANDS[verb](self, *words)
        except KeyError:
            return "What?"
        except TypeError:
            return "Say more, or less."


game = Game()
try:
    for line in ["look", "go north", "go", "go east", "take key cake", "dance", "go west", "GO NORTH", "quit", "look"]:
        print(">", line, "\n ", game.handle(line))
except Quit:
    print(sorted(game.bag), WORLD["store"]["items"])
