//! Removes the functions, globals, data and externs that the program cannot reach.

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};

use super::rewrite::take_block;
use crate::OptimisationLevel;
use crate::analysis::reverse_postorder;
use crate::il::*;

pub fn run(program: &mut Program, _: OptimisationLevel) {
    let mut used = Used::default();
    used.find(program);
    let functions = keep(&mut program.functions, &used.functions);
    let globals = keep(&mut program.globals, &used.globals);
    for (id, frozen) in program.frozen.iter().rev() {
        for part in frozen.parts.iter().take(if used.frozen[id] { usize::MAX } else { 0 }) {
            part.each_constant(&mut |_, constant| used.note(&Operation::Constant(constant)));
        }
    }
    for (id, data) in &program.data {
        if used.data[id] {
            data.arrays.iter().for_each(|&array| used.data[array] = true);
        }
    }
    let data = keep(&mut program.data, &used.data);
    program.data.values_mut().flat_map(|table| &mut table.arrays).for_each(|array| renumber(array, &data));
    let frozen = keep(&mut program.frozen, &used.frozen);
    let mut renumber_constant = |constant: &mut Constant| match constant {
        Constant::Data(id) => renumber(id, &data),
        Constant::Frozen(id) => renumber(id, &frozen),
        _ => {}
    };
    program
        .frozen
        .values_mut()
        .flat_map(|it| &mut it.parts)
        .for_each(|it| it.each_constant_mut(&mut renumber_constant));
    let externs = keep(&mut program.externs, &used.externs);
    let function = |old: FunctionId| functions[old].expect("what is reached is kept");
    program.main = function(program.main);
    program.uncaught = program.uncaught.map(function);
    program.interrupt = program.interrupt.map(function);
    for object in program.types.objects.values_mut() {
        object.finalizer = object.finalizer.and_then(|finalizer| functions[finalizer]);
    }
    for block in program.functions.values_mut().flat_map(|function| function.blocks.values_mut()) {
        if let Transfer::Call { callee, .. } = &mut block.transfer {
            *callee = function(*callee);
        }
        for statement in &mut block.statements {
            match &mut statement.operation {
                Operation::Constant(constant) => renumber_constant(constant),
                Operation::Load(Place::Global(id)) | Operation::Store(Place::Global(id), _) => renumber(id, &globals),
                Operation::Extern(id, _) => renumber(id, &externs),
                _ => {}
            }
        }
    }
}

#[derive(Default)]
struct Used {
    functions: SecondaryMap<FunctionId, bool>,
    globals: SecondaryMap<GlobalId, bool>,
    data: SecondaryMap<DataId, bool>,
    frozen: SecondaryMap<FrozenId, bool>,
    externs: SecondaryMap<ExternId, bool>,
}

impl Used {
    fn find(&mut self, program: &mut Program) {
        let mut pending: Vec<FunctionId> =
            [program.main].into_iter().chain(program.uncaught).chain(program.interrupt).collect();
        while let Some(id) = pending.pop() {
            if std::mem::replace(&mut self.functions[id], true) {
                continue;
            }
            let function = &mut program.functions[id];
            empty_unreachable_blocks(function);
            for block in function.blocks.values() {
                block.statements.iter().for_each(|statement| self.note(&statement.operation));
                match block.transfer {
                    Transfer::Call { callee, .. } => pending.push(callee),
                    Transfer::Try { operation: Fallible::New(object, _) | Fallible::NewClosure(object, _), .. } => {
                        pending.extend(program.types.objects[object].finalizer);
                    }
                    _ => {}
                }
            }
        }
    }

    fn note(&mut self, operation: &Operation) {
        match *operation {
            Operation::Constant(Constant::Data(id)) => self.data[id] = true,
            Operation::Constant(Constant::Frozen(id)) => self.frozen[id] = true,
            Operation::Load(Place::Global(id)) | Operation::Store(Place::Global(id), _) => self.globals[id] = true,
            Operation::Extern(id, _) => self.externs[id] = true,
            _ => {}
        }
    }
}

/// They may name things that are about to go.
fn empty_unreachable_blocks(function: &mut Function) {
    let mut is_reached = vec![false; function.blocks.len()];
    reverse_postorder(function).into_iter().for_each(|block| is_reached[block.index()] = true);
    for block in function.blocks.keys().filter(|block| !is_reached[block.index()]) {
        take_block(function, block);
    }
}

/// Drops the unused entries, and gives the new ids of the others.
fn keep<Id: EntityRef, T>(
    table: &mut PrimaryMap<Id, T>,
    used: &SecondaryMap<Id, bool>,
) -> SecondaryMap<Id, Option<Id>> {
    let mut ids = SecondaryMap::new();
    for (id, entry) in std::mem::take(table).into_iter().filter(|(id, _)| used[*id]) {
        ids[id] = Some(table.push(entry));
    }
    ids
}

fn renumber<Id: EntityRef>(id: &mut Id, ids: &SecondaryMap<Id, Option<Id>>) {
    *id = ids[*id].expect("what is used is kept");
}
