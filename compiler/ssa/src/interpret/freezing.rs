//! Between the interpreter's heap and what lives in flash.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::heap::{Contents, Handle};
use super::value::{Content, Value};
use super::{Known, Limits, Machine, Step, trap};
use crate::il::*;

/// A longer chain of objects stays on the heap, which also ends a cycle.
const DEEPEST: usize = 32;

/// What a function has made. Its data and frozen values are numbered to follow the program's.
#[derive(Default)]
pub struct Snapshot {
    pub results: Vec<Part>,
    pub data: Vec<Data>,
    pub frozen: Vec<Frozen>,
}

/// The function gives a tuple. Nothing that it does may depend on the rest of the program, or on the device.
pub fn evaluate_frozen(program: &Program, limits: &Limits, function: &Function) -> Option<Snapshot> {
    let (mut stdout, mut stderr) = (std::io::sink(), std::io::sink());
    let mut machine = Machine::new(program, limits, [&mut stdout, &mut stderr]);
    (machine.is_isolated, machine.is_sealed) = (true, true);
    let Content::Tuple(results) = machine.call_function(function, &[]).ok()?.ok()?.content else { return None };
    let data = machine.data.iter().filter_map(|(id, handle)| Some(((*handle)?, Constant::Data(id))));
    let frozen = machine.frozen.iter().map(|(&id, &handle)| (handle, Constant::Frozen(id)));
    let empty = machine.empty_arrays.values().flatten().map(|&handle| (handle, Constant::EmptyArray));
    let constants = data.chain(frozen).chain(empty).collect();
    let mut freezer = Freezer { machine: &machine, constants, snapshot: Snapshot::default() };
    let results = freezer.parts(&results, 0)?;
    Some(Snapshot { results, ..freezer.snapshot })
}

struct Freezer<'a> {
    machine: &'a Machine<'a>,
    constants: FxHashMap<Handle, Constant>,
    snapshot: Snapshot,
}

impl Freezer<'_> {
    fn parts(&mut self, values: &[Value], depth: usize) -> Option<Vec<Part>> {
        values.iter().map(|value| self.part(value, depth)).collect()
    }

    fn part(&mut self, value: &Value, depth: usize) -> Option<Part> {
        let constant = match &value.content {
            Content::Tuple(fields) => return Some(Part::Tuple(value.ty, self.parts(fields, depth)?)),
            Content::Vacant => Constant::Vacant,
            Content::Reference(handle) => self.constant(*handle, depth + 1)?,
            Content::Bits(_) => match self.machine.known_of(value)? {
                Known::Constant(_, constant) => constant,
                _ => return None,
            },
        };
        Some(Part::Constant(value.ty, constant))
    }

    fn constant(&mut self, handle: Handle, depth: usize) -> Option<Constant> {
        if let Some(&constant) = self.constants.get(&handle) {
            return Some(constant);
        }
        let (program, cell) = (self.machine.program, self.machine.heap.get(handle).ok().filter(|_| depth <= DEEPEST)?);
        let constant = match (&cell.contents, &program.types[cell.ty]) {
            (Contents::Bytes { bytes, .. }, &Type::Array(element)) => {
                self.snapshot.data.push(Data::of_scalars(element, bytes.clone()));
                Constant::Data(DataId::new(program.data.len() + self.snapshot.data.len() - 1))
            }
            (Contents::Values(values), _) => {
                let parts = self.parts(values, depth)?;
                self.snapshot.frozen.push(Frozen { ty: cell.ty, parts });
                Constant::Frozen(FrozenId::new(program.frozen.len() + self.snapshot.frozen.len() - 1))
            }
            _ => return None,
        };
        self.constants.insert(handle, constant);
        Some(constant)
    }
}

impl Machine<'_> {
    pub(super) fn frozen(&mut self, id: FrozenId) -> Handle {
        if let Some(&handle) = self.frozen.get(&id) {
            return handle;
        }
        let frozen = &self.program.frozen[id];
        let values = frozen.parts.iter().map(|part| self.thawed(part)).collect();
        let handle = self.immortal(frozen.ty, Contents::Values(values));
        self.frozen.insert(id, handle);
        handle
    }

    fn thawed(&mut self, part: &Part) -> Value {
        match part {
            &Part::Constant(ty, constant) => self.constant(constant, ty),
            Part::Tuple(ty, parts) => {
                Value { ty: *ty, content: Content::Tuple(parts.iter().map(|part| self.thawed(part)).collect()) }
            }
        }
    }

    pub(super) fn refuse_frozen(&self, holder: ValueId) -> Step {
        let handle = self.get(holder).handle()?;
        let cell = self.heap.get(handle)?;
        let may_change = match self.program.types[cell.ty] {
            Type::Object(object) => {
                self.statics[object] == Some(handle) || self.program.types.objects[object].permanent
            }
            _ => false,
        };
        if cell.owners == 0 && cell.size == 0 && !may_change {
            trap!("constant data is written");
        }
        Ok(())
    }
}
