//! The heap, the counts and the collector on the host, where a word has eight bytes.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use super::counts::retain;
use super::heap::{GRAIN, WORD, cell};
use super::object::{Descriptor, Object, Reference, References};
use super::{Memory, Program};

/// Two references and a label.
const NODE: u16 = 0;
/// A node with a finalizer, and the links that go with one.
const GUARD: u16 = 1;
const NODES: u16 = 2;
const BYTES: u16 = 3;
/// A node that lets go of its arrays' elements from the first on.
const TABLE: u16 = 4;
const NODE_SIZE: usize = 8 * WORD;

type Machine = Memory<Fixture>;

struct Fixture {
    bounds: (usize, usize),
    machine: OnceCell<&'static Machine>,
    has_finalizers: Cell<bool>,
    on_finalize: Cell<fn(&Machine, Object)>,
    finalized: RefCell<Vec<usize>>,
    global: Reference,
}

impl Program for Fixture {
    fn descriptor(&self, number: u16) -> Descriptor {
        let flags = Descriptor::TRACED | if self.has_finalizers.get() { Descriptor::ORDERED } else { 0 };
        match number {
            NODE => Descriptor { stride: 0, references: 2, flags },
            GUARD => Descriptor { stride: 5 * WORD as u32, references: 2, flags: flags | Descriptor::FINALIZER },
            NODES => Descriptor { stride: WORD as u32, references: 1, flags: flags | Descriptor::ARRAY },
            TABLE => Descriptor { stride: 0, references: 2, flags: flags | Descriptor::FORWARDS },
            BYTES => Descriptor { stride: 1, references: 0, flags: Descriptor::ARRAY },
            _ => panic!("{number} is not the number of a type"),
        }
    }

    fn finalize(&self, object: Object) {
        self.finalized.borrow_mut().push(label(object).get());
        self.on_finalize.get()(self.machine.get().unwrap(), object);
    }

    fn destroy_ordered(&self, object: Object) {
        self.machine.get().unwrap().destroy_in_order(object);
    }

    fn finalize_unreached(&self) {
        self.machine.get().unwrap().finalize_garbage();
    }

    fn has_ample_stack(&self) -> bool {
        false
    }

    fn collect_garbage(&self) -> usize {
        self.machine.get().unwrap().collect_cycles()
    }

    fn heap_bounds(&self) -> (usize, usize) {
        self.bounds
    }
}

/// Its heap starts out full of rubbish, or else undefined, so that valgrind sees any use of a byte never written.
fn machine(bytes: usize) -> &'static Machine {
    let heap = Box::leak(Box::<[u128]>::new_uninit_slice(bytes / GRAIN));
    if std::env::var_os("XC_UNDEFINED_HEAP").is_none() {
        heap.fill(std::mem::MaybeUninit::new(u128::MAX / 3));
    }
    let start = heap.as_mut_ptr().expose_provenance();
    let machine: &Machine = Box::leak(Box::new(Memory::new(Fixture {
        bounds: (start, start + bytes),
        machine: OnceCell::new(),
        has_finalizers: Cell::new(true),
        on_finalize: Cell::new(|_, _| {}),
        finalized: RefCell::default(),
        global: Cell::new(None),
    })));
    machine.program.machine.get_or_init(|| machine)
}

fn word<'a, T>(object: Object, index: usize) -> &'a Cell<T> {
    // SAFETY: the tests ask only for words within live objects.
    unsafe { cell(object.address() + index * WORD) }
}

fn link<'a>(node: Object, index: usize) -> &'a Reference {
    word(node, 2 + index)
}

fn label<'a>(node: Object) -> &'a Cell<usize> {
    word(node, 4)
}

fn bytes<'a>(array: Object) -> &'a mut [u8] {
    // SAFETY: it is a live array of bytes, and each test holds one view of it at a time.
    unsafe { std::slice::from_raw_parts_mut(word::<u8>(array, 3).as_ptr(), word(array, 2).get()) }
}

impl Machine {
    fn node(&self, number: u16, name: usize) -> Object {
        let node = self.allocate(NODE_SIZE, number).expect("the heap has room");
        label(node).set(name);
        if number == GUARD {
            self.enrol(node);
        }
        node
    }

    /// A node that owns an array of guards for each list of names.
    fn container(&self, number: u16, columns: &[&[usize]]) -> Object {
        let node = self.node(number, 0);
        for (column, names) in columns.iter().enumerate() {
            let array = self.allocate_array(names.len(), WORD, NODES).expect("the heap has room");
            (3..).zip(*names).for_each(|(index, &name)| word(array, index).set(self.node(GUARD, name)));
            link(node, column).set(Some(array));
        }
        node
    }

