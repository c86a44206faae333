//! The lattice: joining, comparing and widening types.

use smallvec::SmallVec;

use super::{CellId, Member, RecordKind, Ty, Types};

type Members = SmallVec<[Member; 8]>;

impl Types {
    /// The least type that holds both. Cells that meet here become one.
    pub fn join(&mut self, left: Ty, right: Ty) -> Ty {
        if left == right || right == Ty::NEVER {
            return left;
        }
        if left == Ty::NEVER {
            return right;
        }
        let (wide, narrow) = if self.count(left) < self.count(right) { (right, left) } else { (left, right) };
        let (members, added) = (self.members(wide), self.members(narrow));
        let (mut joined, mut rest) = (Members::with_capacity(members.len()), &members[..]);
        for &member in added.iter() {
            let (before, other, after) = self.seek(rest, member);
            joined.extend_from_slice(before);
            joined.push(other.map_or(member, |other| self.join_members(other, member)));
            rest = after;
        }
        joined.extend_from_slice(rest);
        if joined[..] == members[..] { wide } else { self.intern(&joined) }
    }

    /// Cuts members at the one of `member`'s kind. That is most often the first, in a walk over two like unions.
    fn seek<'a>(&self, members: &'a [Member], member: Member) -> (&'a [Member], Option<Member>, &'a [Member]) {
        if members.first() == Some(&member) {
            return (&[], Some(member), &members[1..]);
        }
        let kind = self.kind(member);
        match members.binary_search_by_key(&kind, |&other| self.kind(other)) {
            Ok(index) => (&members[..index], Some(members[index]), &members[index + 1..]),
            Err(index) => (&members[..index], None, &members[index..]),
        }
    }

    /// The members of the two types that are of one kind, in pairs.
    pub fn counterparts(&self, left: Ty, right: Ty) -> SmallVec<[(Member, Member); 4]> {
        if self.count(left) > self.count(right) {
            return self.counterparts(right, left).into_iter().map(|(right, left)| (left, right)).collect();
        }
        let (left, right) = (self.members(left), self.members(right));
        let mut rest = &right[..];
        let pairs = left.iter().filter_map(|&member| {
            let (_, other, after) = self.seek(rest, member);
            rest = after;
            Some((member, other?))
        });
        pairs.collect()
    }

    /// Like joining one by one, without making a type for each step of a long union.
    pub fn join_all(&mut self, types: &[Ty]) -> Ty {
        match types {
            [] => Ty::NEVER,
            [only] => *only,
            _ => {
                let (left, right) = types.split_at(types.len() / 2);
                let (left, right) = (self.join_all(left), self.join_all(right));
                self.join(left, right)
            }
        }
    }

    fn join_members(&mut self, left: Member, right: Member) -> Member {
        match (left, right) {
            _ if left == right => left,
            (Member::Cell(left), Member::Cell(right)) => Member::Cell(self.unify(left, right)),
            (Member::Record(left), Member::Record(right)) => {
                let (left, right) = (self.record_of(left), self.record_of(right));
                let pairs = left.fields.iter().zip(right.fields.iter());
                let fields: SmallVec<[Ty; 4]> = pairs.map(|(&left, &right)| self.join(left, right)).collect();
                self.record(left.kind, &fields)
            }
            _ => self.base(left),
        }
    }

    /// The older cell survives, so that a cell's number tells when its kind of value first appeared.
    pub fn unify(&mut self, left: CellId, right: CellId) -> CellId {
        let (left, right) = (self.root(left), self.root(right));
        let (older, younger) = (left.min(right), left.max(right));
        if older != younger {
            self.cells[younger].1 = older;
            self.unifications += 1;
            self.merges.push((older, younger));
        }
        older
    }

    /// The type with each cell replaced by its root.
    pub fn canonical(&mut self, ty: Ty) -> Ty {
        match self.canonical[ty] {
            _ if !self.summary(ty).has_cells => ty,
            Some((count, known)) if count == self.unifications => known,
            _ => {
                let canonical = self.map_members(ty, |types, member| match member {
                    Member::Cell(cell) => Member::Cell(types.root(cell)),
                    _ => types.map_fields(member, Types::canonical),
                });
                self.canonical[ty] = Some((self.unifications, canonical));
                canonical
            }
        }
    }

    /// `replace` must keep each cell's kind.
    pub fn map_cells(&mut self, ty: Ty, replace: &mut impl FnMut(&mut Types, CellId) -> CellId) -> Ty {
        if !self.summary(ty).has_cells {
            return ty;
        }
        self.map_members(ty, |types, member| match member {
            Member::Cell(cell) => Member::Cell(replace(types, cell)),
            Member::Record(_) => types.map_fields(member, |types, field| types.map_cells(field, replace)),
            _ => member,
        })
    }

    pub fn cells_in(&self, ty: Ty, found: &mut impl Extend<CellId>) {
        if !self.summary(ty).has_cells {
            return;
        }
        for &member in self.members(ty).iter() {
            match member {
                Member::Cell(cell) => found.extend([cell]),
                Member::Record(record) => self.record_of(record).fields.iter().for_each(|&ty| self.cells_in(ty, found)),
                _ => {}
            }
        }
    }

    /// Forgets the values of literal numbers and strings, also within tuples.
    pub fn erase(&mut self, ty: Ty) -> Ty {
        if ty <= Ty::NONE {
            return ty;
        }
        if let Some(&erased) = self.erased.get(&ty) {
            return erased;
        }
        let erased = self.map_members(ty, |types, member| match member {
            Member::Record(id) if matches!(types.record_of(id).kind, RecordKind::Tuple | RecordKind::Keywords(_)) => {
                types.map_fields(member, Types::erase)
            }
            _ => types.base(member),
        });
        self.erased.insert(ty, erased);
        erased
    }

    pub fn filter(&mut self, ty: Ty, mut keep: impl FnMut(&Types, Member) -> bool) -> Ty {
        let kept: Members = self.members(ty).iter().copied().filter(|&member| keep(self, member)).collect();
        if kept.len() == self.count(ty) { ty } else { self.intern(&kept) }
    }

    /// The members of `ty` whose kinds `other` lacks.
    pub fn without(&mut self, ty: Ty, other: Ty) -> Ty {
        if ty == other {
            return Ty::NEVER;
        }
        let members = self.members(ty);
        let (mut kept, mut rest) = (Members::new(), &members[..]);
        for &member in self.members(other).iter() {
            let (before, _, after) = self.seek(rest, member);
            if !before.is_empty() {
                kept.extend_from_slice(before);
            }
            rest = after;
        }
        kept.extend_from_slice(rest);
        if kept.len() == members.len() { ty } else { self.intern(&kept) }
    }

    /// Whether joining `inner` into `outer` would change nothing. Both are canonical.
    pub fn covers(&self, outer: Ty, inner: Ty) -> bool {
        if outer == inner || self.count(outer) < self.count(inner) {
            return outer == inner;
        }
        let pairs = self.counterparts(outer, inner);
        pairs.len() == self.count(inner)
            && pairs.into_iter().all(|pair| match pair {
                (Member::Record(outer), Member::Record(inner)) => {
                    let (outer, inner) = (self.record_of(outer), self.record_of(inner));
                    outer.fields.iter().zip(inner.fields.iter()).all(|(&outer, &inner)| self.covers(outer, inner))
                }
                (outer, inner) => outer == inner || outer == self.base(inner),
            })
    }

    fn map_members(&mut self, ty: Ty, mut change: impl FnMut(&mut Types, Member) -> Member) -> Ty {
        let members = self.members(ty);
        let changed: Members = members.iter().map(|&member| change(self, member)).collect();
        if changed[..] == members[..] { ty } else { self.intern(&changed) }
    }

    fn map_fields(&mut self, member: Member, mut change: impl FnMut(&mut Types, Ty) -> Ty) -> Member {
        let Member::Record(record) = member else { return member };
        let record = self.record_of(record);
        let fields: SmallVec<[Ty; 4]> = record.fields.iter().map(|&field| change(self, field)).collect();
        if fields[..] == record.fields[..] { member } else { self.record(record.kind, &fields) }
    }
}
