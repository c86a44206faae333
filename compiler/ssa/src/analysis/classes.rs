//! Sets of exception classes.

use smallvec::SmallVec;

use crate::il::{Program, TypeId};

/// Some members of the program's exception type, each a bit at its index. No word of zeros ends it.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Classes(SmallVec<[u64; 2]>);

impl Classes {
    pub fn all(program: &Program) -> Classes {
        Classes::of(program, program.exception)
    }

    /// The classes that are members of a type.
    pub fn of(program: &Program, ty: TypeId) -> Classes {
        let all = program.types.members(&program.exception);
        let mut classes = Classes::default();
        for index in program.types.members(&ty).iter().filter_map(|member| all.binary_search(member).ok()) {
            classes.0.resize(index / 64 + 1, 0);
            classes.0[index / 64] |= 1 << (index % 64);
        }
        classes
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives whether any was new.
    pub fn add(&mut self, other: &Classes) -> bool {
        let is_new = !other.without(self).is_empty();
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, added)| *word |= added);
        is_new
    }

    pub fn within(&self, other: &Classes) -> Classes {
        self.masked(other, 0)
    }

    pub fn without(&self, other: &Classes) -> Classes {
        self.masked(other, u64::MAX)
    }

    fn masked(&self, mask: &Classes, inversion: u64) -> Classes {
        let masks = mask.0.iter().chain(std::iter::repeat(&0));
        let mut words: SmallVec<_> = self.0.iter().zip(masks).map(|(word, mask)| word & (mask ^ inversion)).collect();
        while words.last() == Some(&0) {
            words.pop();
        }
        Classes(words)
    }
}