    fn store(&self, place: &Reference, value: Option<Object>) {
        value.inspect(|&new| retain(new));
        place.replace(value).inspect(|&old| self.release(old));
    }

    /// Gives the first of `length` nodes, each of which owns the next, and the last.
    fn chain(&self, number: u16, length: usize) -> (Object, Object) {
        let last = self.node(number, 0);
        let prepend = |next, name| {
            let node = self.node(number, name);
            link(node, 0).set(Some(next));
            node
        };
        ((1..length).fold(last, prepend), last)
    }

    fn ring(&self, number: u16, length: usize) -> Object {
        let (first, last) = self.chain(number, length);
        self.store(link(last, 0), Some(first));
        first
    }

    fn used(&self) -> usize {
        self.heap.empty_caches();
        self.heap.used()
    }

    #[track_caller]
    fn assert_one_free_block(&self) {
        assert_eq!(self.used(), 0);
        let everything = self.allocate_array(self.heap.capacity() - 4 * WORD, 1, BYTES);
        self.release(everything.expect("free blocks merge"));
    }
}

fn random_numbers() -> impl FnMut(usize) -> usize {
    let mut state = 1_u64;
    move |limit| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % limit
    }
}

fn with_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(64 << 10).spawn(test).unwrap().join().unwrap();
}

#[test]
fn blocks_start_clear_never_overlap_and_merge_again() {
    let (machine, mut random) = (machine(64 << 10), random_numbers());
    let (mut live, mut refusals) = (Vec::new(), 0);
    for turn in 0..30_000 {
        let limit = [40, 300, 9000][random(3)];
        match machine.allocate_array(random(limit), 1, BYTES) {
            Some(array) => {
                assert!(bytes(array).iter().all(|&byte| byte == 0));
                assert!(bytes(array).as_ptr().addr().is_multiple_of(GRAIN));
                bytes(array).fill(turn as u8);
                live.push((array, turn as u8));
            }
            None => refusals += 1,
        }
        while random(100) < live.len() {
            let (array, filling) = live.swap_remove(random(live.len()));
            assert!(bytes(array).iter().all(|&byte| byte == filling));
            machine.release(array);
        }
    }
    assert!(refusals > 100 && machine.heap.peak() > 56 << 10);
    live.into_iter().for_each(|(array, _)| machine.release(array));
    machine.assert_one_free_block();
}

#[test]
fn impossible_sizes_are_refused() {
    for size in [0, GRAIN, 2 * GRAIN] {
        assert!(machine(size).allocate(NODE_SIZE, NODE).is_none());
    }
    let machine = machine(4096);
    for (length, stride) in [(4096, 1), (i32::MAX as usize, 1), (i32::MAX as usize, 8), (usize::MAX, 2)] {
        assert!(machine.allocate_array(length, stride, BYTES).is_none());
    }
    machine.assert_one_free_block();
}

#[test]
fn long_chains_and_rings_take_no_stack() {
    with_small_stack(|| {
        for has_finalizers in [false, true] {
            let machine = machine(4 << 20);
            machine.program.has_finalizers.set(has_finalizers);
            machine.release(machine.chain(NODE, 50_000).0);
            machine.assert_one_free_block();
            let ring = machine.ring(NODE, 50_000);
            assert_eq!(machine.collect_cycles(), 0);
            machine.release(ring);
            assert_eq!(machine.collect_cycles(), 50_000);
            machine.assert_one_free_block();
        }
    });
}

#[test]
fn the_collector_frees_exactly_what_is_unreachable() {
    let (machine, mut random) = (machine(1 << 20), random_numbers());
    let roots: [Reference; 12] = Default::default();
    let mut collected = 0;
    for turn in 0..20_000 {
        let (first, second) = (&roots[random(roots.len())], &roots[random(roots.len())]);
        match (random(4), first.get()) {
            (0, _) | (_, None) => {
                let node = machine.node([NODE, GUARD][random(2)], turn);
                machine.store(first, Some(node));
                machine.release(node);
            }
            (1, Some(node)) => machine.store(second, link(node, random(2)).get()),
            (_, Some(node)) => machine.store(link(node, random(2)), second.get()),
        }
        if turn % 100 == 99 {
            collected += machine.collect_cycles();
            assert_only_reachable_nodes_remain(machine, &roots);
        }
    }
    assert!(collected > 500);
    let finalized = machine.program.finalized.borrow();
    assert_eq!(finalized.iter().collect::<BTreeSet<_>>().len(), finalized.len());
}

