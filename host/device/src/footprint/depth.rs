//! The deepest path through the call graph.

use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use xc_targets::Architecture;

use super::Function;
use crate::{Image, Result};

/// Functions are given by their indices.
#[derive(Clone)]
pub enum Depth {
    /// With the calls that take it there, and what an interrupt adds to them.
    Bounded { bytes: u32, path: Vec<usize>, interrupt_bytes: u32 },
    /// These call one another.
    Recursive(Vec<usize>),
}

pub fn worst_case(image: &Image, functions: &[Function], callees: &[Vec<usize>]) -> Result<Depth> {
    let depths = depths(functions, callees);
    let from = |address: u32| {
        let index = functions.binary_search_by_key(&(address & !1), |function| function.address).ok()?;
        Some(depths[index].clone())
    };
    let start_up = functions.iter().enumerate().find(|&(index, _)| {
        callees[index].iter().any(|&callee| image.main().is_ok_and(|main| functions[callee].address == main))
    });
    let main = start_up.and_then(|(_, function)| from(function.address));
    let main = main.ok_or_else(|| crate::Error::BadImage("nothing in it calls xc_main".to_owned()))?;
    // What the processor or `xc_trap` saves, with floating-point registers.
    let saved = if image.architecture() == Architecture::Riscv { 144 } else { 108 };
    let has_tick = image.architecture() == Architecture::CortexM && image.symbol("xc_monotonic_ns").is_some();
    let interrupt_bytes = match image.symbol("xc_interrupt").and_then(from) {
        Some(Depth::Bounded { bytes, .. }) => saved + bytes,
        Some(recursive) => return Ok(recursive),
        None if has_tick => saved + 8,
        None => 0,
    };
    Ok(match main {
        Depth::Bounded { bytes, path, .. } => Depth::Bounded { bytes: bytes + interrupt_bytes, path, interrupt_bytes },
        recursive => recursive,
    })
}

fn depths(functions: &[Function], callees: &[Vec<usize>]) -> Vec<Depth> {
    let mut graph = DiGraphMap::<usize, ()>::new();
    for (caller, callees) in callees.iter().enumerate() {
        graph.add_node(caller);
        callees.iter().for_each(|&callee| _ = graph.add_edge(caller, callee, ()));
    }
    let mut depths = vec![Depth::Bounded { bytes: 0, path: Vec::new(), interrupt_bytes: 0 }; functions.len()];
    // Callees come first.
    for group in kosaraju_scc(&graph) {
        let is_cycle = group.len() > 1 || graph.contains_edge(group[0], group[0]);
        let frames = || group.iter().map(|&member| functions[member].frame_bytes);
        // The runtime does not recurse, but one of its functions may be entered a second time.
        let own = frames().sum::<u32>() + if is_cycle { frames().max().unwrap_or(0) } else { 0 };
        let below = group.iter().flat_map(|&member| &callees[member]).map(|&callee| &depths[callee]);
        let deepest = below.max_by_key(|depth| match depth {
            Depth::Bounded { bytes, .. } => *bytes,
            Depth::Recursive(_) => u32::MAX,
        });
        let depth = match deepest {
            _ if is_cycle && group.iter().any(|&member| functions[member].is_python) => Depth::Recursive(group.clone()),
            Some(Depth::Bounded { bytes, path, .. }) => {
                Depth::Bounded { bytes: own + bytes, path: [&group[..], path].concat(), interrupt_bytes: 0 }
            }
            Some(recursive) => recursive.clone(),
            None => Depth::Bounded { bytes: own, path: group.clone(), interrupt_bytes: 0 },
        };
        group.iter().for_each(|&member| depths[member] = depth.clone());
    }
    depths
}
