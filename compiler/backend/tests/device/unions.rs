//! Every member of unions of every form, stored, cast to each union that overlaps, tested and taken out again.

use std::fmt::Write;

use crate::{BUILDS, check_labelled};

struct Member {
    ty: &'static str,
    /// Defines `made`.
    make: &'static str,
    /// Defines `number` from `held`.
    read: &'static str,
}

const TAG: (&str, &str) = ("tag", "number: i64 = 0");
const MEMBERS: [Member; 11] = [
    Member { ty: "None", make: TAG.0, read: TAG.1 },
    Member { ty: "#A", make: TAG.0, read: TAG.1 },
    Member { ty: "#B", make: TAG.0, read: TAG.1 },
    Member { ty: "#C", make: TAG.0, read: TAG.1 },
    Member { ty: "@Box", make: "load $box", read: "number: i64 = load held.number" },
    Member { ty: "[i8]", make: "data text", read: "size: i32 = length held\nnumber: i64 = sign_extend size" },
    Member { ty: "bool", make: "true", read: "number: i64 = zero_extend held" },
    Member { ty: "i64", make: "-81985529216486896", read: "number: i64 = add held, held" },
    Member { ty: "f32", make: "-2.5", read: "raw: i32 = bits held\nnumber: i64 = sign_extend raw" },
    Member { ty: "f64", make: "0.1", read: "number: i64 = bits held" },
    Member {
        ty: "(i8, @Box, f32)",
        make: "load $triple",
        read: "byte: i8 = select held, 0\nbox: @Box = select held, 1\nfloat: f32 = select held, 2\n\
               first: i64 = sign_extend byte\nsecond: i64 = load box.number\nthird: i64 = float_to_signed float\n\
               sum: i64 = add first, second\nnumber: i64 = add sum, third",
    },
];

/// By index in `MEMBERS`.
const UNIONS: [&[usize]; 9] = [
    &[0, 4],
    &[1, 2, 4],
    &[0, 1, 2, 3, 4, 5],
    &[4, 5],
    &[0, 1],
    &[7, 9],
    &[2, 6, 8],
    &[1, 4, 8, 10],
    &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
];

const DECLARATIONS: &str = "object @Box {number: i64}\nglobal $box: @Box\nglobal $triple: (i8, @Box, f32)\n\
                            data text: i8 = \"abc\"\n";
const SET_UP: &str = "number: i64 = 4000\nbyte: i8 = -5\nfloat: f32 = 70.0\none: i32 = 1\nzero: i32 = 0\n\
                      try new @Box(number) -> made else full\nfull:\nbug\nmade(box: @Box):\nstore $box, box\n\
                      triple: (i8, @Box, f32) = tuple(byte, box, float)\nstore $triple, triple\n";

#[test]
fn unions() {
    let (mut text, mut main, mut labels) = (DECLARATIONS.to_owned(), SET_UP.to_owned(), Vec::new());
    for (index, member) in MEMBERS.iter().enumerate() {
        writeln!(main, "member{index}: {} = {}", member.ty, member.make).unwrap();
        let offset = format!("offset: i64 = {}\nresult: i64 = add number, offset", index * 100);
        writeln!(text, "fn read{index}(held: {}) -> i64 {{\n{}\n{offset}\nreturn result\n}}", member.ty, member.read)
            .unwrap();
    }
    for (index, members) in UNIONS.iter().enumerate() {
        let names: Vec<_> = members.iter().map(|&member| MEMBERS[member].ty).collect();
        text.insert_str(0, &format!("type U{index} = <{}>\n", names.join(" | ")));
        text += &(opener(index) + &spreader(index));
        for member in *members {
            let name = format!("{index}_{member}");
            writeln!(main, "value{name}: U{index} = cast member{member}").unwrap();
            writeln!(main, "call spread{index}(value{name}) -> after{name}\nafter{name}(none{name}: None):").unwrap();
            let targets = (0..UNIONS.len()).filter(|&other| UNIONS[other].contains(member));
            labels.extend(targets.map(|other| format!("{} from U{index} to U{other}", MEMBERS[*member].ty)));
        }
    }
    writeln!(text, "fn main() -> None {{\n{main}none: None = tag\nreturn none\n}}").unwrap();
    let run = check_labelled(&text, BUILDS, &labels);
    assert_eq!((run.shown.len(), run.leaks), (labels.len(), false));
}

/// Passes a union through memory, and shows what it holds.
fn opener(union: usize) -> String {
    let arms: Vec<_> = UNIONS[union].iter().map(|&member| format!("{} -> is{member}", MEMBERS[member].ty)).collect();
    let mut text = format!(
        "fn open{union}(given: U{union}) -> None never_inline {{\none: i32 = 1\ntwo: i32 = 2\n\
         try new_array U{union}, two -> made else full\nfull:\nbug\nmade(array: [U{union}]):\n\
         store array[one], given\nvalue: U{union} = load array[one]\ncase value {{{}}}\n",
        arms.join(", ")
    );
    for member in UNIONS[union] {
        let ty = MEMBERS[*member].ty;
        writeln!(text, "is{member}:\nheld{member}: {ty} = cast value\ncall read{member}(held{member}) -> read")
            .unwrap();
    }
    text + "read(number: i64):\ncall show(number) -> done\ndone(none: None):\nreturn none\n}\n"
}

/// Opens a value as each union that includes its member.
fn spreader(union: usize) -> String {
    let mut text = format!("fn spread{union}(value: U{union}) -> None never_inline {{\nnone: None = tag\n");
    for other in (0..UNIONS.len()).filter(|&other| UNIONS[other].iter().any(|member| UNIONS[union].contains(member))) {
        writeln!(
            text,
            "fits{other}: bool = is value, U{other}\nbranch fits{other} -> as{other} else after{other}(none)\n\
             as{other}:\ncast{other}: U{other} = cast value\ncall open{other}(cast{other}) -> after{other}\n\
             after{other}(none{other}: None):"
        )
        .unwrap();
    }
    text + "return none\n}\n"
}
