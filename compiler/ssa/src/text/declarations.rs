//! Parses a program: its types, objects, globals, data and externs. Functions are in `instructions`.

use cranelift_entity::{EntityRef, PrimaryMap};
use rustc_hash::FxHashMap;

use super::instructions::parse_function;
use super::lexer::{Line, ParseError, Parsed, Token, lines};
use crate::il::*;

/// Reads a program. It is well formed only once `check` accepts it.
pub fn parse(text: &str) -> Result<Program, ParseError> {
    let mut lines = lines(text)?;
    let mut parser = Parser::new();
    for line in &lines {
        parser.announce(&mut line.clone())?;
    }
    let mut main = parser.functions.ids.get("main").copied();
    let mut bodies = Vec::new();
    let mut rest = &mut lines[..];
    while !rest.is_empty() {
        if rest[0].sees(0, "fn") {
            let end = rest.iter().position(|line| line.tokens() == [Token::Symbol("}")]);
            let end = end.ok_or_else(|| rest[0].error("this function has no closing `}`"))?;
            let body;
            (body, rest) = rest.split_at_mut(end + 1);
            bodies.push(body);
        } else {
            parser.declaration(&mut rest[0], &mut main)?;
            rest = &mut rest[1..];
        }
    }
    for body in bodies {
        let function = parse_function(&mut parser, body)?;
        parser.program.functions.push(function);
    }
    let message = "there is no function `main`, and no `start` line".to_owned();
    parser.program.main = main.ok_or(ParseError { line: 1, message })?;
    Ok(parser.program)
}

/// The things of one kind that have been declared.
pub struct Names<Id> {
    kind: &'static str,
    ids: FxHashMap<String, Id>,
}

impl<Id: Copy> Names<Id> {
    fn new(kind: &'static str) -> Self {
        Names { kind, ids: FxHashMap::default() }
    }

    fn define(&mut self, line: &Line, name: &str, id: Id) -> Parsed<()> {
        match self.ids.insert(name.to_owned(), id) {
            None => Ok(()),
            Some(_) => Err(line.error(format!("the {} `{name}` is defined twice", self.kind))),
        }
    }

    pub fn read(&self, line: &mut Line) -> Parsed<Id> {
        let name = line.name()?;
        self.ids.get(&name).copied().ok_or_else(|| line.error(format!("unknown {} `{name}`", self.kind)))
    }
}

pub struct Parser {
    pub program: Program,
    pub functions: Names<FunctionId>,
    pub globals: Names<GlobalId>,
    data: Names<DataId>,
    frozen: Names<FrozenId>,
    pub externs: Names<ExternId>,
    pub origins: Names<OriginId>,
    objects: Names<ObjectId>,
    aliases: Names<TypeId>,
    /// How deeply each type nests. Code that walks a type recurses, so this has a limit.
    depths: FxHashMap<TypeId, usize>,
}

const DEEPEST_TYPE: usize = 200;

impl Parser {
    fn new() -> Parser {
        let program = Program {
            types: Types::default(),
            globals: PrimaryMap::new(),
            data: PrimaryMap::new(),
            frozen: PrimaryMap::new(),
            externs: PrimaryMap::new(),
            functions: PrimaryMap::new(),
            positions: Positions::default(),
            main: FunctionId::new(0),
            exception: TypeId::NONE,
            uncaught: None,
            interrupt: None,
            counted: false,
        };
        let mut aliases = Names::new("type");
        let predefined = ["bool", "i8", "i16", "i32", "i64", "f32", "f64", "None"];
        aliases.ids.extend(predefined.into_iter().map(str::to_owned).zip(program.types.iter().map(|(id, _)| id)));
        Parser {
            program,
            functions: Names::new("function"),
            globals: Names::new("global"),
            data: Names::new("data"),
            frozen: Names::new("frozen value"),
            externs: Names::new("extern"),
            origins: Names::new("origin"),
            objects: Names::new("object"),
            aliases,
            depths: FxHashMap::default(),
        }
    }

