"""`async` is outside the subset."""


async def blink():  # error: async
    pass


blink()
