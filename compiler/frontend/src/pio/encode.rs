//! Makes the words. Operands have the numbers that MicroPython gives them, since programs also write those.

use super::{Obstacle, Program, Value};
use crate::Span;

const PIN: i64 = 6;
const EXEC: i64 = 8;
const NO_BLOCK: i64 = 0x01;
const BLOCK: i64 = 0x20;
const CONDITIONAL: i64 = 0x40;
/// A word has this many bits for its delay and its side-set together, above the lowest eight.
const SHARED_BITS: usize = 5;

/// Each function, with the names of its parameters and how many of them it needs.
const FUNCTIONS: [(&str, &[&str], usize); 17] = [
    ("wrap_target", &[], 0),
    ("wrap", &[], 0),
    ("label", &["label"], 1),
    ("word", &["instr", "label"], 1),
    ("nop", &[], 0),
    ("jmp", &["cond", "label"], 1),
    ("wait", &["polarity", "src", "index"], 3),
    ("in_", &["src", "data"], 2),
    ("out", &["dest", "data"], 2),
    ("push", &["value", "value2"], 0),
    ("pull", &["value", "value2"], 0),
    ("mov", &["dest", "src"], 2),
    ("irq", &["mod", "index"], 1),
    ("set", &["dest", "data"], 2),
    ("invert", &["x"], 1),
    ("reverse", &["x"], 1),
    ("rel", &["x"], 1),
];

/// What a name of the assembler's means.
pub(super) fn meaning(name: &str) -> Option<Value> {
    Some(Value::Int(match name {
        "gpio" | "pins" => 0,
        "x" | "not_x" => 1,
        "y" | "x_dec" => 2,
        "null" | "not_y" => 3,
        "pindirs" | "y_dec" => 4,
        "pc" | "status" | "x_not_y" => 5,
        "isr" | "pin" => PIN,
        "osr" | "not_osre" => 7,
        "exec" => EXEC,
        "noblock" => NO_BLOCK,
        "block" => BLOCK | NO_BLOCK,
        "iffull" | "ifempty" | "clear" => CONDITIONAL,
        _ => return signature(name).map(|_| Value::Builtin(name.into())),
    }))
}

pub(super) fn signature(name: &str) -> Option<(&'static [&'static str], usize)> {
    FUNCTIONS.iter().find(|function| function.0 == name).map(|&(_, parameters, needed)| (parameters, needed))
}

#[derive(Default)]
pub(super) struct Assembler {
    words: Vec<i64>,
    labels: Vec<(Value, usize)>,
    /// What can be added to a word only when all are known.
    additions: Vec<(usize, Addition, Span)>,
    wrap_target: usize,
    wrap: Option<usize>,
}

pub(super) enum Addition {
    Target(Value),
    Delay(i64),
    Side(i64),
}

impl Assembler {
    /// The arguments fit the function's `signature`.
    pub fn call(&mut self, name: &str, arguments: &[Value], span: Span) -> Result<Value, String> {
        let number = |index: usize| match arguments.get(index) {
            Some(argument) => argument.integer().ok_or_else(|| format!("'{name}' needs an integer or an operand here")),
            None => Ok(0),
        };
        let bit_count = || match number(1)? {
            count @ 1..=32 => Ok(count & 31),
            count => Err(format!("invalid bit count {count}: it is from 1 to 32")),
        };
        let destination = |exec: i64| number(0).map(|given| if given == EXEC { exec } else { given });
        let second = arguments.get(1).filter(|&second| *second != Value::None);
        let (word, target) = match name {
            "invert" => return Ok(Value::Int(number(0)? | 0x08)),
            "reverse" | "rel" => return Ok(Value::Int(number(0)? | 0x10)),
            "wrap_target" | "wrap" | "label" => return self.mark(name, arguments).map(|()| Value::None),
            "word" => (number(0)?, second),
            "nop" => (0xA042, None),
            "jmp" if second.is_none() => (0, arguments.first()),
            "jmp" => (number(0)? << 5, second),
            "wait" => {
                let source = match arguments[1].integer() {
                    Some(0) => 0,
                    Some(PIN) => 1,
                    _ => 2,
                };
                (0x2000 | number(0)? << 7 | source << 5 | number(2)?, None)
            }
            "in_" => (0x4000 | number(0)? << 5 | bit_count()?, None),
            "out" => (0x6000 | destination(7)? << 5 | bit_count()?, None),
            "push" | "pull" => {
                let options = number(0)? | number(1)?;
                let options = if options & NO_BLOCK == 0 { options | BLOCK } else { options };
                (0x8000 | i64::from(name == "pull") << 7 | options & (BLOCK | CONDITIONAL), None)
            }
            "mov" => (0xA000 | destination(4)? << 5 | number(1)?, None),
            "irq" if second.is_none() => (0xC000 | number(0)?, None),
            "irq" => (0xC000 | number(0)? & (BLOCK | CONDITIONAL) | number(1)?, None),
            _ => (0xE000 | number(0)? << 5 | number(1)?, None),
        };
        self.words.push(word);
        if let Some(label) = target.filter(|&label| *label != Value::None) {
            self.add(Addition::Target(label.clone()), span);
        }
        Ok(Value::Instruction)
    }

