//! Every operation on scalars, at every width, on the operands at which it is most likely to be wrong.

use std::fmt::Write;

use crate::{BUILDS, Speed, check_labelled};

const FLOATS: [f64; 14] =
    [0.0, -0.0, 0.5, -1.5, 2.5, 0.1, -3e9, 1e18, 1e-40, 5e-324, 1.7e308, 3e38, f64::NEG_INFINITY, f64::NAN];

/// A program that runs each operation in a loop over a table of operands.
#[derive(Default)]
struct Suite {
    tables: indexmap::IndexSet<String>,
    functions: Vec<String>,
    labels: Vec<String>,
}

fn width(ty: &str) -> usize {
    ty[1..].parse().unwrap_or(8)
}

fn least(ty: &str) -> i64 {
    i64::MIN >> (64 - width(ty))
}

/// A float is given as its bits.
fn corners(ty: &str) -> Vec<i64> {
    let (least, half) = (least(ty), 1 << (width(ty) / 2));
    match ty {
        "bool" => vec![0, 1],
        "f32" => FLOATS.map(|number| (number as f32).to_bits().into()).into(),
        "f64" => FLOATS.map(|number| number.to_bits() as i64).into(),
        _ => vec![0, 1, -1, 3, -7, half / 2 - 1, half / 2, -half / 2, half + 1, !least / 3, !least, least],
    }
}

impl Suite {
    /// `instruction` reads `a` and `b`, which take every pair of corners that `allows` lets through.
    fn add(&mut self, ty: &str, instruction: &str, result: &str, allows: impl Fn(i64, i64) -> bool) {
        let seconds = if instruction.contains(", b") { corners(ty) } else { vec![0] };
        let pairs = corners(ty).into_iter().flat_map(|first| seconds.iter().map(move |&second| (first, second)));
        let pairs: Vec<_> = pairs.filter(|&(first, second)| allows(first, second)).collect();
        self.add_pairs(ty, "", instruction, result, &pairs);
    }

    fn add_pairs(&mut self, ty: &str, before: &str, instruction: &str, result: &str, pairs: &[(i64, i64)]) {
        self.labels.extend(pairs.iter().map(|pair| format!("{before} {ty} `{instruction}` of {pair:?}")));
        let mut table = format!("{ty} = \"");
        for number in pairs.iter().flat_map(|&(first, second)| [first, second]) {
            number.to_le_bytes()[..width(ty) / 8].iter().for_each(|byte| write!(table, "\\x{byte:02x}").unwrap());
        }
        let (table, _) = self.tables.insert_full(table);
        let compute = match instruction.starts_with("try") {
            true => format!(
                "{instruction} -> fits else overflows\noverflows:\nmark: i64 = 123456789\ncall show(mark) -> shown\n\
                 fits(result: {result}):"
            ),
            false => format!("result: {result} = {instruction}"),
        };
        let show = if result == "i64" { "show".to_owned() } else { format!("show_{result}") };
        self.functions.push(format!(
            "zero: i32 = 0\none: i32 = 1\ntable: [{ty}] = data table{table}\nend: i32 = length table\ngoto head(zero)\n\
             head(first: i32):\nmore: bool = lt first, end\nbranch more -> turn else done\n\
             turn:\nsecond: i32 = add first, one\na: {ty} = load table[first]\nb: {ty} = load table[second]\n\
             {before}\n{compute}\ncall {show}(result) -> shown\n\
             shown(nothing: None):\nnext: i32 = add second, one\ngoto head(next)\n\
             done:\nnone: None = tag\nreturn none"
        ));
    }

    fn check(self) {
        let mut text = String::new();
        let mut main = String::from("none: None = tag\n");
        let mut function = |header: String, body: &str| writeln!(text, "fn {header} -> None {{\n{body}\n}}").unwrap();
        for (index, body) in self.functions.iter().enumerate() {
            function(format!("case{index}()"), body);
            writeln!(main, "call case{index}() -> after{index}\nafter{index}(none{index}: None):").unwrap();
        }
        function("main()".into(), &format!("{main}return none"));
        let finish = "call show(wide) -> done\ndone(none: None):\nreturn none";
        for ty in ["bool", "i8", "i16", "i32"] {
            function(format!("show_{ty}(x: {ty})"), &format!("wide: i64 = zero_extend x\n{finish}"));
        }
        // NaNs differ in their bits from one processor to the next.
        for (float, integer, show) in [("f32", "i32", "show_i32"), ("f64", "i64", "show")] {
            let body = format!(
                "is_nan: bool = ne x, x\nmark: {integer} = -1\nraw: {integer} = bits x\n\
                 wide: {integer} = choose is_nan, mark, raw\n{}",
                finish.replace("show", show)
            );
            function(format!("show_{float}(x: {float})"), &body);
        }
        for (index, table) in self.tables.iter().enumerate() {
            writeln!(text, "data table{index}: {table}\"").unwrap();
        }
        let others = [("cortex-m0", Speed), ("riscv32imafc", Speed), ("cortex-a9", Speed)];
        let run = check_labelled(&text, &[BUILDS, &others].concat(), &self.labels);
        assert_eq!(run.shown.len(), self.labels.len());
    }

