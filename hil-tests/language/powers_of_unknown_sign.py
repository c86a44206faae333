"""A power's type follows its operands' signs."""

for digits, exponent in ((12, 3), (12, -2), (-5, 0), (7, 25)):
    print(digits * 10**exponent, 2**-exponent, pow(2, exponent))

for base in (4.0, -4.0):
    root = base**0.5
    print(type(root).__name__, round(abs(root), 9))

for base in (0, 3):
    try:
        print(base ** (base - 1))
    except ZeroDivisionError as error:
        print(error)
