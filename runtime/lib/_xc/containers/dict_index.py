"""The index of a dict: chains of entries that share a bucket. It knows no key, so all dicts share this code.

Row `n` of a table holds the head of bucket `n`, then the digest of entry `n` and its link. Heads and links are one more
than the entry that they name, so that a new table is empty. A link always leads to an earlier entry.
"""

from typing import Any

from _xc.control.raising import out_of_memory
from _xc.intrinsics import (
    Memory,
    assume,
    exact_add,
    exact_mul,
    exact_sub,
    i32,
    inline,
    memory_get,
    memory_new,
    memory_set,
    never_inline,
    unsigned_shr,
    wrapping_mul,
)

ROW = 12
DIGEST = 4
LINK = 8
# No digest is negative.
DELETED = -1
MAX_ENTRIES = 0x800_0000


@inline
def digest_of(key: Any) -> int:
    """31 bits that depend on all of the hash, since floats and addresses differ in only a few."""
    code = hash(key)
    mixed = wrapping_mul(code ^ unsigned_shr(code, 32), 0x9E37_79B1) & 0xFFFF_FFFF
    return (mixed ^ mixed >> 15) & 0x7FFF_FFFF


@inline
def row_of(entry: int) -> int:
    return exact_mul(assume(entry, 0, MAX_ENTRIES), ROW)


@inline
def first_entry(table: Memory, mask: int, digest: int) -> int:
    """Of the chain for this digest, or -1."""
    return exact_sub(assume(memory_get(table, i32, row_of(digest & mask)), 0, MAX_ENTRIES), 1)


@inline
def next_entry(table: Memory, entry: int) -> int:
    return exact_sub(assume(memory_get(table, i32, exact_add(row_of(entry), LINK)), 0, MAX_ENTRIES), 1)


@inline
def digest_at(table: Memory, entry: int) -> int:
    return memory_get(table, i32, exact_add(row_of(entry), DIGEST))


@never_inline
def link(table: Memory, mask: int, entry: int, digest: int) -> None:
    head, row = row_of(digest & mask), row_of(entry)
    memory_set(table, i32, exact_add(row, DIGEST), digest)
    memory_set(table, i32, exact_add(row, LINK), memory_get(table, i32, head))
    memory_set(table, i32, head, exact_add(entry, 1))


@never_inline
def unlink(table: Memory, mask: int, entry: int) -> None:
    place = row_of(digest_at(table, entry) & mask)
    while (linked := exact_sub(memory_get(table, i32, place), 1)) != entry:
        place = exact_add(row_of(linked), LINK)
    memory_set(table, i32, place, exact_add(next_entry(table, entry), 1))
    memory_set(table, i32, exact_add(row_of(entry), DIGEST), DELETED)


@inline
def live_from(table: Memory, entry: int, end: int) -> int:
    """The first entry from this one on that is not deleted. It is `end` or more if there is none."""
    while entry < end and digest_at(table, entry) == DELETED:
        entry = exact_add(entry, 1)
    return entry


def live_before(table: Memory, entry: int) -> int:
    """The last entry before this one that is not deleted, or -1."""
    entry = exact_sub(entry, 1)
    while entry >= 0 and digest_at(table, entry) == DELETED:
        entry = exact_sub(entry, 1)
    return entry


@never_inline
def bucket_count(entries: int) -> int:
    """For a table that is rebuilt around this many entries.

    Tables fill up when CPython's do, which a loop that replaces keys as it goes can tell.
    """
    if entries > MAX_ENTRIES >> 2:
        out_of_memory()
    buckets = 4
    while exact_mul(buckets, 2) < exact_mul(entries, 3):
        buckets = exact_mul(buckets, 2)
    return assume(buckets, 4, MAX_ENTRIES)


@inline
def capacity_for(buckets: int) -> int:
    return assume(exact_mul(buckets, 4) // 3, 5, MAX_ENTRIES)


@inline
def new_table(capacity: int) -> Memory:
    return memory_new(row_of(capacity))


@inline
def no_table() -> Memory:
    return b""._data
