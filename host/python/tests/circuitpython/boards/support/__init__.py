def complaint(kind, action):
    try:
        action()
    except kind as error:
        return str(error)
    raise AssertionError("nothing was raised")
