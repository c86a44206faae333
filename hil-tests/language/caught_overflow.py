"""A handler for OverflowError sees only what CPython raises."""

readings = [int(text) for text in "3000000000000 5000000000".split()]
try:
    product = readings[0] * readings[1]
    print(product)
    print(product.to_bytes(8))
except OverflowError as error:
    print(error)
