// Every kind of place, with values of mixed sizes.
type Mixed = (i8, bool, i64)
object @Record {first: i16, mixed: Mixed, next: <None | @Record>}
object @Single {count: i32}
closure @Adder {step: i32}
global $mixed: Mixed
global $count: i32
data shorts: i16 = "\x01\x00\x2c\x01\xfe\xff"
data bytes: i8 = "\x00\x01\x02\x03\x04\x05\x06\x07"

fn main() -> None {
    call fields() -> second
second(none1: None):
    call constants() -> third
third(none2: None):
    call copies() -> done
done(none3: None):
    return none3
}

fn fields() -> None {
    count: i32 = load $count
    call show_word(count) -> shown1
shown1(none1: None):
    first: i16 = 9
    try new @Record(first) -> made else full
made(record: @Record):
    vacant_mixed: Mixed = load record.mixed
    vacant_number: i64 = select vacant_mixed, 2
    call show(vacant_number) -> shown2
shown2(none2: None):
    byte: i8 = -3
    flag: bool = true
    number: i64 = 1099511627776
    mixed: Mixed = tuple(byte, flag, number)
    store $mixed, mixed
    from_global: Mixed = load $mixed
    store record.mixed, from_global
    from_field: Mixed = load record.mixed
    byte_again: i8 = select from_field, 0
    wide_byte: i64 = sign_extend byte_again
    call show(wide_byte) -> shown3
shown3(none3: None):
    flag_again: bool = select from_field, 1
    wide_flag: i64 = zero_extend flag_again
    call show(wide_flag) -> shown4
shown4(none4: None):
    number_again: i64 = select from_field, 2
    call show(number_again) -> shown5
shown5(none5: None):
    seven: i32 = 7
    try new_closure @Adder(seven) -> closed else full
closed(adder: @Adder):
    step: i32 = load adder.step
    keep_alive record
    call show_word(step) -> done
done(none: None):
    return none
full:
    bug
}

fn constants() -> None {
    single: @Single = static @Single
    before: i32 = load single.count
    call show_word(before) -> shown6
shown6(none6: None):
    five: i32 = 5
    store single.count, five
    same: @Single = static @Single
    after: i32 = load same.count
    call show_word(after) -> shown7
shown7(none7: None):
    nothing: [f64] = empty_array
    no_length: i32 = length nothing
    call show_word(no_length) -> shown8
shown8(none8: None):
    table: [i16] = data shorts
    size: i32 = length table
    call show_word(size) -> shown9
shown9(none9: None):
    one: i32 = 1
    two: i32 = 2
    second: i16 = load table[one]
    wide_second: i64 = sign_extend second
    call show(wide_second) -> shown10
shown10(none10: None):
    third: i16 = load table[two]
    wide_third: i64 = sign_extend third
    call show(wide_third) -> done
done(none: None):
    return none
}

fn copies() -> None {
    zero: i32 = 0
    one: i32 = 1
    two: i32 = 2
    three: i32 = 3
    seven: i32 = 7
    source: [i8] = data bytes
    try new_array i8, seven -> made else full
made(target: [i8]):
    copy target[zero], source[one], seven
    half: i16 = load target bytes[two]
    wide_half: i64 = sign_extend half
    call show(wide_half) -> shown11
shown11(none11: None):
    copy target[one], target[zero], three
    copy target[three], target[one], one
    copy target[zero], source[zero], one
    word: i32 = load target bytes[zero]
    call show_word(word) -> shown12
shown12(none12: None):
    try new_array (i32, @Single), three -> pairs_made else full
pairs_made(pairs: [(i32, @Single)]):
    goto head(zero)
head(index: i32):
    more: bool = lt index, three
    branch more -> fill else shift
fill:
    next: i32 = add index, one
    try new @Single(next) -> filled else full
filled(single: @Single):
    pair: (i32, @Single) = tuple(next, single)
    store pairs[index], pair
    goto head(next)
shift:
    copy pairs[one], pairs[zero], two
    middle: (i32, @Single) = load pairs[one]
    middle_number: i32 = select middle, 0
    call show_word(middle_number) -> shown13
shown13(none13: None):
    last: (i32, @Single) = load pairs[two]
    last_number: i32 = select last, 0
    call show_word(last_number) -> shown14
shown14(none14: None):
    last_single: @Single = select last, 1
    count: i32 = load last_single.count
    call show_word(count) -> done
done(none: None):
    return none
full:
    bug
}