    /// Gives functions and objects their ids, so that they can be named before their definitions.
    fn announce(&mut self, line: &mut Line) -> Parsed<()> {
        if line.sees(0, "fn") && !line.sees(1, ":") {
            line.expect("fn")?;
            let name = line.name()?;
            return self.functions.define(line, &name, FunctionId::new(self.functions.ids.len()));
        }
        let kind = if line.sees(0, "closure") { ObjectKind::Closure } else { ObjectKind::Instance };
        if (line.accept("object") || line.accept("closure")) && line.accept("@") {
            let name = line.name()?;
            self.objects.define(line, &name, self.program.types.objects.next_key())?;
            self.program.types.objects.push(Object {
                name,
                kind,
                fields: Vec::new(),
                finalizer: None,
                forwards: false,
                exits: false,
                permanent: false,
                is_identified: false,
                is_frame: false,
                nests: Vec::new(),
            });
        }
        Ok(())
    }

    fn declaration(&mut self, line: &mut Line, main: &mut Option<FunctionId>) -> Parsed<()> {
        match line.word()? {
            "type" => {
                let name = line.word()?;
                line.expect("=")?;
                let ty = self.ty(line)?;
                self.aliases.define(line, name, ty)?;
            }
            "object" | "closure" => self.object_declaration(line)?,
            "global" => {
                line.expect("$")?;
                let (name, ty) = self.typed_name(line)?;
                self.globals.define(line, &name, self.program.globals.next_key())?;
                self.program.globals.push(Global { name, ty });
            }
            "data" => {
                let (name, element) = self.typed_name(line)?;
                line.expect("=")?;
                let data = match element {
                    TypeId::MEMORY => Data::of_arrays(line.list(["(", ")"], |line| self.data.read(line))?),
                    _ => Data::of_scalars(element, line.quoted()?),
                };
                let id = self.program.data.push(data);
                self.data.define(line, &name, id)?;
            }
            "frozen" => {
                let (name, ty) = self.typed_name(line)?;
                line.expect("=")?;
                let parts = line.list(["(", ")"], |line| self.part(line, 0))?;
                self.frozen.define(line, &name, self.program.frozen.next_key())?;
                self.program.frozen.push(Frozen { ty, parts });
            }
            "extern" => self.extern_declaration(line)?,
            "origin" => {
                let label = line.word()?;
                line.expect("=")?;
                let origin = Origin { name: line.name()?, file: line.name()?, line: line.number()? };
                self.origins.define(line, label, self.program.positions.origins.push(origin))?;
            }
            "start" => *main = Some(self.functions.read(line)?),
            "exception" => self.program.exception = self.ty(line)?,
            "interrupt" => self.program.interrupt = Some(self.functions.read(line)?),
            "uncaught" => self.program.uncaught = Some(self.functions.read(line)?),
            "counted" => self.program.counted = true,
            other => return Err(line.error(format!("`{other}` does not start a declaration"))),
        }
        line.finish()
    }

    fn object_declaration(&mut self, line: &mut Line) -> Parsed<()> {
        let id = self.object(line)?;
        let fields = line.list(["{", "}"], |line| self.typed_name(line).map(|(name, ty)| Field { name, ty }))?;
        let object = &mut self.program.types.objects[id];
        object.fields = fields;
        object.forwards = line.accept("forwards");
        object.exits = line.accept("exits");
        object.permanent = line.accept("permanent");
        object.is_identified = line.accept("identified");
        object.is_frame = line.accept("frame");
        let nests = if line.accept("nests") { line.list(["(", ")"], |line| self.ty(line))? } else { Vec::new() };
        let object = &mut self.program.types.objects[id];
        object.nests = nests;
        if line.accept("finalizer") {
            object.finalizer = Some(self.functions.read(line)?);
        }
        Ok(())
    }

