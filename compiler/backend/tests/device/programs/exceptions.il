// Results of one, two and four words, each of which returns its exception in its own way on some processor.
origin check = "check" "no such file.py" 1
origin wide = "wide" "no such file.py" 10
origin inlined = "inlined" "no such file.py" 20
origin module = "<module>" "no such file.py" 1
origin library = "helper" "<xc>/helper.py" 1
object @Error {code: i64}
exception @Error
uncaught report

fn check(number: i64) -> i32 at check {
    one: i64 = 1
    is_one: bool = eq number, one
    word: i32 = truncate number
    branch is_one -> fail else done
done:
    return word
fail:
    code: i64 = -1
    try new @Error(code) -> made else full
made(error: @Error):
    raise error at check:3:9 at library:5:5
full:
    bug
}

fn wide(number: i64) -> i64 at wide {
    call check(number) -> done at wide:11:12
done(word: i32):
    return number
}

fn wider(number: i64) -> (i64, i64) {
    call wide(number) -> done
done(result: i64):
    pair: (i64, i64) = tuple(number, result)
    return pair
}

fn attempt(number: i64) -> None {
    call check(number) -> check_gave catch check_raised
check_gave(check_result: i32):
    check_wide: i64 = sign_extend check_result
    goto check_done(check_wide)
check_raised(check_error: @Error):
    check_code: i64 = load check_error.code
    goto check_done(check_code)
check_done(check_shown: i64):
    call show(check_shown) -> shown1
shown1(none1: None):
    call wide(number) -> wide_gave catch wide_raised
wide_gave(wide_result: i64):
    goto wide_done(wide_result)
wide_raised(wide_error: @Error):
    wide_code: i64 = load wide_error.code
    goto wide_done(wide_code)
wide_done(wide_shown: i64):
    call show(wide_shown) -> shown2
shown2(none2: None):
    call wider(number) -> wider_gave catch wider_raised
wider_gave(wider_result: (i64, i64)):
    wider_second: i64 = select wider_result, 1
    goto wider_done(wider_second)
wider_raised(wider_error: @Error):
    wider_code: i64 = load wider_error.code
    goto wider_done(wider_code)
wider_done(wider_shown: i64):
    call show(wider_shown) -> shown3
shown3(none3: None):
    none: None = tag
    return none
}

fn endless() -> None {
    try check_stack -> deeper else exhausted
deeper(checked: None):
    call endless() -> done catch pass_on
done(none: None):
    return none
pass_on(passing: @Error):
    reraise passing
exhausted:
    code: i64 = -7
    try new @Error(code) -> made else full
made(error: @Error):
    raise error
full:
    bug
}

fn main() -> None at module {
    zero: i64 = 0
    one: i64 = 1
    three: i64 = 3
    goto head(zero)
head(number: i64):
    more: bool = lt number, three
    next: i64 = add number, one
    branch more -> turn else recurse
turn:
    call attempt(number) -> turned
turned(none: None):
    goto head(next)
recurse:
    call endless() -> done catch caught
caught(error: @Error):
    code: i64 = load error.code
    call show(code) -> shown4
shown4(none4: None):
    call wide(one) -> unraised at module:30:1 at inlined:21:5
unraised(result: i64):
    bug
done(ended: None):
    return ended
}

fn report(error: @Error) -> None cold at library {
    address: i32 = address_of error
    in_flight: bool = false
    extern xc_traceback(address, in_flight)
    status: i32 = 1
    extern xc_exit(status)
    bug
}