    fn add_integers(&mut self, ty: &str) {
        let (least, any) = (least(ty), |_, _| true);
        for operator in ["add", "sub", "mul", "mul_high", "and", "or", "xor", "try add", "try sub", "try mul"] {
            self.add(ty, &format!("{operator} a, b"), ty, any);
        }
        let fits = |result: Option<i64>| result.is_some_and(|result| (least..=!least).contains(&result));
        self.add(ty, "add_exact a, b", ty, |first, second| fits(first.checked_add(second)));
        self.add(ty, "sub_exact a, b", ty, |first, second| fits(first.checked_sub(second)));
        self.add(ty, "mul_exact a, b", ty, |first, second| fits(first.checked_mul(second)));
        for operator in ["eq", "ne", "lt", "le", "lt_unsigned", "le_unsigned"] {
            self.add(ty, &format!("{operator} a, b"), "bool", any);
        }
        let counts = [0, 1, width(ty) as i64 / 2, width(ty) as i64 - 1];
        let shifts: Vec<_> = corners(ty).into_iter().flat_map(|value| counts.map(|count| (value, count))).collect();
        for operator in ["shl", "shr", "shr_unsigned", "try shl"] {
            self.add_pairs(ty, "", &format!("{operator} a, b"), ty, &shifts);
        }
        let singles: Vec<_> = corners(ty).into_iter().map(|value| (value, 0)).collect();
        for operator in ["floor_div", "floor_mod", "div_unsigned", "rem_unsigned", "try mul"] {
            self.add(ty, &format!("{operator} a, b"), ty, |first, second| {
                second != 0 && (first, second) != (least, -1)
            });
            for constant in [1, 8, 10, -3, !least / 5] {
                self.add_pairs(ty, &format!("c: {ty} = {constant}"), &format!("{operator} a, c"), ty, &singles);
            }
        }
        for operator in ["leading_zeros", "trailing_zeros", "count_ones"] {
            self.add(ty, &format!("{operator} a"), ty, any);
        }
        self.add(ty, "assume a, -7, 3", ty, |value, _| (-7..=3).contains(&value));
        for float in ["f32", "f64"] {
            self.add(ty, "signed_to_float a", float, any);
            self.add(ty, "unsigned_to_float a", float, any);
        }
        self.add(
            ty,
            if ty == "i64" { "truncate a" } else { "sign_extend a" },
            if ty == "i64" { "i16" } else { "i64" },
            any,
        );
    }
}

#[test]
fn integers() {
    let mut suite = Suite::default();
    ["i8", "i32", "i64"].into_iter().for_each(|ty| suite.add_integers(ty));
    suite.check();
}

#[test]
fn floats_and_bools() {
    let (mut suite, any) = (Suite::default(), |_, _| true);
    for (ty, other) in [("f32", "f64"), ("f64", "f32")] {
        let value = |bits| if ty == "f32" { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits as u64) };
        for operator in ["float_add", "float_sub", "float_mul", "float_div", "copy_sign"] {
            suite.add(ty, &format!("{operator} a, b"), ty, any);
        }
        let singles: Vec<_> = corners(ty).into_iter().map(|value| (value, 0)).collect();
        for operator in ["eq", "ne", "lt", "le"] {
            suite.add(ty, &format!("{operator} a, b"), "bool", any);
            for constant in ["0.0", "-0.0", "2.5", "-1.5"] {
                for operands in ["a, c", "c, a"] {
                    let instruction = format!("{operator} {operands}");
                    suite.add_pairs(ty, &format!("c: {ty} = {constant}"), &instruction, "bool", &singles);
                }
            }
        }
        for operator in ["float_negate", "float_abs", "sqrt", "floor", "ceil", "trunc", "round_even"] {
            suite.add(ty, &format!("{operator} a"), ty, any);
        }
        suite.add(ty, "float_resize a", other, any);
        suite.add(ty, "float_to_signed a", "i32", |bits, _| value(bits).abs() < 2e9);
        suite.add(ty, "float_to_signed a", "i64", |bits, _| value(bits).abs() < 9e18);
    }
    for instruction in ["and a, b", "or a, b", "xor a, b", "eq a, b", "ne a, b", "not a", "choose a, b, a"] {
        suite.add("bool", instruction, "bool", any);
    }
    suite.check();
}
