"""Files and folders, and a little about the system."""

from os import path
from os._files import (
    DirEntry,
    chdir,
    fsync,
    getcwd,
    ilistdir,
    listdir,
    makedirs,
    mkdir,
    read,
    remove,
    removedirs,
    rename,
    replace,
    rmdir,
    scandir,
    sync,
    unlink,
    walk,
    write,
)
from os._status import fstat, lstat, stat, stat_result, statvfs, statvfs_result
from os._system import PathLike, environ, fsdecode, fsencode, getenv, strerror, uname, uname_result, urandom

from _xc.control.exceptions import OSError as error
from _xc.files.paths import fspath

name = "posix"
sep = "/"
altsep = None
extsep = "."
pathsep = ":"
linesep = "\n"
curdir = "."
pardir = ".."
SEEK_SET = 0
SEEK_CUR = 1
SEEK_END = 2
