"""A memoryview of several dimensions."""


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


def store(view, index, item):
    view[index] = item


pixels = bytearray(range(24))
image = memoryview(pixels).cast("B", (4, 6))
image[1, 2], image[-1, -1] = 99, 7
print(image[1, 2], pixels[8], len(image), image.ndim, image.shape, image.strides, image.nbytes, image.tolist())
odd = image[::-2]
print(odd.tolist(), odd.strides, odd[1, 2], odd.tobytes(), odd.contiguous, image.c_contiguous, image.f_contiguous)
cube = memoryview(pixels).cast("h", shape=[2, 3, 2])
cube[1, 0, 1] = -2
print(cube.tolist(), cube.shape, cube.strides, cube.cast("B").shape, bytes(cube) == pixels, memoryview(cube)[1, 0, 1])
print(image == pixels, image == memoryview(bytes(pixels)).cast("B", (4, 6)), image[:2] == image[2:])
print(memoryview(pixels).cast("I", (6,))[(1,)], image.toreadonly()[0, 1], image[1:2].f_contiguous)

attempt(lambda: image[1])
attempt(lambda: list(image))
attempt(lambda: image[(1,)])
attempt(lambda: image[1, 2, 3])
attempt(lambda: image[1, 6])
attempt(lambda: image[:1, :1])
attempt(lambda: store(image, 0, 1))
attempt(lambda: store(image, (0, 0), 256))
attempt(lambda: store(image, slice(1), b"abcdef"))
attempt(lambda: image.cast("B", (6, 4)))
attempt(lambda: memoryview(pixels).cast("B", (5, 5)))
attempt(lambda: memoryview(pixels).cast("B", (0, 5)))
