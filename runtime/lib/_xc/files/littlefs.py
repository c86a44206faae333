"""littlefs, as runtime/littlefs/files.c offers it. A negative result is an error's number."""

from _xc.binary.octets import concatenated, new_memory, whole
from _xc.board import FILES_DRIVER, FILES_SIZE, FILES_START
from _xc.files.errors import checked
from _xc.intrinsics import Memory, extern, i32, i64, memory_get, never_inline, u32

BLOCK_SIZE = 4096
LONGEST_NAME = 255
LARGEST_FILE = 0x7FFF_FFFF

# What mounting gives where it may not format.
NOT_BLANK = 124

is_mounted = False


@extern("xc_flash_rp2040")
def rp2040_driver() -> u32: ...


@extern("xc_flash_rp2350")
def rp2350_driver() -> u32: ...


@extern("xc_flash_nrf52")
def nrf52_driver() -> u32: ...


@extern("xc_files_mount")
def mount_on(driver: u32, start: u32, size: u32) -> i32: ...


@extern("xc_files_status")
def describe(path: Memory, status: Memory) -> i32: ...


@extern("xc_files_list")
def list_names(path: Memory, names: Memory, room: i32) -> i32: ...


@extern("xc_files_make_folder")
def make_folder(path: Memory) -> i32: ...


@extern("xc_files_remove")
def remove(path: Memory, is_folder: i32) -> i32: ...


@extern("xc_files_rename")
def rename(old_path: Memory, new_path: Memory, is_folder: i32) -> i32: ...


@extern("xc_files_used_blocks")
def used_blocks() -> i32: ...


@extern("xc_file_memory")
def file_memory() -> i32: ...


@extern("xc_file_open")
def open_file(file: Memory, path: Memory, creates: i32) -> i32: ...


@extern("xc_file_close")
def close(file: Memory) -> i32: ...


@extern("xc_file_commit")
def commit(file: Memory) -> i32: ...


@extern("xc_file_size")
def size(file: Memory) -> i32: ...


@extern("xc_file_touch")
def touch(file: Memory, now: i64) -> None: ...


@extern("xc_file_read")
def read(file: Memory, position: i32, data: Memory, start: i32, length: i32) -> i32: ...


@extern("xc_file_write")
def write(file: Memory, position: i32, data: Memory, start: i32, length: i32) -> i32: ...


@extern("xc_file_truncate")
def truncate(file: Memory, size: i32) -> i32: ...


def mount() -> None:
    global is_mounted
    if is_mounted:
        return
    if FILES_DRIVER == "nrf52":
        driver = nrf52_driver()
    else:
        driver = rp2040_driver() if FILES_DRIVER == "rp2040" else rp2350_driver()
    result = mount_on(driver, FILES_START, FILES_SIZE)
    if result == -NOT_BLANK:
        raise OSError(5, "The flash for files is not blank, and holds no littlefs: `xc flash --erase-files` empties it")
    checked(result)
    is_mounted = True


@never_inline
def c_path(path: str) -> Memory:
    return concatenated(whole((path or "/")._data), whole(b"\0"._data))


@never_inline
def status(path: str) -> tuple[int, int, int]:
    """Whether it is a folder (1), a file (0) or neither (an error), its size, and when it was modified."""
    fields = new_memory(24)
    result = describe(c_path(path), fields)
    return result or memory_get(fields, i64, 0), memory_get(fields, i64, 8), memory_get(fields, i64, 16)
