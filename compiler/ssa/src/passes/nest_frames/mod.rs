//! Puts the frame of an awaited coroutine inside that of the one which awaits it, so that it is not allocated.
//!
//! The outer frame counts the inner one's owners itself. While there are any, another frame goes on the heap as before.

mod confinement;
#[cfg(test)]
mod tests;

use cranelift_entity::EntitySet;
use indexmap::IndexMap;
use smallvec::smallvec;

use super::rewrite::{add_block, append};
use crate::OptimisationLevel;
use crate::il::*;
use confinement::{Nesting, nestings};

/// Counts are explicit.
pub fn run(program: &mut Program, _: OptimisationLevel) {
    let nestings = nestings(program);
    let mut rooms = IndexMap::new();
    for nesting in &nestings {
        let outer = object_of(&program.types, nesting.outer);
        let outer = &mut program.types.objects[outer];
        if outer.nests.is_empty() {
            outer.fields.push(Field { name: "$inner_owners".to_owned(), ty: TypeId::I32 });
        }
        outer.nests.push(nesting.inner);
        let owners = outer.fields.len() as u32 - 1;
        let leave = program.functions.push(new_leave(program, nesting));
        rooms.insert((nesting.outer, nesting.inner), Room { inner: nesting.inner, owners, leave });
    }
    for nesting in &nestings {
        let room = rooms[&(nesting.outer, nesting.inner)];
        for (id, family) in &nesting.families {
            let function = &mut program.functions[*id];
            let outer = function.parameters()[0];
            room.count(function, outer, family);
            room.allocate(&program.types, function, outer);
        }
        let function = &mut program.functions[room.leave];
        let (inner, contents) = room.write_leave(&program.types, function);
        for deeper in nestings.iter().filter(|deeper| deeper.outer == nesting.inner) {
            let mut family = EntitySet::new();
            family.extend(contents.iter().filter(|(field, _)| deeper.holders.contains(field)).map(|&(_, value)| value));
            rooms[&(deeper.outer, deeper.inner)].count(function, inner, &family);
        }
    }
}

fn object_of(types: &Types, ty: TypeId) -> ObjectId {
    let Type::Object(object) = types[ty] else { unreachable!("a frame is an object") };
    object
}

fn new_leave(program: &Program, nesting: &Nesting) -> Function {
    let model = &program.functions[nesting.families[0].0];
    let [outer, inner] =
        [nesting.outer, nesting.inner].map(|ty| &program.types.objects[object_of(&program.types, ty)].name);
    let mut function = Function {
        name: format!("leave {inner} in {outer}"),
        origin: model.origin,
        inlining: Inlining::Auto,
        vector: None,
        result: TypeId::NONE,
        entry: BlockId::from_u32(0),
        blocks: Default::default(),
        values: Default::default(),
        owned: EntitySet::new(),
    };
    let entry = add_block(&mut function, Transfer::Bug, model.blocks[model.entry].position);
    function.blocks[entry].parameters.push(function.values.push(nesting.outer));
    function
}

/// The place for one type of frame in another.
#[derive(Clone, Copy)]
struct Room {
    inner: TypeId,
    /// The outer frame's field that counts them.
    owners: u32,
    /// Takes the outer frame, and one owner from the inner.
    leave: FunctionId,
}

impl Room {
    /// Each allocation of the inner type first tries the room.
    fn allocate(self, types: &Types, function: &mut Function, outer: ValueId) {
        let object = object_of(types, self.inner);
        // From the last, since a later block may be split.
        for id in function.blocks.keys().rev() {
            let Block { transfer, position, .. } = function.blocks[id].clone();
            let Transfer::Try { operation: Fallible::New(made, ref given), ref success, .. } = transfer else {
                continue;
            };
            if made != object {
                continue;
            }
            let (on_heap, inside) =
                (add_block(function, transfer.clone(), position), add_block(function, Transfer::Bug, position));
            append(function, on_heap, TypeId::NONE, Operation::Unlikely);
            let [none, one] = [(id, 0), (inside, 1)].map(|(block, count)| integer(function, block, count));
            let owners = append(function, id, TypeId::I32, Operation::Load(Place::Field(outer, self.owners)));
            let condition = append(function, id, TypeId::BOOL, Operation::Compare(CompareOp::Eq, owners, none));
            function.blocks[id].transfer =
                Transfer::Branch { condition, then: Edge::to(inside), otherwise: Edge::to(on_heap) };

            append(function, inside, TypeId::NONE, Operation::Store(Place::Field(outer, self.owners), one));
            let frame = append(function, inside, self.inner, Operation::Nested(outer));
            append(function, inside, TypeId::NONE, Operation::Retain { value: frame, may_be_vacant: false });
            for (index, field) in (0..).zip(&types.objects[object].fields) {
                let vacant = || append(function, inside, field.ty, Operation::Constant(Constant::Vacant));
                let value = given.get(index as usize).copied().unwrap_or_else(vacant);
                append(function, inside, TypeId::NONE, Operation::Store(Place::Field(frame, index), value));
            }
            let arguments = [frame].into_iter().chain(success.arguments.iter().copied()).collect();
            // What a transfer makes must have a block to itself.
            let joined = split(function, success.block, 0);
            join_parameters(function, success.block, joined);
            function.blocks[inside].transfer = Transfer::Goto(Edge { block: joined, arguments });
        }
    }

