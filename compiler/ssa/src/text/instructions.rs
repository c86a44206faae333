//! Parses one function.

use cranelift_entity::{EntityRef, EntitySet, PrimaryMap};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::declarations::Parser;
use super::lexer::{Line, Parsed, Token};
use super::mnemonics::Mnemonic;
use crate::il::*;

/// `lines` run from the `fn` to the closing brace.
pub fn parse_function(parser: &mut Parser, lines: &mut [Line]) -> Parsed<Function> {
    let (mut blocks, values) = (Labels::new("block", 'b', lines), Labels::new("value", 'v', lines));
    let [header, body @ .., end] = lines else { unreachable!("a function has a first and a last line") };
    header.expect("fn")?;
    let name = header.name()?;
    let (entry, body) = match body {
        [label, rest @ ..] if is_label(label) && label.tokens().len() == 2 => (blocks.define(label)?, rest),
        _ => (blocks.fresh(), body),
    };
    let mut reader = Reader { parser, blocks, values, types: Vec::new(), owned: EntitySet::new() };
    let parameters = reader.parameters(header)?;
    let (result, inlining, vector, origin) = reader.signature(header, &name)?;
    let position = Position { origin, line: 1, column: 1, inlined_at: None };
    let position = reader.parser.program.positions.intern(position);
    let defined = reader.body((entry, parameters), body, end, position)?;
    reader.blocks.all_defined()?;
    reader.values.all_defined()?;

    let unused = Block { parameters: Values::new(), statements: Vec::new(), transfer: Transfer::Bug, position };
    let mut blocks = PrimaryMap::from(vec![unused; reader.blocks.count]);
    for (id, block) in defined {
        blocks[id] = block;
    }
    reader.types.resize(reader.values.count, TypeId::NONE);
    let (values, owned) = (reader.types.into(), reader.owned);
    Ok(Function { name, origin, inlining, vector, result, entry, blocks, values, owned })
}

fn is_label(line: &Line) -> bool {
    line.tokens().last() == Some(&Token::Symbol(":"))
}

/// The names of a function's blocks or values. `b7` and `v7` keep their numbers, and other names get unused ones.
struct Labels<'a, Id> {
    kind: &'static str,
    prefix: char,
    count: usize,
    /// With the line of its first use, until it is defined.
    ids: IndexMap<&'a str, (Id, Option<Line<'a>>), FxBuildHasher>,
}

const LARGEST_KEPT_NUMBER: usize = 1 << 20;

fn kept_number(name: &str, prefix: char) -> Option<usize> {
    let digits = name.strip_prefix(prefix).filter(|digits| *digits == "0" || !digits.starts_with('0'))?;
    digits.parse().ok().filter(|&number| number <= LARGEST_KEPT_NUMBER)
}

impl<'a, Id: EntityRef> Labels<'a, Id> {
    fn new(kind: &'static str, prefix: char, lines: &[Line]) -> Self {
        let numbers = lines.iter().flat_map(Line::tokens).filter_map(|token| match token {
            Token::Word(word) => kept_number(word, prefix),
            _ => None,
        });
        Labels { kind, prefix, count: numbers.max().map_or(0, |largest| largest + 1), ids: IndexMap::default() }
    }

    fn fresh(&mut self) -> Id {
        self.count += 1;
        Id::new(self.count - 1)
    }

