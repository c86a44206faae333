//! Compiles as the command line asks, showing diagnostics on the way.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xc_driver::{Compiler, Failure, Outcome, Sources};
use xc_ssa::{OptimisationLevel, Program};
use xc_targets::Target;

use crate::device::DeviceOptions;
use crate::emulation::EmulationOptions;
use crate::options::CompileOptions;
use crate::{console, progress};

/// The compiler, set up for one target.
pub struct Toolchain {
    object_cache: Option<PathBuf>,
    pub compiler: Compiler,
    pub target: Target,
    pub level: OptimisationLevel,
    heap_size: Option<u32>,
    objects: Vec<PathBuf>,
}

impl Toolchain {
    pub fn new(options: &CompileOptions) -> Result<Toolchain> {
        Ok(Toolchain::for_target(options, options.target.load()?))
    }

    /// For a program that is to run now.
    pub fn for_device(options: &CompileOptions, device: &DeviceOptions) -> Result<Toolchain> {
        Ok(Toolchain::for_target(options, device.adapt(options.target.load()?)))
    }

    /// For a program that is to run now, and whether that is on Renode or rp2040js. Those get the board's own image.
    pub fn for_run(
        options: &CompileOptions,
        device: &DeviceOptions,
        emulation: &EmulationOptions,
        traces: bool,
    ) -> Result<(Toolchain, bool)> {
        let target = options.target.load()?;
        let uses_bench = !device.is_board() && emulation.uses_bench(&target, traces)?;
        Ok((Toolchain::for_target(options, if uses_bench { target } else { device.adapt(target) }), uses_bench))
    }

    fn for_target(options: &CompileOptions, target: Target) -> Toolchain {
        Toolchain {
            object_cache: crate::package::cache_folder().map(|folder| folder.join("objects")),
            compiler: Compiler { deny_warnings: options.deny_warnings, ..options.search.compiler(&target) },
            target,
            level: options.level.into(),
            heap_size: options.heap,
            objects: options.link.clone(),
        }
    }

    pub fn il(&self, file: &Path) -> Result<Program> {
        let sources = Sources::read(file)?;
        Ok(reported(progress::during(format!("Compiling {}", file.display()), || {
            self.compiler.il(&sources, self.level)
        }))?)
    }

    /// An ELF file, as `xc build` writes it.
    pub fn executable(&self, program: &Program) -> Result<Vec<u8>, Failure> {
        let work = || self.compiler.executable(program, &self.backend_options());
        progress::during(format!("Making code for {}", self.target.name), work)
    }

    /// An ELF file that also measures its heap.
    pub fn measuring_executable(&self, program: &Program) -> Result<Vec<u8>, Failure> {
        self.compiler.executable(program, &xc_backend::Options { statistics: true, ..self.backend_options() })
    }

    pub fn backend_options(&self) -> xc_backend::Options<'_> {
        xc_backend::Options {
            target: &self.target,
            level: self.level,
            heap_size: self.heap_size,
            objects: &self.objects,
            statistics: false,
            optimises_hot_code_only: false,
            cache: self.object_cache.as_deref(),
        }
    }
}

/// Shows a compilation's diagnostics, and gives what it made.
pub fn reported<T>(outcome: Outcome<T>) -> Result<T, Failure> {
    console::show_reports(&outcome.reports);
    outcome.result
}
