//! The lattice: joining, comparing and widening types.

use smallvec::SmallVec;

use super::{CellId, Member, Shape, Ty, Types};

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
        let (left, right) = (self.members(left), self.members(right));
        let (mut joined, mut rest) = (Members::new(), &right[..]);
        for &member in left.iter() {
            let kind = self.kind(member);
            let before = rest.iter().take_while(|&&other| self.kind(other) < kind).count();
            joined.extend_from_slice(&rest[..before]);
            rest = &rest[before..];
            match rest.split_first() {
                Some((&other, after)) if self.kind(other) == kind => {
                    joined.push(self.join_members(member, other));
                    rest = after;
                }
                _ => joined.push(member),
            }
        }
        joined.extend_from_slice(rest);
        self.intern(&joined)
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
                self.record(left.shape, &fields)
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
            self.merges.push((older, younger));
        }
        older
    }

    /// The type with each cell replaced by its root.
    pub fn canonical(&mut self, ty: Ty) -> Ty {
        self.map_cells(ty, &mut |types, cell| types.root(cell))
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
            Member::Record(id) if matches!(types.record_of(id).shape, Shape::Tuple | Shape::Keywords(_)) => {
                types.map_fields(member, Types::erase)
            }
            _ => types.base(member),
        });
        self.erased.insert(ty, erased);
        erased
    }

    pub fn filter(&mut self, ty: Ty, mut keep: impl FnMut(&Types, Member) -> bool) -> Ty {
        let kept: Members = self.members(ty).iter().copied().filter(|&member| keep(self, member)).collect();
        self.intern(&kept)
    }

    /// The members of `ty` whose kinds `other` lacks.
    pub fn without(&mut self, ty: Ty, other: Ty) -> Ty {
        self.filter(ty, |types, member| types.counterpart(other, member).is_none())
    }

    /// Whether joining `inner` into `outer` would change nothing. Both are canonical.
    pub fn covers(&self, outer: Ty, inner: Ty) -> bool {
        outer == inner
            || self.members(inner).iter().all(|&member| match (self.counterpart(outer, member), member) {
                (Some(Member::Record(outer)), Member::Record(inner)) => {
                    let (outer, inner) = (self.record_of(outer), self.record_of(inner));
                    outer.fields.iter().zip(inner.fields.iter()).all(|(&outer, &inner)| self.covers(outer, inner))
                }
                (Some(outer), _) => outer == member || outer == self.base(member),
                (None, _) => false,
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
        if fields[..] == record.fields[..] { member } else { self.record(record.shape, &fields) }
    }
}
