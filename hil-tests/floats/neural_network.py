"""Automatic differentiation with closures, training a tiny network."""

import math
import random


class Value:
    def __init__(self, data, parents=()):
        self.data, self.grad, self.parents = data, 0, parents
        self.push = lambda: None

    def __add__(self, other):
        other = other if isinstance(other, Value) else Value(other)
        out = Value(self.data + other.data, (self, other))

        def push():
            self.grad += out.grad
            other.grad += out.grad

        out.push = push
        return out

    def __mul__(self, other):
        other = other if isinstance(other, Value) else Value(other)
        out = Value(self.data * other.data, (self, other))

        def push():
            self.grad += other.data * out.grad
            other.grad += self.data * out.grad

        out.push = push
        return out

    def squash(self):
        out = Value(math.tanh(self.data), (self,))

        def push():
            self.grad += (1 - out.data**2) * out.grad

        out.push = push
        return out

    def __radd__(self, other):
        return self + other

    def __sub__(self, other):
        return self + other * -1

    def backward(self):
        order, seen = [], set()

        def visit(v):
            if v not in seen:
                seen.add(v)
                for p in v.parents:
                    visit(p)
                order.append(v)

        visit(self)
        self.grad = 1
        for v in reversed(order):
            v.push()


class Layer:
    def __init__(self, n_in, n_out):
        self.w = [[Value(random.uniform(-1, 1)) for _ in range(n_in + 1)] for _ in range(n_out)]

    def __call__(self, xs):
        out = [sum((w * x for w, x in zip(row, xs)), row[-1]).squash() for row in self.w]
        return out[0] if len(out) == 1 else out


random.seed(1)
layers = [Layer(2, 3), Layer(3, 1)]


def model(x):
    for layer in layers:
        x = layer(x)
    return x


data = {(0, 0): -1, (0, 1): 1, (1, 0): 1, (1, 1): -1}
for epoch in range(21):
    errors = [model(x) - y for x, y in data.items()]
    loss = sum(e * e for e in errors)
    loss.backward()
    for w in (w for layer in layers for row in layer.w for w in row):
        w.data -= 0.1 * w.grad
        w.grad = 0
    if not epoch % 10:
        print(f"epoch {epoch}: {loss.data:.4f}")