    fn mark(&mut self, directive: &str, arguments: &[Value]) -> Result<(), String> {
        let here = self.words.len();
        match arguments {
            [label] if self.labels.iter().any(|(other, _)| other == label) => {
                return Err(format!("duplicate label '{}'", label.text().unwrap_or_default()));
            }
            [label] => self.labels.push((label.clone(), here)),
            _ if directive == "wrap" => {
                let last = here.checked_sub(1).ok_or("wrap() must follow an instruction")?;
                self.wrap = Some(self.wrap.unwrap_or(0) | last);
            }
            _ => self.wrap_target |= here,
        }
        Ok(())
    }

    /// To the last instruction.
    pub fn add(&mut self, addition: Addition, span: Span) {
        self.additions.push((self.words.len() - 1, addition, span));
    }

    pub fn finish(mut self, side_pins: usize, options: Span) -> Result<Program, Obstacle> {
        let side_sets = self.additions.iter().filter(|(_, addition, _)| matches!(addition, Addition::Side(_))).count();
        let is_side_set_optional = side_pins > 0 && side_sets != self.words.len();
        let side_bits = side_pins + usize::from(is_side_set_optional);
        let Some(delay_bits) = SHARED_BITS.checked_sub(side_bits) else {
            let hint = "there may be 5, or 4 if some instruction has no .side()";
            return Err(Obstacle { span: options, message: format!("{side_pins} side-set pins are too many"), hint });
        };
        for (index, addition, span) in self.additions {
            let wrong = |message: String, hint| Err(Obstacle { span, message, hint });
            self.words[index] |= match addition {
                Addition::Target(label) => match self.labels.iter().find(|(other, _)| *other == label) {
                    Some(&(_, address)) => address as i64,
                    None => return wrong(format!("unknown label '{}'", label.text().unwrap_or_default()), ""),
                },
                Addition::Delay(cycles) if !(0..1 << delay_bits).contains(&cycles) => {
                    let message = format!("the delay is {cycles}, and must be from 0 to {}", (1 << delay_bits) - 1);
                    return wrong(message, "a delay shares its five bits with the side-set");
                }
                Addition::Delay(cycles) => cycles << 8,
                Addition::Side(_) if side_pins == 0 => {
                    return wrong("this program has no side-set pins".into(), "give asm_pio a sideset_init");
                }
                Addition::Side(levels) if !(0..1 << side_bits).contains(&levels) => {
                    let message = format!("the side-set is {levels}, and must be from 0 to {}", (1 << side_pins) - 1);
                    return wrong(message, "sideset_init has an item for each pin");
                }
                Addition::Side(levels) => i64::from(is_side_set_optional) << 12 | levels << (8 + delay_bits),
            };
        }
        Ok(Program {
            wrap_target: self.wrap_target,
            wrap: self.wrap.unwrap_or(self.words.len().saturating_sub(1)),
            words: self.words.into_iter().map(|word| word as u16).collect(),
            is_side_set_optional,
        })
    }
}
