use crate::{check, parse};

const EVERYTHING: &str = r#"type t0 = <i64 | None | #"class int" | str([i8], i32) | @Node>
object @Node {value: i64, "the next": <None | @Node>, value: f64} finalizer drop
closure @"adder<int>" {step: i64}
global $total: t0
data data0: i8 = "caf\xc3\xa9 \"\\\n"
data data1: [i8] = (data0, data0)
extern sin(f64) -> f64 pure
extern "sin extern1" = sin(f32) -> f32
start "the start"
exception @Node
uncaught report

fn drop(v0: @Node) -> None never_inline {
b0:
    v1: None = tag
    return v1
}

fn report(v0: @Node) -> None cold {
b0:
    bug
}

fn "the start"() -> None {
b3:
    v0: i64 = -7
    v1: f64 = 1e-9
    v2: f64 = float_bits 9218868437227405312
    v3: [i8] = data data0
    v4: i32 = length v3
    v5: str([i8], i32) = tuple(v3, v4)
    v6: t0 = cast v5
    store $total, v6
    v7: bool = is v6, <i64 | None>
    v8: f64 = choose v7, v1, v2
    v9: f64 = extern sin(v8)
    v20: i32 = select v5, 1
    v21: i16 = load v3 bytes[v20]
    v22: i8 = load *v20
    v23: i32 = assume v20, -1, 9
    copy v3[v4], v3[v23], v4
    try new @Node(v0) -> b1(v9) else b2
b1(v10: @Node, v11: f64):
    store v10.2, v11
    v12: <None | @Node> = load v10."the next"
    case v12 {None -> b4, @Node -> b5}
b4:
    call drop(v10) -> b6 catch b7
b6(v13: None):
    return v13
b5:
    raise v10 catch b7
b7(v14: @Node):
    reraise v14
b2:
    try new_closure @"adder<int>"(v0) -> b8 else b9
b8(v15: @"adder<int>"):
    branch v7 -> b9 else b9
b9:
    bug
}
"#;

#[test]
fn printing_gives_back_the_text() {
    let program = parse(EVERYTHING).unwrap();
    check(&program).unwrap();
    assert_eq!(program.to_string(), EVERYTHING);
}

#[test]
fn positions_survive() {
    let text = "origin origin0 = \"<module>\" \"a b.py\" 1\nstart main\nexception None\ncounted\n\n\
                fn main() -> None at origin0 {\nb0:\n    bug at origin0:3:1 at origin0:9:5\n}\n";
    assert_eq!(format!("{:#}", parse(text).unwrap()), text);
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let saved = format!("\u{feff}{}", EVERYTHING.replace('\n', "\r\n").replace("    ", "\t"));
    assert_eq!(parse(&saved).unwrap().to_string(), EVERYTHING);
}

#[test]
fn mistakes_are_named_with_their_line() {
    let error = |body: &str| parse(&format!("fn main() -> None {{\n{body}\n}}")).unwrap_err().to_string();
    assert_eq!(error("return x"), "line 2: unknown value `x`");
    assert_eq!(error("goto nowhere"), "line 2: unknown block `nowhere`");
    assert_eq!(error("x: i7 = 1"), "line 2: unknown type `i7`");
    assert_eq!(error("x: i8 = 1\nx: i8 = 2"), "line 3: the value `x` is defined twice");
    assert_eq!(error("x: i8 = 1"), "line 3: the block before this line does not end with a transfer");
    assert_eq!(error("x: i64 = 99999999999999999999"), "line 2: `99999999999999999999` is not a number that fits here");
    assert_eq!(error(&format!("x: {}", "[".repeat(9999))), "line 2: a type nests more than 200 deep");
    assert_eq!(parse("").unwrap_err().message, "there is no function `main`, and no `start` line");
}

#[test]
fn damaged_text_is_refused_or_read_without_a_panic() {
    let mut refused = 0;
    for index in 0..EVERYTHING.len() {
        for damaged in [EVERYTHING[..index].to_owned(), [&EVERYTHING[..index], &EVERYTHING[index + 1..]].concat()] {
            match parse(&damaged) {
                Ok(program) => refused += usize::from(check(&program).is_err()),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > EVERYTHING.len());
}
