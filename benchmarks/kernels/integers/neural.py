# A small quantised network: three dense int8 layers with ReLU, and the class with the highest score.
seed = 42


def random_int8():
    global seed
    seed = (seed * 1103515245 + 12345) & 0x7FFFFFFF
    return (seed >> 23) - 128


class Dense:
    def __init__(self, inputs, outputs, multiplier, shift, relu=True):
        self.weights = [[random_int8() for _ in range(inputs)] for _ in range(outputs)]
        self.biases = [random_int8() * 16 for _ in range(outputs)]
        self.multiplier = multiplier
        self.shift = shift
        self.relu = relu

    def __call__(self, x):
        out = []
        for row, bias in zip(self.weights, self.biases):
            acc = bias + sum(w * v for w, v in zip(row, x))
            acc = (acc * self.multiplier) >> self.shift
            low = 0 if self.relu else -128
            out.append(max(low, min(127, acc)))
        return out


class Model:
    def __init__(self):
        self.layers = [Dense(48, 24, 77, 15), Dense(24, 16, 101, 14), Dense(16, 6, 90, 14, relu=False)]

    def predict(self, x):
        for layer in self.layers:
            x = layer(x)
        best = max(x)
        return x.index(best), best


model = Model()
check = 0
for _ in range(200):
    features = [random_int8() for _ in range(48)]
    label, score = model.predict(features)
    check = (check * 31 + label * 256 + score) & 0xFFFFFF
print(check)
