"""The functions of `os.path` and `pathlib` that touch no file."""

import os
from fnmatch import fnmatch
from os.path import basename, commonpath, commonprefix, dirname, isabs, join, normpath, relpath, split, splitext
from pathlib import Path, PurePath

PATHS = [
    "",
    ".",
    "/",
    "//",
    "///a",
    "//a/",
    "a",
    "a/b.c/",
    "a//b/./c.tar.gz",
    "../a/../..",
    "/../a",
    ".x",
    "a/..x.",
    "é.é",
]
for text in PATHS:
    print(
        split(text), splitext(text), [dirname(text), basename(text), normpath(text), join("d", text, "e")], isabs(text)
    )
print(join(*PATHS[6:9]), join("a", ""), relpath("/a/b/c", "/a/d"), relpath("/a", "/a/"))
print(commonprefix(["/usr/lib", "/usr/local"]), commonpath(["/usr/lib", "/usr//local"]), repr(commonpath(["a", "b"])))


class Place:
    def __fspath__(self):
        return "some/where"


print(os.fspath(Place()), join(Place(), "else"), isinstance(Place(), os.PathLike), isinstance("a", os.PathLike))
print(os.sep, repr(os.linesep), os.strerror(2), os.getenv("NO_SUCH_VARIABLE", "unset"))

for path in map(Path, PATHS):
    print(repr(path), path.parts, path.parent, [path.name, path.stem, path.suffix], path.suffixes, list(path.parents))
    print(path / "x", "y" / path, path.is_relative_to("a"), path.match("*.gz"), path.match("/*"), path < Path("a/b"))
path = PurePath("/data", Path("logs"), "run.1.csv")
print(path.with_suffix(".txt"), path.with_stem("last"), path.relative_to("/data"), path == Path(str(path)), {path})
for change in (lambda: path.with_suffix("txt"), lambda: path.with_name("a/b"), lambda: path.relative_to("data")):
    try:
        change()
    except ValueError as error:
        print(error)
for pattern in ("*", "a*b*", "?b", "[a-c]*", "[!a]*", "[]]", "[", "*[b-]", ""):
    print(pattern, [name for name in ("", "ab", "cab", "abab", "]", "[", "a-") if fnmatch(name, pattern)])
