//! Which places can hold a reference that will ever be freed. The others hold only constants and permanent objects.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Location, reverse_postorder};
use crate::il::*;
use crate::passes::rewrite::roots;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    /// What every allocation flows from.
    Heap,
    Value(FunctionId, ValueId),
    Result(FunctionId),
    Location(Location),
}

pub struct Mortality(FxHashSet<Node>);

impl Mortality {
    /// A function with no code yet may give anything.
    pub fn new(program: &Program) -> Mortality {
        let mut flows = Flows { program, onward: FxHashMap::default() };
        for (id, function) in &program.functions {
            match function.blocks.is_empty() {
                true => flows.add(Node::Heap, Node::Result(id), function.result),
                false => reverse_postorder(function).into_iter().for_each(|block| flows.block(id, block)),
            }
        }
        for root in roots(program).into_iter().filter(|&root| !program.functions[root].blocks.is_empty()) {
            program.functions[root].parameters().iter().for_each(|&given| flows.define(root, given, Node::Heap));
        }
        let (mut reached, mut pending) = (FxHashSet::default(), vec![Node::Heap]);
        while let Some(node) = pending.pop() {
            if reached.insert(node) {
                pending.extend(flows.onward.remove(&node).unwrap_or_default());
            }
        }
        Mortality(reached)
    }

    pub fn of_location(&self, location: Location) -> bool {
        self.0.contains(&Node::Location(location))
    }
}

struct Flows<'a> {
    program: &'a Program,
    onward: FxHashMap<Node, Vec<Node>>,
}

impl Flows<'_> {
    fn add(&mut self, from: Node, to: Node, ty: TypeId) {
        if can_be_freed(&self.program.types, ty) {
            self.onward.entry(from).or_default().push(to);
        }
    }

    fn define(&mut self, id: FunctionId, value: ValueId, from: Node) {
        self.add(from, Node::Value(id, value), self.program.functions[id].values[value]);
    }

    fn pass(&mut self, id: FunctionId, value: ValueId, to: Node) {
        self.add(Node::Value(id, value), to, self.program.functions[id].values[value]);
    }

    fn block(&mut self, id: FunctionId, block: BlockId) {
        let function = &self.program.functions[id];
        let location = |place| Location::of(function, place).map(Node::Location);
        for Statement { result, operation, .. } in &function.blocks[block].statements {
            match *operation {
                Operation::Load(place) => location(place).into_iter().for_each(|from| self.define(id, *result, from)),
                Operation::Store(place, value) => location(place).into_iter().for_each(|to| self.pass(id, value, to)),
                _ => operation.operands().into_iter().for_each(|&it| self.define(id, *result, Node::Value(id, it))),
            }
        }
        let transfer = &function.blocks[block].transfer;
        for (index, edge) in transfer.edges().into_iter().enumerate() {
            let target = &function.blocks[edge.block];
            edge.bindings(target).for_each(|(parameter, argument)| self.pass(id, argument, Node::Value(id, parameter)));
            let Some(made) = edge.made_parameter(target) else { continue };
            match transfer {
                Transfer::Call { callee, next: Some(_), .. } if index == 0 => {
                    self.define(id, made, Node::Result(*callee))
                }
                _ => self.define(id, made, Node::Heap),
            }
            if let Transfer::Try { operation: Fallible::New(_, values) | Fallible::NewClosure(_, values), .. } =
                transfer
            {
                let fields = (0..).map(|field| Node::Location(Location::Field(function.values[made], field)));
                values.iter().zip(fields).for_each(|(&value, field)| self.pass(id, value, field));
            }
        }
        match transfer {
            Transfer::Call { callee, arguments, .. } if !self.program.functions[*callee].blocks.is_empty() => {
                let pairs = arguments.iter().zip(self.program.functions[*callee].parameters());
                pairs.for_each(|(&argument, &parameter)| self.pass(id, argument, Node::Value(*callee, parameter)));
            }
            Transfer::Return(value) => self.pass(id, *value, Node::Result(id)),
            _ => {}
        }
    }
}

fn can_be_freed(types: &Types, ty: TypeId) -> bool {
    match &types[ty] {
        Type::Bool | Type::Int(_) | Type::Float(_) | Type::Tag(_) => false,
        Type::Tuple { fields: parts, .. } | Type::Union(parts) => parts.iter().any(|&part| can_be_freed(types, part)),
        Type::Object(object) => !types.objects[*object].permanent,
        Type::Array(_) => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::parsed;

    #[test]
    fn only_what_an_allocation_reaches_is_mortal() {
        let program = parsed(
            r#"
            object @Mode {} permanent
            data word: i8 = "on"
            global $label: [i8]
            global $copy: [i8]
            global $mode: @Mode
            global $line: [i8]
            fn keep(text: [i8]) -> None {
                done: None = store $line, text
                return done
            }
            fn f(size: i32) -> None {
                constant: [i8] = data word
                store $label, constant
                read: [i8] = load $label
                none: None = store $copy, read
                try new @Mode() -> made else full
            made(mode: @Mode):
                store $mode, mode
                try new_array i8, size -> filled else full
            filled(text: [i8]):
                call keep(text) -> done
            done(result: None):
                return result
            full:
                return none
            }"#,
        );
        let mortality = Mortality::new(&program);
        let mortal: Vec<_> = program.globals.keys().map(|id| mortality.of_location(Location::Global(id))).collect();
        assert_eq!(mortal, [false, false, false, true]);
    }
}
