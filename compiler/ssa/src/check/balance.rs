//! Every count that a function takes is given up exactly once on every path that leaves it.
//!
//! This does not prove that a borrowed value outlives its uses. The interpreter watches for that.

use std::collections::BTreeMap;

use cranelift_entity::{EntitySet, SecondaryMap};

use super::{Checked, Context, Fault, Functions, require};
use crate::analysis::{Holders, reverse_postorder};
use crate::il::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Held {
    Counts(i32),
    /// It holds no reference on this path, so its counts do not matter.
    Empty,
}

/// Holders with no counts are left out.
type State = BTreeMap<ValueId, Held>;

pub(super) fn check(context: Context, raising: &Functions) -> Result<(), Fault> {
    let order = reverse_postorder(context.function);
    let holders = Holders::new(&context.program.types, context.function, &order);
    let mut balance = Balance { context, raising, holders, entries: SecondaryMap::new(), exempt: EntitySet::new() };
    for &block in order.iter().rev() {
        let transfer = &context.function.blocks[block].transfer;
        if !balance.leaves(transfer) && transfer.edges().iter().all(|edge| balance.exempt.contains(edge.block)) {
            balance.exempt.insert(block);
        }
    }
    balance.entries[context.function.entry] = Some(State::new());
    order.into_iter().try_for_each(|block| balance.block(block).map_err(|message| (block, message)))
}

struct Balance<'a> {
    context: Context<'a>,
    raising: &'a Functions,
    holders: Holders,
    /// What is held on entering each block, apart from its parameters.
    entries: SecondaryMap<BlockId, Option<State>>,
    /// The blocks from which the program can only stop.
    exempt: EntitySet<BlockId>,
}

impl Balance<'_> {
    fn leaves(&self, transfer: &Transfer) -> bool {
        match *transfer {
            Transfer::Return(_) | Transfer::Raise { handler: None, .. } => true,
            Transfer::Call { callee, handler: None, .. } => self.raising.contains(callee),
            _ => false,
        }
    }

    fn add(&self, state: &mut State, value: ValueId, change: i32) {
        for &holder in self.holders.of(value) {
            if let Held::Counts(counts) = state.entry(holder).or_insert(Held::Counts(0)) {
                *counts += change;
                if *counts == 0 {
                    state.remove(&holder);
                }
            }
        }
    }

    fn block(&mut self, id: BlockId) -> Checked {
        let Context { program, function } = self.context;
        let block = &function.blocks[id];
        let Some(mut state) = self.entries[id].clone().filter(|_| !self.exempt.contains(id)) else { return Ok(()) };
        for value in block.definitions() {
            state.remove(&value);
            self.add(&mut state, value, i32::from(function.owned.contains(value)));
        }
        self.statements(block, &mut state)?;
        match block.transfer {
            Transfer::Return(value) | Transfer::Raise { exception: value, .. } => self.add(&mut state, value, -1),
            Transfer::Call { callee, ref arguments, .. } => {
                let callee = &program.functions[callee];
                for (&parameter, &argument) in callee.parameters().iter().zip(arguments) {
                    self.add(&mut state, argument, -i32::from(callee.owned.contains(parameter)));
                }
            }
            _ => {}
        }
        if self.leaves(&block.transfer) {
            agree(&state, &State::new()).map_err(|message| format!("on leaving the function, {message}"))?;
        }
        for (index, edge) in block.transfer.edges().into_iter().enumerate() {
            let state = self.follow(block, index, edge, state.clone())?;
            self.arrive(edge.block, state).map_err(|message| format!("on entering {}, {message}", edge.block))?;
        }
        Ok(())
    }

    fn statements(&self, block: &Block, state: &mut State) -> Checked {
        for (index, statement) in block.statements.iter().enumerate() {
            match statement.operation {
                Operation::Retain { value, .. } => self.add(state, value, 1),
                Operation::Release { value, .. } => {
                    self.add(state, value, -1);
                    let overdrawn = |holder| matches!(state.get(holder), Some(Held::Counts(..0)));
                    require!(!self.holders.of(value).iter().any(overdrawn), "{value} is released but not owned");
                }
                Operation::Store(place, value) => {
                    self.add(state, value, -1);
                    // The place's count passes to a load just before the store.
                    if let Some(old) = block.statements[..index].last()
                        && old.operation == Operation::Load(place)
                    {
                        self.add(state, old.result, 1);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn follow(&self, block: &Block, index: usize, edge: &Edge, mut state: State) -> Checked<State> {
        let Context { program, function } = self.context;
        if let Transfer::Try { operation: Fallible::New(_, values) | Fallible::NewClosure(_, values), .. } =
            &block.transfer
            && index == 0
        {
            values.iter().for_each(|&value| self.add(&mut state, value, -1));
        }
        let target = &function.blocks[edge.block];
        if let Some(made) = edge.made_parameter(target) {
            let is_dropped = self.holders.is_holder(made) && !function.owned.contains(made);
            require!(!is_dropped, "{made} receives a count, so it must be owned");
        }
        for (parameter, argument) in edge.bindings(target) {
            self.add(&mut state, argument, -i32::from(function.owned.contains(parameter)));
        }
        for holder in self.holders.emptied(&program.types, function, block, index) {
            state.entry(*holder).and_modify(|held| *held = Held::Empty);
        }
        Ok(state)
    }

    fn arrive(&mut self, block: BlockId, mut state: State) -> Checked {
        match &mut self.entries[block] {
            _ if self.exempt.contains(block) => {}
            entry @ None => *entry = Some(state),
            Some(entry) => {
                agree(&state, entry)?;
                entry.retain(|holder, held| *held != Held::Empty || state.contains_key(holder));
                for (holder, held) in entry.iter_mut().filter(|(_, held)| **held == Held::Empty) {
                    *held = state.remove(holder).unwrap_or(Held::Empty);
                }
            }
        }
        Ok(())
    }
}

fn agree(found: &State, wanted: &State) -> Checked {
    for holder in found.keys().chain(wanted.keys()) {
        let held = |state: &State| state.get(holder).copied().unwrap_or(Held::Counts(0));
        if let (Held::Counts(found), Held::Counts(wanted)) = (held(found), held(wanted)) {
            require!(found == wanted, "the counts held on {holder} are {found}, not {wanted}");
        }
    }
    Ok(())
}
