extern mix(i8, bool, f32, i64, f64, i16, [i8], i64, f64) -> i64
extern halve(f32) -> f32 pure
data bytes: i8 = "\x00\xc8"

fn main() -> None {
    a: i8 = -1
    b: bool = true
    whole: f32 = 5.0
    c: f32 = extern halve(whole)
    d: i64 = 30000000000000
    e: f64 = 1500.0
    f: i16 = -3
    g: [i8] = data bytes
    h: i64 = 70000000000
    i: f64 = 4.0
    result: i64 = extern mix(a, b, c, d, e, f, g, h, i)
    call show(result) -> done
done(none: None):
    return none
}
