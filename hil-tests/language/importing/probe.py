from importing import settings

settings.attempts = getattr(settings, "attempts", 0) + 1
if settings.attempts < 3:
    raise OSError("nothing on the bus")
ADDRESS = 0x40
