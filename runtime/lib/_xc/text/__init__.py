"""`str`, and the methods that it shares with `bytes` and `bytearray`.

The shared methods work on bytes, through what each of the three classes defines:

| Method | Gives |
|---|---|
| `_units()` | A `Span` of its bytes, from offset 0 |
| `_count()` | Its length |
| `_piece(start, end)`, `_adopt(memory)` | Another of its kind: from between two offsets, or from new bytes |
| `_operand(x, complaint)` | The `Span` of an argument. The complaint is that of `str` about another type |
| `_sought(x)` | The same, for what `find` looks for |
| `_offset_of(index)`, `_index_of(offset)` | From a position to an offset, and back |
| `_code_at(offset)`, `_after(offset)`, `_before(offset)` | A character, and the offsets of its neighbours |
| `_is_space(code)`, `_is_line_break(code)` | What `split` and `splitlines` cut at |
"""