    fn extern_declaration(&mut self, line: &mut Line) -> Parsed<()> {
        let name = line.name()?;
        let symbol = if line.accept("=") { line.name()? } else { name.clone() };
        let parameters = line.list(["(", ")"], |line| self.ty(line))?;
        line.expect("->")?;
        let result = self.ty(line)?;
        let id = self.program.externs.push(Extern { symbol, parameters, result, pure: line.accept("pure") });
        self.externs.define(line, &name, id)
    }

    pub fn constant(&self, line: &mut Line) -> Parsed<Option<Constant>> {
        let words = [
            ("true", Constant::Bool(true)),
            ("false", Constant::Bool(false)),
            ("tag", Constant::Tag),
            ("vacant", Constant::Vacant),
            ("empty_array", Constant::EmptyArray),
        ];
        Ok(Some(if let Some(&Token::Number(text)) = line.peek() {
            if text.contains(['.', 'e']) {
                Constant::Float(line.number::<f64>()?.to_bits())
            } else {
                Constant::Int(line.number()?)
            }
        } else if line.accept("float_bits") {
            Constant::Float(line.number()?)
        } else if line.accept("data") {
            Constant::Data(self.data.read(line)?)
        } else if line.accept("frozen") {
            Constant::Frozen(self.frozen.read(line)?)
        } else if line.accept("static") {
            Constant::Static(self.object(line)?)
        } else {
            return Ok(words.into_iter().find(|(word, _)| line.accept(word)).map(|found| found.1));
        }))
    }

    fn part(&mut self, line: &mut Line, depth: usize) -> Parsed<Part> {
        let ty = self.ty(line)?;
        line.expect("=")?;
        if depth < DEEPEST_TYPE && line.sees(0, "(") {
            return Ok(Part::Tuple(ty, line.list(["(", ")"], |line| self.part(line, depth + 1))?));
        }
        Ok(Part::Constant(ty, self.constant(line)?.ok_or_else(|| line.expected("a constant"))?))
    }

    fn typed_name(&mut self, line: &mut Line) -> Parsed<(String, TypeId)> {
        let name = line.name()?;
        line.expect(":")?;
        Ok((name, self.ty(line)?))
    }

    pub fn object(&self, line: &mut Line) -> Parsed<ObjectId> {
        line.expect("@")?;
        self.objects.read(line)
    }

    pub fn ty(&mut self, line: &mut Line) -> Parsed<TypeId> {
        self.nested_type(line, 0)
    }

    fn nested_type(&mut self, line: &mut Line, depth: usize) -> Parsed<TypeId> {
        let too_deep = |line: &Line| line.error(format!("a type nests more than {DEEPEST_TYPE} deep"));
        if depth > DEEPEST_TYPE {
            return Err(too_deep(line));
        }
        let mut deepest_part = 0;
        let mut part = |parser: &mut Parser, line: &mut Line| {
            let ty = parser.nested_type(line, depth + 1)?;
            deepest_part = deepest_part.max(parser.depths.get(&ty).copied().unwrap_or(0));
            Ok(ty)
        };
        let ty = if line.accept("#") {
            self.program.types.intern(Type::Tag(line.name()?))
        } else if line.sees(0, "@") {
            self.program.types.intern(Type::Object(self.object(line)?))
        } else if line.accept("[") {
            let element = part(self, line)?;
            line.expect("]")?;
            self.program.types.intern(Type::Array(element))
        } else if line.accept("<") {
            let mut members = vec![part(self, line)?];
            while line.accept("|") {
                members.push(part(self, line)?);
            }
            line.expect(">")?;
            self.program.types.union(members)
        } else if line.sees(0, "(") || line.sees(1, "(") {
            let label = if line.sees(0, "(") { String::new() } else { line.name()? };
            let fields = line.list(["(", ")"], |line| part(self, line))?;
            self.program.types.intern(Type::Tuple { label, fields })
        } else {
            return self.aliases.read(line);
        };
        if *self.depths.entry(ty).or_insert(deepest_part + 1) > DEEPEST_TYPE { Err(too_deep(line)) } else { Ok(ty) }
    }
}
