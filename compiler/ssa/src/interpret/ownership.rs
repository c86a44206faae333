//! Counts, finalizers, the collection of cycles, and the search for leaks.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::heap::{Contents, Handle};
use super::value::Value;
use super::{Machine, Step, trap};
use crate::il::{FunctionId, Type};
use crate::text::type_text;

type Handles = SmallVec<[Handle; 4]>;

pub struct Collector {
    pub is_enabled: bool,
    is_running: bool,
    /// The program has ended, and no more of its code may run.
    pub finalizers_cancelled: bool,
    /// The objects whose finalizers are due, each with its place in their order.
    due: FxHashMap<Handle, usize>,
    enrolments: usize,
}

impl Default for Collector {
    fn default() -> Self {
        Collector {
            is_enabled: true,
            is_running: false,
            finalizers_cancelled: false,
            due: FxHashMap::default(),
            enrolments: 0,
        }
    }
}

impl Machine<'_> {
    pub fn retain(&mut self, value: &Value) -> Step {
        for handle in self.counted_references(std::slice::from_ref(value)) {
            let cell = self.heap.get_mut(handle)?;
            cell.owners += u32::from(cell.owners != 0);
        }
        Ok(())
    }

    pub fn release(&mut self, values: &[Value]) -> Step {
        self.release_handles(self.counted_references(values))
    }

    fn counted_references(&self, values: &[Value]) -> Handles {
        let mut handles = Handles::new();
        values.iter().filter(|_| self.program.counted).for_each(|value| value.add_references(&mut handles));
        handles
    }

    fn release_handles(&mut self, mut pending: Handles) -> Step {
        while let Some(handle) = pending.pop() {
            if self.heap.get(handle)?.owners == 1 {
                self.finalize(handle)?;
            }
            match &mut self.heap.get_mut(handle)?.owners {
                0 => {}
                1 => pending.extend(self.dismantle(handle)?.into_iter().rev()),
                owners => *owners -= 1,
            }
        }
        Ok(())
    }

    /// Frees an object, and gives the references that it held in the order that they are released.
    fn dismantle(&mut self, handle: Handle) -> Step<Vec<Handle>> {
        let (mut cells, mut rest) = (Vec::new(), Vec::new());
        for child in self.children_in_order(handle)? {
            if self.goes_forwards(handle)? && self.is_array(child)? && self.heap.get(child)?.owners == 1 {
                cells.extend(self.rows(child)?.into_iter().enumerate());
                self.heap.remove(child);
            } else {
                rest.push(child);
            }
        }
        self.heap.remove(handle);
        cells.sort_by_key(|&(row, _)| row);
        Ok(cells.into_iter().flat_map(|(_, references)| references).chain(rest).collect())
    }

    fn children_in_order(&self, handle: Handle) -> Step<Vec<Handle>> {
        let mut rows = self.rows(handle)?;
        if self.is_array(handle)? {
            rows.reverse();
        }
        Ok(rows.into_iter().flatten().collect())
    }

    /// The references in each field or element. A tuple's last item comes first.
    fn rows(&self, handle: Handle) -> Step<Vec<Handles>> {
        let Contents::Values(values) = &self.heap.get(handle)?.contents else { return Ok(Vec::new()) };
        let row = |value| self.counted_references(std::slice::from_ref(value)).into_iter().rev().collect();
        Ok(values.iter().map(row).collect())
    }

    fn is_array(&self, handle: Handle) -> Step<bool> {
        Ok(matches!(self.program.types[self.heap.get(handle)?.ty], Type::Array(_)))
    }

    fn goes_forwards(&self, handle: Handle) -> Step<bool> {
        let types = &self.program.types;
        Ok(matches!(types[self.heap.get(handle)?.ty], Type::Object(object) if types.objects[object].forwards))
    }

    fn due_finalizer(&self, handle: Handle) -> Option<FunctionId> {
        let cell = self.heap.get(handle).ok().filter(|cell| !cell.is_finalized)?;
        let Type::Object(object) = self.program.types[cell.ty] else { return None };
        self.program.types.objects[object].finalizer.filter(|_| !self.collector.finalizers_cancelled)
    }

    fn finalize(&mut self, handle: Handle) -> Step {
        let Some(finalizer) = self.due_finalizer(handle) else { return Ok(()) };
        let cell = self.heap.get_mut(handle)?;
        cell.is_finalized = true;
        self.collector.due.remove(&handle);
        let object = Value::reference(cell.ty, handle);
        if self.call(finalizer, &[object])?.is_err() {
            trap!("a finalizer raises");
        }
        Ok(())
    }

    /// Puts an object at the end of those whose finalizers are due, if its is.
    pub fn enrol(&mut self, handle: Handle) {
        if self.due_finalizer(handle).is_some() {
            self.collector.enrolments += 1;
            self.collector.due.insert(handle, self.collector.enrolments);
        }
    }

    /// Gives whether any finalizer was due.
    fn finalize_all(&mut self, handles: &[Handle]) -> Step<bool> {
        let mut due: Vec<_> = handles.iter().filter_map(|it| Some((*self.collector.due.get(it)?, *it))).collect();
        due.sort_unstable_by_key(|&(place, _)| place);
        let mut any = false;
        for (_, handle) in due {
            if self.due_finalizer(handle).is_some() {
                let held = Value::reference(self.heap.get(handle)?.ty, handle);
                self.retain(&held)?;
                self.finalize(handle)?;
                self.release(&[held])?;
                any = true;
            }
        }
        Ok(any)
    }

    /// Moves what the program's variables lead to behind the garbage, breadth first.
    pub fn order_survivors(&mut self, variables: Handle) -> Step {
        let (mut pending, mut seen) = (VecDeque::from(self.children_in_order(variables)?), FxHashSet::default());
        while let Some(handle) = pending.pop_front() {
            if !seen.insert(handle) || self.heap.get(handle)?.owners == 0 {
                continue;
            }
            self.enrol(handle);
            for child in self.children_in_order(handle)? {
                if self.is_array(handle)? || !self.is_array(child)? {
                    pending.push_back(child);
                } else if self.goes_forwards(handle)? {
                    pending.extend(self.rows(child)?.into_iter().flatten());
                } else {
                    pending.extend(self.children_in_order(child)?);
                }
            }
        }
        Ok(())
    }

    pub fn finalize_survivors(&mut self) -> Step {
        self.finalize_all(&self.collector.due.keys().copied().collect::<Vec<_>>()).map(drop)
    }

    /// Gives how many objects it freed.
    pub fn collect_cycles(&mut self) -> Step<usize> {
        if !self.program.counted || std::mem::replace(&mut self.collector.is_running, true) {
            return Ok(0);
        }
        let mut garbage = self.garbage()?;
        // A finalizer can bring garbage back to life.
        while self.finalize_all(&garbage)? {
            garbage = self.garbage()?;
        }
        let children: Vec<Handle> = garbage.iter().flat_map(|&handle| self.heap.remove(handle).children()).collect();
        self.release_handles(children.into_iter().filter(|&child| self.heap.get(child).is_ok()).collect())?;
        self.collector.is_running = false;
        Ok(garbage.len())
    }

    /// The objects that nothing leads to, except objects whose only owners are on the heap.
    fn garbage(&self) -> Step<Vec<Handle>> {
        let mut inner_owners = FxHashMap::<Handle, u32>::default();
        for child in self.heap.counted().flat_map(|(_, cell)| cell.children()) {
            let (owners, inner) = (self.heap.get(child)?.owners, inner_owners.entry(child).or_default());
            *inner += 1;
            if owners != 0 && *inner > owners {
                trap!("an object has fewer counts than there are references to it");
            }
        }
        let roots = self.heap.counted().filter(|(handle, cell)| inner_owners.get(handle) != Some(&cell.owners));
        let mut pending: Vec<Handle> = roots.map(|(handle, _)| handle).collect();
        let mut alive = FxHashSet::default();
        while let Some(handle) = pending.pop() {
            if alive.insert(handle) {
                pending.extend(self.heap.get(handle)?.children());
            }
        }
        Ok(self.heap.counted().map(|(handle, _)| handle).filter(|handle| !alive.contains(handle)).collect())
    }

    pub fn find_leaks(&mut self) -> Step {
        if !self.program.counted {
            return Ok(());
        }
        self.collector.finalizers_cancelled = true;
        let mut roots = std::mem::take(&mut self.globals);
        roots.extend(self.escaped.take());
        for &handle in self.statics.values().flatten() {
            if let Contents::Values(fields) = &mut self.heap.get_mut(handle)?.contents {
                roots.append(fields);
            }
        }
        self.release(&roots)?;
        self.collect_cycles()?;
        let mut leaked = BTreeMap::new();
        for (_, cell) in self.heap.counted() {
            *leaked.entry(type_text(&self.program.types, cell.ty)).or_default() += 1;
        }
        self.exit.leaked = Some(leaked.into_iter().collect());
        Ok(())
    }
}