    /// Counts in the outer frame too, wherever one of `family` is counted and is the frame in the room.
    fn count(self, function: &mut Function, outer: ValueId, family: &EntitySet<ValueId>) {
        let mut pending: Vec<_> = function.blocks.keys().collect();
        while let Some(id) = pending.pop() {
            let counted = |statement: &Statement| match statement.operation {
                Operation::Retain { value, .. } | Operation::Release { value, .. } if family.contains(value) => {
                    Some(value)
                }
                _ => None,
            };
            let statements = function.blocks[id].statements.iter().enumerate();
            let Some((index, value)) = statements.filter_map(|(index, it)| Some((index, counted(it)?))).next() else {
                continue;
            };
            let rest = split(function, id, index + 1);
            pending.push(rest);
            let change = function.blocks[id].statements.pop().expect("it was found there");
            let (is_retain, position) = (matches!(change.operation, Operation::Retain { .. }), change.position);
            function.blocks[id].position = position;
            let frame = append(function, id, self.inner, Operation::Nested(outer));
            let condition = append(function, id, TypeId::BOOL, Operation::Compare(CompareOp::Eq, value, frame));
            function.blocks[id].statements.push(change);
            let inside = add_block(function, Transfer::Goto(Edge::to(rest)), position);
            function.blocks[id].transfer =
                Transfer::Branch { condition, then: Edge::to(inside), otherwise: Edge::to(rest) };
            if is_retain {
                self.change_owners(function, inside, outer, 1);
            } else {
                let left = add_block(function, Transfer::Goto(Edge::to(rest)), position);
                function.blocks[left].parameters.push(function.values.push(TypeId::NONE));
                let (callee, next) = (self.leave, Some(Edge::to(left)));
                function.blocks[inside].transfer =
                    Transfer::Call { callee, arguments: smallvec![outer], next, handler: None };
            }
        }
    }

    /// Gives the inner frame, and what each of its fields held.
    fn write_leave(self, types: &Types, function: &mut Function) -> (ValueId, Vec<(u32, ValueId)>) {
        let (entry, outer) = (function.entry, function.parameters()[0]);
        let (position, nothing) = (
            function.blocks[entry].position,
            append(function, entry, TypeId::NONE, Operation::Constant(Constant::Tag)),
        );
        let [clear, done] = [(); 2].map(|()| add_block(function, Transfer::Return(nothing), position));
        let (owners, none) = (self.change_owners(function, entry, outer, -1), integer(function, entry, 0));
        let condition = append(function, entry, TypeId::BOOL, Operation::Compare(CompareOp::Eq, owners, none));
        function.blocks[entry].transfer =
            Transfer::Branch { condition, then: Edge::to(clear), otherwise: Edge::to(done) };

        let frame = append(function, clear, self.inner, Operation::Nested(outer));
        let fields = (0..).zip(&types.objects[object_of(types, self.inner)].fields);
        let emptied = fields.filter(|(_, field)| types.is_counted(field.ty)).map(|(index, field)| {
            let vacant = append(function, clear, field.ty, Operation::Constant(Constant::Vacant));
            let value = append(function, clear, field.ty, Operation::Load(Place::Field(frame, index)));
            append(function, clear, TypeId::NONE, Operation::Store(Place::Field(frame, index), vacant));
            append(function, clear, TypeId::NONE, Operation::Release { value, may_be_vacant: true });
            (index, value)
        });
        (frame, emptied.collect())
    }

    fn change_owners(self, function: &mut Function, block: BlockId, outer: ValueId, step: i64) -> ValueId {
        let (place, step) = (Place::Field(outer, self.owners), integer(function, block, step));
        let before = append(function, block, TypeId::I32, Operation::Load(place));
        let after = append(function, block, TypeId::I32, Operation::Binary(BinaryOp::Add, before, step));
        append(function, block, TypeId::NONE, Operation::Store(place, after));
        after
    }
}

fn integer(function: &mut Function, block: BlockId, number: i64) -> ValueId {
    append(function, block, TypeId::I32, Operation::Constant(Constant::Int(number)))
}

/// Gives a new block that has the statements from `index` on, and the transfer.
fn split(function: &mut Function, id: BlockId, index: usize) -> BlockId {
    let block = &mut function.blocks[id];
    let (statements, transfer) =
        (block.statements.split_off(index), std::mem::replace(&mut block.transfer, Transfer::Bug));
    let position = block.position;
    function.blocks.push(Block { parameters: Values::new(), statements, transfer, position })
}

/// Moves a block's parameters to the one that was split from it, and has it pass them on.
fn join_parameters(function: &mut Function, first: BlockId, second: BlockId) {
    let parameters = std::mem::take(&mut function.blocks[first].parameters);
    let mut copies = Values::new();
    for &parameter in &parameters {
        copies.push(function.values.push(function.values[parameter]));
        function.owned.extend(copies.last().copied().filter(|_| function.owned.contains(parameter)));
    }
    function.blocks[second].parameters = parameters;
    function.blocks[first].parameters = copies.clone();
    function.blocks[first].transfer = Transfer::Goto(Edge { block: second, arguments: copies });
}
