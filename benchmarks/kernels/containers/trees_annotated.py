# Build, walk and drop 40 binary trees of 2047 nodes.
from numpy import int32


class Node:
    def __init__(self, value: int32, left, right):
        self.value: int32 = value
        self.left = left
        self.right = right


def build(depth: int32, value: int32):
    if depth == 0:
        return Node(value, None, None)
    return Node(value, build(depth - 1, value * 2), build(depth - 1, value * 2 + 1))


def total(node):
    result: int32 = node.value
    if node.left is not None:
        result += total(node.left)
    if node.right is not None:
        result += total(node.right)
    return result


def main():
    check: int32 = 0
    for r in range(40):
        check = (check * 31 + total(build(10, r))) & 0xFFFFFF
    print(check)


main()
