//! Turns IL with explicit counts into firmware. This is the only crate that sees LLVM.
//!
//! `plan` decides layouts and conventions for the whole program, `emit` makes an LLVM module of each unit, `machine`
//! compiles those side by side, and `link` joins them with the runtime.

mod cache;
mod comparisons;
mod emit;
mod error;
mod image;
mod link;
mod machine;
mod plan;
mod value_layouts;
mod zero_signs;

use std::path::{Path, PathBuf};

use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::targets::FileType;
use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};
use xc_ssa::{OptimisationLevel, Program};
use xc_targets::Target;

use cache::Cache;
pub use error::Error;
pub use image::{ImageFormat, flash_bytes, image};
use machine::{Architecture, Machine};
use plan::ImagePlan;
pub use value_layouts::value_layouts;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub target: &'a Target,
    pub level: OptimisationLevel,
    /// In bytes. Without it, the heap is all the RAM that is left.
    pub heap_size: Option<u32>,
    /// The user's own objects and archives.
    pub objects: &'a [PathBuf],
    /// Whether to add the function with which the host measures the heap at exit.
    pub statistics: bool,
    /// Compile the functions that seldom run as at `-O0`, which is quicker and takes more flash.
    pub optimises_hot_code_only: bool,
    /// A folder for the object code of a program that is large enough to have several units.
    pub cache: Option<&'a Path>,
}

/// The linked ELF file.
pub fn executable(program: &Program, options: &Options) -> Result<Vec<u8>, Error> {
    let plan = ImagePlan::new(program, Architecture::of(options.target)?, options)?;
    let cache = options.cache.filter(|_| plan.partition.units.len() > 1).and_then(Cache::open);
    let objects = each_unit(&plan, options, |machine, module| {
        let compile = || {
            machine.optimise(module, options.level);
            machine.generate(module, FileType::Object)
        };
        let settings = || format!("{} {:?}", machine.settings(), options.level);
        cache
            .as_ref()
            .map_or_else(compile, |it| it.object(&settings(), module.write_bitcode_to_memory().as_slice(), compile))
    })?;
    cache.iter().for_each(Cache::trim);
    link::link(&objects, options)
}

/// LLVM's IR after its passes. A large program has several modules, one after another.
pub fn llvm_text(program: &Program, options: &Options) -> Result<String, Error> {
    Ok(compile(program, options, |_, module| module.to_string())?.join("\n"))
}

pub fn assembly(program: &Program, options: &Options) -> Result<String, Error> {
    let units = compile(program, options, |machine, module| machine.generate(module, FileType::Assembly))?;
    Ok(String::from_utf8_lossy(&units.concat()).into_owned())
}

/// Emits and optimises each unit, and gives what `finish` makes of it.
fn compile<Output: Send>(
    program: &Program,
    options: &Options,
    finish: impl Fn(&Machine, &Module) -> Output + Sync,
) -> Result<Vec<Output>, Error> {
    let plan = ImagePlan::new(program, Architecture::of(options.target)?, options)?;
    each_unit(&plan, options, |machine, module| {
        machine.optimise(module, options.level);
        finish(machine, module)
    })
}

fn each_unit<Output: Send>(
    plan: &ImagePlan,
    options: &Options,
    finish: impl Fn(&Machine, &Module) -> Output + Sync,
) -> Result<Vec<Output>, Error> {
    let compile_unit = |unit| {
        let level = if unit < plan.partition.optimised_units { options.level } else { OptimisationLevel::None };
        let (context, machine) = (Context::create(), Machine::new(options.target, level)?);
        let module = emit::emit_unit(&context, &machine, plan, unit);
        Ok(finish(&machine, &module))
    };
    (0..plan.partition.units.len()).into_par_iter().with_max_len(1).map(compile_unit).collect()
}