fn assert_only_reachable_nodes_remain(machine: &Machine, roots: &[Reference]) {
    let mut owners = BTreeMap::new();
    let mut pending: Vec<Object> = roots.iter().filter_map(Cell::get).collect();
    while let Some(node) = pending.pop() {
        let (_, count) = owners.entry(node.address()).or_insert_with(|| {
            pending.extend((0..2).filter_map(|index| link(node, index).get()));
            (node, 0)
        });
        *count += 1;
    }
    machine.heap.empty_caches();
    let blocks = std::iter::successors(machine.heap.used_after(None), |&block| machine.heap.used_after(Some(block)));
    assert!(blocks.map(|block| Object::in_block(block).address()).eq(owners.keys().copied()));
    for (node, count) in owners.into_values() {
        assert_eq!(node.count().get(), count);
        assert!(!machine.program.finalized.borrow().contains(&label(node).get()));
    }
}

#[test]
fn a_full_heap_starts_the_collector_unless_it_is_disabled() {
    let machine = machine(4096);
    (0..1000).for_each(|_| machine.release(machine.ring(NODE, 7)));
    machine.collector_disabled.set(true);
    assert!(machine.allocate_array(4000, 1, BYTES).is_none());
    machine.collector_disabled.set(false);
    assert!(machine.allocate_array(4000, 1, BYTES).is_some());
}

#[test]
fn a_finalizer_runs_once_even_if_it_saves_its_object() {
    for is_in_cycle in [false, true] {
        let machine = machine(4096);
        machine.program.on_finalize.set(|machine, object| machine.store(&machine.program.global, Some(object)));
        let (guard, other) = (machine.node(GUARD, 7), machine.node(NODE, 8));
        link(guard, 0).set(Some(other));
        machine.store(link(other, 0), is_in_cycle.then_some(guard));
        machine.release(guard);
        assert_eq!(machine.collect_cycles(), 0);
        assert_eq!((guard.count().get(), label(other).get()), (1 + usize::from(is_in_cycle), 8));
        machine.store(&machine.program.global, None);
        machine.collect_cycles();
        assert_eq!(*machine.program.finalized.borrow(), [7]);
        machine.assert_one_free_block();
    }
}

#[test]
fn finalizers_may_free_allocate_and_collect() {
    with_small_stack(|| {
        let machine = machine(1 << 20);
        machine.program.on_finalize.set(|machine, object| {
            machine.store(link(object, 0), None);
            machine.release(machine.ring(NODE, 2));
            if label(object).get() % 1000 == 0 {
                machine.collect_cycles();
            }
        });
        machine.release(machine.chain(GUARD, 5000).0);
        assert!(machine.program.finalized.take().into_iter().eq((0..5000).rev()));
        machine.release(machine.ring(GUARD, 5000));
        machine.collect_cycles();
        assert_eq!(machine.program.finalized.borrow().len(), 5000);
        machine.collect_cycles();
        machine.assert_one_free_block();
    });
}

#[test]
fn an_overlapping_copy_keeps_the_counts() {
    let machine = machine(4096);
    let array = machine.allocate_array(4, WORD, NODES).unwrap();
    let element = |index: usize| word::<Option<Object>>(array, 3 + index);
    (0..4).for_each(|index| element(index).set(Some(machine.node(GUARD, index))));
    // SAFETY: both runs lie within the array.
    let run = |start| unsafe { References::new(element(start).as_ptr().addr(), 3, WORD, 1) };
    machine
        .replace_references(run(0), run(1), || (0..3).for_each(|index| element(index).set(element(index + 1).get())));
    assert_eq!(*machine.program.finalized.borrow(), [0]);
    assert_eq!([0, 1, 2, 3].map(|index| element(index).get().unwrap().count().get()), [1, 1, 2, 2]);
    machine.release(array);
    machine.assert_one_free_block();
}

#[test]
fn what_is_dropped_together_is_finalized_depth_first() {
    let machine = machine(4096);
    let root = machine.node(GUARD, 0);
    link(root, 0).set(Some(machine.container(NODE, &[&[3, 2, 1]])));
    link(root, 1).set(Some(machine.container(TABLE, &[&[4, 6, 8], &[5, 7, 9]])));
    machine.release(root);
    assert!(machine.program.finalized.take().into_iter().eq(0..10));
    machine.assert_one_free_block();
}

#[test]
fn survivors_are_finalized_breadth_first_after_the_garbage() {
    let machine = machine(4096);
    let variables = machine.node(NODE, 0);
    link(variables, 0).set(Some(machine.container(NODE, &[&[4, 3]])));
    link(variables, 1).set(Some(machine.node(GUARD, 2)));
    machine.release(machine.ring(GUARD, 2));
    machine.order_survivors(variables);
    machine.finalize_survivors();
    machine.release(variables);
    machine.collect_cycles();
    assert!(machine.program.finalized.take().into_iter().eq(0..5));
    machine.assert_one_free_block();
}