    fn entry(&mut self, line: &mut Line<'a>) -> Parsed<(&'a str, &mut (Id, Option<Line<'a>>))> {
        let name = line.word()?;
        if !self.ids.contains_key(name) {
            let id = kept_number(name, self.prefix).map_or_else(|| self.fresh(), Id::new);
            self.ids.insert(name, (id, Some(line.clone())));
        }
        Ok((name, &mut self.ids[name]))
    }

    fn read(&mut self, line: &mut Line<'a>) -> Parsed<Id> {
        Ok(self.entry(line)?.1.0)
    }

    fn define(&mut self, line: &mut Line<'a>) -> Parsed<Id> {
        let kind = self.kind;
        let (name, (id, first_use)) = self.entry(line)?;
        first_use.take().map(|_| *id).ok_or_else(|| line.error(format!("the {kind} `{name}` is defined twice")))
    }

    fn all_defined(&self) -> Parsed<()> {
        self.ids.iter().try_for_each(|(name, (_, first_use))| match first_use {
            Some(line) => Err(line.error(format!("unknown {} `{name}`", self.kind))),
            None => Ok(()),
        })
    }
}

struct Reader<'a, 'p> {
    parser: &'p mut Parser,
    blocks: Labels<'a, BlockId>,
    values: Labels<'a, ValueId>,
    types: Vec<TypeId>,
    owned: EntitySet<ValueId>,
}

impl<'a> Reader<'a, '_> {
    fn signature(&mut self, line: &mut Line<'a>, name: &str) -> Parsed<(TypeId, Inlining, Option<u32>, OriginId)> {
        line.expect("->")?;
        let result = self.parser.ty(line)?;
        let words = [
            ("inline", Inlining::Always),
            ("never_inline", Inlining::Never),
            ("cold", Inlining::Cold),
            ("precomputed", Inlining::Precomputed),
        ];
        let inlining = words.into_iter().find(|(word, _)| line.accept(word)).map_or(Inlining::Auto, |found| found.1);
        let vector = line.accept("vector").then(|| line.number()).transpose()?;
        let origin = if line.accept("at") {
            self.parser.origins.read(line)?
        } else {
            let origin = Origin { name: name.to_owned(), file: "<il>".to_owned(), line: 1 };
            self.parser.program.positions.origins.push(origin)
        };
        line.expect("{")?;
        line.finish()?;
        Ok((result, inlining, vector, origin))
    }

