"""An AVL tree and a trie, as a textbook writes them."""


class Node:
    __slots__ = "key", "value", "left", "right", "height"

    def __init__(self, key, value):
        self.key, self.value = key, value
        self.left = self.right = None
        self.height = 1


def height(n):
    return n.height if n else 0


def update(n):
    n.height = 1 + max(height(n.left), height(n.right))
    return n


def rotate_right(y):
    x = y.left
    y.left, x.right = x.right, y
    update(y)
    return update(x)


def rotate_left(x):
    y = x.right
    x.right, y.left = y.left, x
    update(x)
    return update(y)


def insert(n, key, value):
    if n is None:
        return Node(key, value)
    if key < n.key:
        n.left = insert(n.left, key, value)
    elif key > n.key:
        n.right = insert(n.right, key, value)
    else:
        n.value = value
    balance = height(update(n).left) - height(n.right)
    if balance > 1:
        if key > n.left.key:
            n.left = rotate_left(n.left)
        return rotate_right(n)
    if balance < -1:
        if key < n.right.key:
            n.right = rotate_right(n.right)
        return rotate_left(n)
    return n


class TreeMap:
    def __init__(self, pairs=()):
        self.root = None
        for k, v in pairs:
            self[k] = v

    def __setitem__(self, key, value):
        self.root = insert(self.root, key, value)

    def __getitem__(self, key):
        n = self.root
        while n and n.key != key:
            n = n.left if key < n.key else n.right
        if not n:
            raise KeyError(key)
        return n.value

    def __iter__(self):
        def walk(n):
            if n:
                yield from walk(n.left)
                yield n.key, n.value
                yield from walk(n.right)

        return walk(self.root)


squares = TreeMap((i * 7 % 31, i * i) for i in range(31))
words = TreeMap(zip("the quick brown fox jumps".split(), [0.5, 1.5, 2.5, 3.5, 4.5]))
print(squares.root.height, squares[14], dict(words), TreeMap().root)
trie = {}
for word in ["car", "cart", "care", "dog"]:
    node = trie
    for ch in word:
        node = node.setdefault(ch, {})
    node["$"] = True


def complete(node, prefix):
    for ch, child in node.items():
        if ch == "$":
            yield prefix
        else:
            yield from complete(child, prefix + ch)


print(list(complete(trie["c"], "c")), trie["d"])
