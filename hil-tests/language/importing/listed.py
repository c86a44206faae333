__all__ = ["first"]
__all__ += ["second"]
__all__.append("_third")
__all__.extend(["fourth"])
first = second = _third = fourth = private = "theirs"
