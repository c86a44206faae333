//! Types as the solver sees them: interned joins of members.

mod join;

use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use xc_frontend::{ClassId, Constant, DefinitionId, Symbol};

crate::id!(
    /// A join: at most one member of each `Kind`. The empty one is the type of what never has a value.
    Ty,
    "ty"
);
crate::id!(
    /// Something mutable on the heap. Two cells of one kind become one when they meet in a join.
    CellId,
    "cell"
);
crate::id!(RecordId, "record");
crate::id!(LiteralId, "literal");
crate::id!(NamesId, "names");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub enum Member {
    Bool,
    Int,
    Float,
    Memory,
    /// Any exception that the program raises. It stays opaque so that handlers do not all depend on every raise.
    Raised,
    /// One known value: `None`, a class, a plain function, or a number or string that has not met another.
    Literal(LiteralId),
    Record(RecordId),
    Cell(CellId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub enum CellKind {
    Object(ClassId),
    Closure(DefinitionId),
    Buffer,
}

/// What an immutable record stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub enum RecordKind {
    Tuple,
    Value {
        class: ClassId,
        distinct: bool,
    },
    Keywords(NamesId),
    /// A bound method: the function or closure, then the receiver.
    Method(DefinitionId),
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Record {
    pub kind: RecordKind,
    pub fields: Rc<[Ty]>,
}

/// Members of one kind join into one member; members of different kinds stay apart in a union.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub enum Kind {
    Plain(Member),
    Record { kind: RecordKind, length: u32, structure: u64 },
    Cell(CellKind),
}

/// What is worth knowing about a type without walking it.
#[derive(Clone, Copy, Default, Debug)]
pub struct Summary {
    pub has_cells: bool,
    pub has_unions: bool,
    /// How deeply tuples nest, and how deeply records of any kind do.
    pub tuple_depth: u32,
    pub depth: u32,
    pub size: u32,
    /// A hash of the type with each cell replaced by its kind.
    pub structure: u64,
}

pub struct Types {
    joins: IndexSet<Rc<[Member]>, FxBuildHasher>,
    summaries: PrimaryMap<Ty, Summary>,
    records: IndexSet<Record, FxBuildHasher>,
    record_summaries: PrimaryMap<RecordId, Summary>,
    literals: IndexSet<Constant, FxBuildHasher>,
    literal_types: PrimaryMap<LiteralId, Ty>,
    names: IndexSet<Rc<[Symbol]>, FxBuildHasher>,
    cells: PrimaryMap<CellId, (CellKind, CellId)>,
    erased: FxHashMap<Ty, Ty>,
    /// How many times cells have become one, and each type's canonical form with the count at which it was found.
    unifications: u32,
    canonical: SecondaryMap<Ty, Option<(u32, Ty)>>,
    /// Cells that have become one, the survivor first, whose fields the solver has yet to merge.
    pub merges: Vec<(CellId, CellId)>,
    pub str: Member,
    pub bytes: Member,
}

impl Ty {
    pub const NEVER: Ty = Ty(0);
    pub const BOOL: Ty = Ty(1);
    pub const INT: Ty = Ty(2);
    pub const FLOAT: Ty = Ty(3);
    pub const MEMORY: Ty = Ty(4);
    pub const RAISED: Ty = Ty(5);
    pub const NONE: Ty = Ty(6);
    pub const FALSE: Ty = Ty(7);
    pub const TRUE: Ty = Ty(8);
}

impl Types {
    pub fn new(str_class: ClassId, bytes_class: ClassId) -> Types {
        let mut types = Types {
            joins: IndexSet::default(),
            summaries: PrimaryMap::new(),
            records: IndexSet::default(),
            record_summaries: PrimaryMap::new(),
            literals: IndexSet::default(),
            literal_types: PrimaryMap::new(),
            names: IndexSet::default(),
            cells: PrimaryMap::new(),
            erased: FxHashMap::default(),
            unifications: 0,
            canonical: SecondaryMap::new(),
            merges: Vec::new(),
            str: Member::Memory,
            bytes: Member::Memory,
        };
        types.intern(&[]);
        for member in [Member::Bool, Member::Int, Member::Float, Member::Memory, Member::Raised] {
            types.single(member);
        }
        for constant in [Constant::None, Constant::Bool(false), Constant::Bool(true)] {
            types.literal(&constant);
        }
        types.str = types.record(RecordKind::Value { class: str_class, distinct: false }, &[Ty::MEMORY, Ty::INT]);
        types.bytes = types.record(RecordKind::Value { class: bytes_class, distinct: false }, &[Ty::MEMORY]);
        types
    }

    /// The members are already in the order of their kinds.
    pub fn intern(&mut self, members: &[Member]) -> Ty {
        if let Some(index) = self.joins.get_index_of(members) {
            return Ty::new(index);
        }
        self.joins.insert(members.into());
        let mut summary = combine(0u8, members.iter().map(|&member| self.member_summary(member)));
        summary.has_unions |= members.len() > 1;
        self.summaries.push(summary)
    }

    pub fn single(&mut self, member: Member) -> Ty {
        self.intern(&[member])
    }

    pub fn literal(&mut self, constant: &Constant) -> Ty {
        if let Some(index) = self.literals.get_index_of(constant) {
            return self.literal_types[LiteralId::new(index)];
        }
        let literal = LiteralId::new(self.literals.insert_full(constant.clone()).0);
        let ty = self.single(Member::Literal(literal));
        self.literal_types.push(ty);
        ty
    }

    pub fn record(&mut self, kind: RecordKind, fields: &[Ty]) -> Member {
        let (index, new) = self.records.insert_full(Record { kind, fields: fields.into() });
        if new {
            let mut summary = combine(kind, fields.iter().map(|&field| self.summaries[field]));
            summary.depth += 1;
            summary.tuple_depth += u32::from(kind == RecordKind::Tuple);
            self.record_summaries.push(summary);
        }
        Member::Record(RecordId::new(index))
    }

    pub fn keywords(&mut self, names: &[Symbol]) -> RecordKind {
        RecordKind::Keywords(NamesId::new(self.names.insert_full(names.into()).0))
    }

    pub fn names(&self, names: NamesId) -> Rc<[Symbol]> {
        self.names[names.index()].clone()
    }

    pub fn new_cell(&mut self, kind: CellKind) -> CellId {
        let cell = self.cells.next_key();
        self.cells.push((kind, cell))
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub fn cell_kind(&self, cell: CellId) -> CellKind {
        self.cells[cell].0
    }

    /// The cell that stands for all those that have become one with this.
    pub fn root(&mut self, mut cell: CellId) -> CellId {
        while self.cells[cell].1 != cell {
            let grandparent = self.cells[self.cells[cell].1].1;
            self.cells[cell].1 = grandparent;
            cell = grandparent;
        }
        cell
    }

    /// Like `root`, without shortening the way there.
    pub fn root_of(&self, cell: CellId) -> CellId {
        let parent = |&cell: &CellId| Some(self.cells[cell].1).filter(|&parent| parent != cell);
        std::iter::successors(Some(cell), parent).last().unwrap_or(cell)
    }

    pub fn members(&self, ty: Ty) -> Rc<[Member]> {
        self.joins[ty.index()].clone()
    }

    pub fn count(&self, ty: Ty) -> usize {
        self.joins[ty.index()].len()
    }

    /// The member of a type that is not a union.
    pub fn only(&self, ty: Ty) -> Option<Member> {
        match *self.joins[ty.index()] {
            [member] => Some(member),
            _ => None,
        }
    }

    pub fn summary(&self, ty: Ty) -> Summary {
        self.summaries[ty]
    }

    pub fn constant_of(&self, literal: LiteralId) -> &Constant {
        &self.literals[literal.index()]
    }

    pub fn member_constant(&self, member: Member) -> Option<&Constant> {
        match member {
            Member::Literal(literal) => Some(self.constant_of(literal)),
            _ => None,
        }
    }

    /// The one value of a literal type.
    pub fn constant(&self, ty: Ty) -> Option<&Constant> {
        self.member_constant(self.only(ty)?)
    }

    pub fn record_of(&self, record: RecordId) -> Record {
        self.records[record.index()].clone()
    }

    /// The record of a type that is just that.
    pub fn record_in(&self, ty: Ty) -> Record {
        let Some(Member::Record(record)) = self.only(ty) else { panic!("{ty} is not one record") };
        self.record_of(record)
    }

    /// The cell of a type that is just that.
    pub fn cell_of(&self, ty: Ty) -> CellId {
        let Some(Member::Cell(cell)) = self.only(ty) else { panic!("{ty} is not one cell") };
        cell
    }

    /// The elements of a member that is a tuple of a fixed length.
    pub fn tuple_fields(&self, member: Member) -> Option<Rc<[Ty]>> {
        let Member::Record(record) = member else { return None };
        let record = &self.records[record.index()];
        (record.kind == RecordKind::Tuple).then(|| record.fields.clone())
    }

    /// Whether the type has one value, so that nothing need be kept of it at run time.
    pub fn is_static(&self, ty: Ty) -> bool {
        match self.only(ty) {
            Some(Member::Literal(_)) => true,
            Some(Member::Record(record)) => self.records[record.index()].fields.iter().all(|&ty| self.is_static(ty)),
            _ => ty == Ty::NEVER,
        }
    }

    /// A literal number or string as the type that it has when it meets another; anything else as it is.
    pub fn base(&self, member: Member) -> Member {
        match self.member_constant(member) {
            Some(Constant::Bool(_)) => Member::Bool,
            Some(Constant::Int(_)) => Member::Int,
            Some(Constant::Float(_)) => Member::Float,
            Some(Constant::Str(_)) => self.str,
            Some(Constant::Bytes(_)) => self.bytes,
            _ => member,
        }
    }

    pub fn kind(&self, member: Member) -> Kind {
        match self.base(member) {
            Member::Cell(cell) => Kind::Cell(self.cell_kind(cell)),
            Member::Record(id) => {
                let Record { kind, fields } = &self.records[id.index()];
                let distinct = matches!(kind, RecordKind::Value { distinct: true, .. });
                let structure = if distinct { self.record_summaries[id].structure } else { 0 };
                Kind::Record { kind: *kind, length: fields.len() as u32, structure }
            }
            plain => Kind::Plain(plain),
        }
    }

    fn member_summary(&self, member: Member) -> Summary {
        let leaf = Summary { size: 1, ..Summary::default() };
        match member {
            Member::Record(record) => self.record_summaries[record],
            Member::Cell(cell) => {
                Summary { has_cells: true, structure: FxBuildHasher.hash_one((1u8, self.cell_kind(cell))), ..leaf }
            }
            _ => Summary { structure: FxBuildHasher.hash_one((2u8, member)), ..leaf },
        }
    }
}

fn combine(seed: impl Hash, parts: impl Iterator<Item = Summary>) -> Summary {
    let empty = Summary { structure: FxBuildHasher.hash_one(seed), size: 1, ..Summary::default() };
    parts.fold(empty, |whole, part| Summary {
        has_cells: whole.has_cells || part.has_cells,
        has_unions: whole.has_unions || part.has_unions,
        tuple_depth: whole.tuple_depth.max(part.tuple_depth),
        depth: whole.depth.max(part.depth),
        size: whole.size.saturating_add(part.size),
        structure: FxBuildHasher.hash_one((whole.structure.rotate_left(29), part.structure)),
    })
}
