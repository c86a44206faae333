"""A program that expects a `NameError` gets it at run time, from any depth."""

# ruff: noqa: F821


def inner():
    try:
        return missing
    finally:
        print("cleaned up")


try:
    inner()
except NameError as error:
    print(error)
