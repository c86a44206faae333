"""Command-line options in the manner of C's `getopt`."""

from typing import Any


class GetoptError(Exception):
    def __init__(self, msg: str, opt: str = "") -> None:
        super().__init__(msg, opt)
        self.msg = msg
        self.opt = opt

    def __str__(self) -> str:
        return self.msg


error = GetoptError


def getopt(args: Any, shortopts: str, longopts: Any = ()) -> Any:
    return _parse(args, shortopts, longopts, False)


def gnu_getopt(args: Any, shortopts: str, longopts: Any = ()) -> Any:
    return _parse(args, shortopts.removeprefix("+"), longopts, not shortopts.startswith("+"))


def _parse(args: Any, letters: str, longopts: Any, intermixed: bool) -> Any:
    names = [longopts] if isinstance(longopts, str) else list(longopts)
    options, operands, waiting = [], [], list(args)[::-1]
    while waiting:
        word = waiting.pop()
        if word == "--":
            break
        if word.startswith("--"):
            options.append(_long_option(word[2:], names, waiting))
        elif word.startswith("-") and word != "-":
            _add_short_options(options, word[1:], letters, waiting)
        else:
            operands.append(word)
            if not intermixed:
                break
    return options, operands + waiting[::-1]


def _add_short_options(options: Any, cluster: str, letters: str, waiting: Any) -> None:
    for index, letter in enumerate(cluster):
        if letter == ":" or letter not in letters:
            raise GetoptError(f"option -{letter} not recognized", letter)
        if not letters.startswith(":", letters.index(letter) + 1):
            options.append(("-" + letter, ""))
            continue
        attached = cluster[index + 1 :]
        if not attached and not waiting:
            raise GetoptError(f"option -{letter} requires argument", letter)
        options.append(("-" + letter, attached or waiting.pop()))
        return


def _long_option(word: str, names: Any, waiting: Any) -> Any:
    prefix, equals, attached = word.partition("=")
    declared = _completed(prefix, names)
    name = declared.removesuffix("=")
    if name == declared:
        if equals:
            raise GetoptError(f"option --{name} must not have an argument", name)
        return "--" + name, ""
    if not equals and not waiting:
        raise GetoptError(f"option --{name} requires argument", name)
    return "--" + name, attached if equals else waiting.pop()


def _completed(prefix: str, names: Any) -> str:
    for exact in prefix, prefix + "=":
        if exact in names:
            return exact
    matches = [name for name in names if name.startswith(prefix)]
    if len(matches) != 1:
        raise GetoptError(f"option --{prefix} " + ("not a unique prefix" if matches else "not recognized"), prefix)
    return matches[0]
