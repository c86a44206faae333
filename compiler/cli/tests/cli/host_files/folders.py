"""`os` and `pathlib`, to compare with CPython."""

import os
import time
from pathlib import Path


def attempt(action):
    try:
        print(repr(action()))
    except OSError as error:
        print(type(error).__name__, error, error.errno, error.filename)


home = os.getcwd()
os.makedirs("a/b/c")
os.makedirs(home + "/a/b", exist_ok=True)
os.mkdir("a/d")
for name in ("top.txt", "a/one.txt", "a/b/two.txt", home + "/a/b/../d/é.txt"):
    with open(name, "w") as file:
        file.write(os.path.basename(name))

for root, folders, files in os.walk("a"):
    folders.sort()
    print(root, folders, sorted(files))
print([root for root, _, _ in os.walk("a/b", topdown=False)], list(os.walk("absent")))
print(sorted((entry.name, entry.path, entry.is_dir(), entry.is_file()) for entry in os.scandir("a")))
status = os.stat("a/one.txt")
print(status.st_size, status[6], status.st_mode >> 12, len(status), abs(status.st_mtime - time.time()) < 600)
for name in ("a", "top.txt", "top.txt/", "absent", ""):
    print(os.path.exists(name), os.path.isdir(name), os.path.isfile(name), os.path.islink(name))

os.chdir("a/b")
print(os.getcwd()[len(home) :], sorted(os.listdir()), sorted(os.listdir("..")), os.path.getsize("../../top.txt"))
print(os.path.relpath(home), os.path.abspath("../x")[len(home) :], os.path.realpath("c/../new/y")[len(home) :])
os.chdir(home)

attempt(lambda: os.mkdir("a"))
attempt(lambda: os.makedirs("a/b"))
attempt(lambda: os.makedirs("top.txt", exist_ok=True))
attempt(lambda: os.mkdir("x/y"))
attempt(lambda: os.rmdir("a"))
attempt(lambda: os.rmdir("top.txt"))
attempt(lambda: os.remove("absent"))
attempt(lambda: os.listdir("top.txt"))
attempt(lambda: os.chdir("top.txt"))
attempt(lambda: os.stat("absent"))
attempt(lambda: os.rename("absent", "other"))
attempt(lambda: os.rename("top.txt", "a"))
os.rename("a/d", "d")
os.replace("top.txt", "a/one.txt")
os.remove("a/b/two.txt")
os.removedirs("a/b/c")
print(sorted(os.listdir(".")), os.listdir("a"), os.listdir("d"), open("a/one.txt").read())
print(len(os.urandom(70_000)), os.urandom(16) != os.urandom(16), os.statvfs(".").f_namemax)

log = Path("logs") / "day" / "first.tar.gz"
log.parent.mkdir(parents=True, exist_ok=True)
print(log.write_text("é\n"), log.read_bytes(), log.read_text(), log.stat().st_size, log.exists(), log.is_dir())
(log.parent / "b.txt").touch()
print(sorted(Path("logs/day").iterdir()), sorted(Path().glob("*/*.txt")), sorted(Path("logs").rglob("?.t[wx]t")))
print(log.resolve().relative_to(Path.cwd()), open(log).read(), log.rename(log.with_name("second")))
log.unlink(missing_ok=True)
attempt(log.unlink)
attempt(log.parent.rmdir)