    fn body(
        &mut self,
        entry: (BlockId, Values),
        lines: &mut [Line<'a>],
        end: &Line,
        default_position: PositionId,
    ) -> Parsed<Vec<(BlockId, Block)>> {
        const UNFINISHED: &str = "the block before this line does not end with a transfer";
        let mut blocks = Vec::new();
        let mut open = Some(entry);
        let mut statements = Vec::new();
        for line in lines {
            if is_label(line) {
                let block = self.blocks.define(line)?;
                let parameters = if line.sees(0, "(") { self.parameters(line)? } else { Values::new() };
                line.expect(":")?;
                if open.replace((block, parameters)).is_some() {
                    return Err(line.error(UNFINISHED));
                }
            } else if open.is_none() {
                return Err(line.expected("a block's label"));
            } else if let Some(transfer) = self.transfer(line)? {
                let position = self.position(line)?.unwrap_or(default_position);
                let statements = std::mem::take(&mut statements);
                let close = |(id, parameters)| (id, Block { parameters, statements, transfer, position });
                blocks.extend(open.take().map(close));
            } else {
                let result = if line.sees(1, ":") { self.assigned(line)? } else { self.values.fresh() };
                let operation = self.operation(line)?;
                let position = self.position(line)?.unwrap_or(default_position);
                statements.push(Statement { result, operation, position });
            }
            line.finish()?;
        }
        if open.is_some() { Err(end.error(UNFINISHED)) } else { Ok(blocks) }
    }

    /// The outermost call comes first.
    fn position(&mut self, line: &mut Line<'a>) -> Parsed<Option<PositionId>> {
        let mut inlined_at = None;
        while line.accept("at") {
            let origin = self.parser.origins.read(line)?;
            let mut coordinate = || line.expect(":").and_then(|()| line.number());
            let position = Position { origin, line: coordinate()?, column: coordinate()?, inlined_at };
            inlined_at = Some(self.parser.program.positions.intern(position));
        }
        Ok(inlined_at)
    }

    fn definition(&mut self, line: &mut Line<'a>) -> Parsed<ValueId> {
        let value = self.values.define(line)?;
        line.expect(":")?;
        self.types.resize(self.values.count, TypeId::NONE);
        self.types[value.index()] = self.parser.ty(line)?;
        Ok(value)
    }

    fn assigned(&mut self, line: &mut Line<'a>) -> Parsed<ValueId> {
        let value = self.definition(line)?;
        line.expect("=")?;
        Ok(value)
    }

    fn parameters(&mut self, line: &mut Line<'a>) -> Parsed<Values> {
        line.list(["(", ")"], |line| {
            let owned = !line.sees(1, ":") && line.accept("owned");
            let value = self.definition(line)?;
            if owned {
                self.owned.insert(value);
            }
            Ok(value)
        })
    }

    fn value(&mut self, line: &mut Line<'a>) -> Parsed<ValueId> {
        self.values.read(line)
    }

    fn next_value(&mut self, line: &mut Line<'a>) -> Parsed<ValueId> {
        line.expect(",")?;
        self.value(line)
    }

    fn arguments(&mut self, line: &mut Line<'a>) -> Parsed<Values> {
        line.list(["(", ")"], |line| self.value(line))
    }

    fn subscript(&mut self, line: &mut Line<'a>) -> Parsed<ValueId> {
        line.expect("[")?;
        let index = self.value(line)?;
        line.expect("]")?;
        Ok(index)
    }

    fn operation(&mut self, line: &mut Line<'a>) -> Parsed<Operation> {
        if let Some(constant) = self.parser.constant(line)? {
            return Ok(Operation::Constant(constant));
        }
        let word = line.word()?;
        if let Some(operator) = UnaryOp::from_word(word) {
            return Ok(Operation::Unary(operator, self.value(line)?));
        } else if let Some(operator) = BinaryOp::from_word(word) {
            return Ok(Operation::Binary(operator, self.value(line)?, self.next_value(line)?));
        } else if let Some(operator) = CompareOp::from_word(word) {
            return Ok(Operation::Compare(operator, self.value(line)?, self.next_value(line)?));
        } else if let Some(conversion) = Conversion::from_word(word) {
            return Ok(Operation::Convert(conversion, self.value(line)?));
        }
        Ok(match word {
            "choose" => Operation::Choose {
                condition: self.value(line)?,
                then: self.next_value(line)?,
                otherwise: self.next_value(line)?,
            },
            "assume" => {
                Operation::Assume { value: self.value(line)?, low: next_number(line)?, high: next_number(line)? }
            }
            "tuple" => Operation::Tuple(self.arguments(line)?),
            "select" => Operation::Select(self.value(line)?, next_number(line)?),
            "cast" => Operation::Cast(self.value(line)?),
            "is" => Operation::Is(self.value(line)?, line.expect(",").and_then(|()| self.parser.ty(line))?),
            "length" => Operation::Length(self.value(line)?),
            "nested" => Operation::Nested(self.value(line)?),
            "address_of" => Operation::AddressOf(self.value(line)?),
            "load" => Operation::Load(self.place(line)?),
            "store" => Operation::Store(self.place(line)?, self.next_value(line)?),
            "copy" | "copy_settled" => Operation::Copy {
                target: self.value(line)?,
                target_start: self.subscript(line)?,
                source: self.next_value(line)?,
                source_start: self.subscript(line)?,
                count: self.next_value(line)?,
                is_settled: word == "copy_settled",
            },
            "extern" => Operation::Extern(self.parser.externs.read(line)?, self.arguments(line)?),
            "unlikely" => Operation::Unlikely,
            "keep_alive" => Operation::KeepAlive(self.value(line)?),
            "retain" => Operation::Retain { may_be_vacant: line.accept("?"), value: self.value(line)? },
            "release" => Operation::Release { may_be_vacant: line.accept("?"), value: self.value(line)? },
            _ => return Err(line.error(format!("unknown instruction `{word}`"))),
        })
    }

    fn place(&mut self, line: &mut Line<'a>) -> Parsed<Place> {
        if line.accept("$") {
            return Ok(Place::Global(self.parser.globals.read(line)?));
        } else if line.accept("*") {
            return Ok(Place::Address(self.value(line)?));
        }
        let base = self.value(line)?;
        Ok(if line.accept(".") {
            Place::Field(base, self.field(line, base)?)
        } else if line.accept("bytes") {
            Place::Bytes(base, self.subscript(line)?)
        } else {
            Place::Element(base, self.subscript(line)?)
        })
    }

    fn field(&mut self, line: &mut Line<'a>, base: ValueId) -> Parsed<u32> {
        if let Some(Token::Number(_)) = line.peek() {
            return line.number();
        }
        let name = line.name()?;
        let types = &self.parser.program.types;
        let index = match self.types.get(base.index()).map(|&ty| &types[ty]) {
            Some(&Type::Object(object)) => types.objects[object].fields.iter().position(|field| field.name == name),
            _ => None,
        };
        index.map(|index| index as u32).ok_or_else(|| line.error(format!("this value has no field `{name}`")))
    }

    fn edge(&mut self, line: &mut Line<'a>) -> Parsed<Edge> {
        let block = self.blocks.read(line)?;
        Ok(Edge { block, arguments: if line.sees(0, "(") { self.arguments(line)? } else { Values::new() } })
    }

    fn edge_after(&mut self, line: &mut Line<'a>, marker: &str) -> Parsed<Edge> {
        line.expect(marker)?;
        self.edge(line)
    }

    fn optional_edge(&mut self, line: &mut Line<'a>, marker: &str) -> Parsed<Option<Edge>> {
        line.accept(marker).then(|| self.edge(line)).transpose()
    }

    fn transfer(&mut self, line: &mut Line<'a>) -> Parsed<Option<Transfer>> {
        let fresh = line.sees(0, "raise");
        Ok(Some(if line.sees(1, ":") {
            return Ok(None);
        } else if line.accept("bug") {
            Transfer::Bug
        } else if line.accept("goto") {
            Transfer::Goto(self.edge(line)?)
        } else if line.accept("branch") {
            let condition = self.value(line)?;
            Transfer::Branch {
                condition,
                then: self.edge_after(line, "->")?,
                otherwise: self.edge_after(line, "else")?,
            }
        } else if line.accept("case") {
            let value = self.value(line)?;
            let arms = line.list(["{", "}"], |line| Ok((self.parser.ty(line)?, self.edge_after(line, "->")?)))?;
            Transfer::Case { value, arms }
        } else if line.accept("try") {
            let operation = self.fallible(line)?;
            Transfer::Try { operation, success: self.edge_after(line, "->")?, failure: self.edge_after(line, "else")? }
        } else if line.accept("call") {
            Transfer::Call {
                callee: self.parser.functions.read(line)?,
                arguments: self.arguments(line)?,
                next: self.optional_edge(line, "->")?,
                handler: self.optional_edge(line, "catch")?,
            }
        } else if line.accept("raise") || line.accept("reraise") {
            Transfer::Raise { exception: self.value(line)?, fresh, handler: self.optional_edge(line, "catch")? }
        } else if line.accept("return") {
            Transfer::Return(self.value(line)?)
        } else {
            return Ok(None);
        }))
    }

    fn fallible(&mut self, line: &mut Line<'a>) -> Parsed<Fallible> {
        Ok(match line.word()? {
            "new" => Fallible::New(self.parser.object(line)?, self.arguments(line)?),
            "new_closure" => Fallible::NewClosure(self.parser.object(line)?, self.arguments(line)?),
            word @ ("new_array" | "new_unfilled") => Fallible::NewArray {
                element: self.parser.ty(line)?,
                length: self.next_value(line)?,
                unfilled: word == "new_unfilled",
            },
            "check_stack" => Fallible::CheckStack,
            word => match CheckedOp::from_word(word) {
                Some(operator) => Fallible::Checked(operator, self.value(line)?, self.next_value(line)?),
                None => return Err(line.error(format!("`{word}` cannot be tried"))),
            },
        })
    }
}

fn next_number<Number: std::str::FromStr>(line: &mut Line) -> Parsed<Number> {
    line.expect(",")?;
    line.number()
}
