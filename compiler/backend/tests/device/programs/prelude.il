extern xc_write(i32, [i8], i32, i32) -> None
extern xc_exit(i32) -> None
extern xc_traceback(i32, bool) -> None
extern xc_collect() -> i32
extern xc_heap_used() -> i32

// Writes a number to stdout as eight bytes.
fn show(number: i64) -> None never_inline {
    zero: i32 = 0
    stdout: i32 = 1
    size: i32 = 8
    try new_array i8, size -> made else full
made(bytes: [i8]):
    store bytes bytes[zero], number
    none: None = extern xc_write(stdout, bytes, zero, size)
    return none
full:
    bug
}

fn show_word(number: i32) -> None {
    wide: i64 = sign_extend number
    call show(wide) -> done
done(none: None):
    return none
}
