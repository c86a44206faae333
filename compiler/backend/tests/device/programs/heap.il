// Long chains, cycles, a full heap and finalizers.
type Link = <None | @Node>
object @Node {next: Link, ballast: [i8]}
object @Guard {label: i64, self: <None | @Guard>} finalizer announce
global $survivor: @Guard

fn main() -> None {
    long: i32 = 20000
    no_ballast: i32 = 0
    open: bool = false
    closed: bool = true
    call build(long, no_ballast, open) -> chained
chained(fitted: i32):
    call show_word(fitted) -> shown1
shown1(none1: None):
    after_chain: i32 = extern xc_heap_used()
    call show_word(after_chain) -> shown2
shown2(none2: None):

    short: i32 = 2
    call ring(short) -> ringed
ringed(none: None):
    collected: i32 = extern xc_collect()
    call show_word(collected) -> shown3
shown3(none3: None):
    after_ring: i32 = extern xc_heap_used()
    call show_word(after_ring) -> shown4
shown4(none4: None):

    // Together these rings are many times the heap.
    heavy: i32 = 100000
    one: i32 = 1
    turns: i32 = 200
    goto head(turns)
head(left: i32):
    finished: bool = eq left, no_ballast
    fewer: i32 = sub left, one
    branch finished -> overfill else turn
turn:
    call build(short, heavy, closed) -> turned
turned(turn_fitted: i32):
    all_fitted: bool = eq turn_fitted, one
    branch all_fitted -> head(fewer) else unexpected
unexpected:
    call show_word(left) -> shown5
shown5(none5: None):
    goto overfill

overfill:
    call build(long, heavy, open) -> overfilled
overfilled(many: i32):
    call show_word(many) -> shown6
shown6(none6: None):
    huge: i32 = 2147483647
    call build(short, huge, open) -> refused
refused(large: i32):
    call show_word(large) -> shown7
shown7(none7: None):
    rings: i32 = extern xc_collect()
    at_end: i32 = extern xc_heap_used()
    call show_word(at_end) -> shown8
shown8(none8: None):
    call guards() -> done
done(result: None):
    return result
}

// Makes and drops `count` nodes. Gives 1, or -1 if the heap is full.
fn build(count: i32, size: i32, is_ring: bool) -> i32 {
    zero: i32 = 0
    one: i32 = 1
    none: None = tag
    end: Link = cast none
    try new @Node(end) -> started else full
started(last: @Node):
    first_link: Link = cast last
    goto head(first_link, count)
head(first: Link, left: i32):
    finished: bool = eq left, zero
    branch finished -> finish else weigh
weigh:
    try new_array i8, size -> prepend else full
prepend(ballast: [i8]):
    try new @Node(first, ballast) -> prepended else full
prepended(node: @Node):
    link: Link = cast node
    fewer: i32 = sub left, one
    goto head(link, fewer)
finish:
    branch is_ring -> close else done
close:
    store last.next, first
    goto done
done:
    return one
full:
    failed: i32 = -1
    return failed
}

// A ring of `count` nodes and one more, with no arrays.
fn ring(count: i32) -> None {
    zero: i32 = 0
    one: i32 = 1
    none: None = tag
    end: Link = cast none
    try new @Node(end) -> started else full
started(last: @Node):
    first_link: Link = cast last
    goto head(first_link, count)
head(first: Link, left: i32):
    finished: bool = eq left, zero
    branch finished -> close else prepend
prepend:
    try new @Node(first) -> prepended else full
prepended(node: @Node):
    link: Link = cast node
    fewer: i32 = sub left, one
    goto head(link, fewer)
close:
    store last.next, first
    return none
full:
    bug
}

// One is released, one is collected, and one lives to the end.
fn guards() -> None {
    thirty: i64 = 30
    twenty: i64 = 20
    ten: i64 = 10
    try new @Guard(thirty) -> keep else full
keep(survivor: @Guard):
    store $survivor, survivor
    try new @Guard(twenty) -> tie else full
tie(knot: @Guard):
    link: <None | @Guard> = cast knot
    store knot.self, link
    try new @Guard(ten) -> drop else full
drop(dropped: @Guard):
    keep_alive dropped
    collected: i32 = extern xc_collect()
    none: None = tag
    return none
full:
    bug
}

fn announce(guard: @Guard) -> None {
    label: i64 = load guard.label
    call show(label) -> done
done(none: None):
    return none
}
