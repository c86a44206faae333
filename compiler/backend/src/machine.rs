//! LLVM's optimiser and code generator, set up for one processor.

use std::sync::Once;

use inkwell::OptimizationLevel;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::context::Context;
use inkwell::module::{FlagBehavior, Module};
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::{self, CodeModel, FileType, InitializationConfig, RelocMode, TargetMachine, TargetTriple};
use xc_ssa::OptimisationLevel;
use xc_targets::Target;

use crate::Error;

/// The part of `default<O2>` that finds anything once the IL's passes have run. It takes about half as long.
const SPEED_PASSES: &str = "cgscc(function-attrs),function(\
    simplifycfg,early-cse<memssa>,instcombine<no-verify-fixpoint>,reassociate,\
    loop-mssa(licm<no-allowspeculation>,loop-rotate,licm,simple-loop-unswitch),simplifycfg,\
    loop(loop-idiom,indvars,loop-deletion,loop-unroll-full),\
    gvn,bdce,instcombine<no-verify-fixpoint>,dfa-jump-threading,jump-threading,correlated-propagation,dse,adce,\
    loop-mssa(loop-rotate,licm),simplifycfg<switch-to-lookup;switch-range-to-icmp;hoist-common-insts;sink-common-insts>,\
    loop-unroll<O2>,instcombine<no-verify-fixpoint>,loop-sink,div-rem-pairs,simplifycfg\
),globaldce";
/// Before code is generated as at `-O0`, these save more time than they take.
const TIDYING_PASSES: &str = "function(early-cse,simplifycfg<hoist-common-insts;sink-common-insts>)";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Architecture {
    RiscV,
    Arm,
}

impl Architecture {
    pub fn of(target: &Target) -> Result<Architecture, Error> {
        match &target.processor.triple {
            triple if triple.starts_with("riscv32") => Ok(Architecture::RiscV),
            triple if triple.starts_with("thumb") || triple.starts_with("arm") => Ok(Architecture::Arm),
            triple => Err(Error::UnsupportedTriple(triple.to_string())),
        }
    }

    /// How many words LLVM returns without going through memory.
    pub fn result_registers(self) -> u32 {
        match self {
            Architecture::RiscV => 2,
            Architecture::Arm => 4,
        }
    }
}

pub struct Machine<'t> {
    target: &'t Target,
    architecture: Architecture,
    level: OptimisationLevel,
    llvm: TargetMachine,
}

impl<'t> Machine<'t> {
    pub fn new(target: &'t Target, level: OptimisationLevel) -> Result<Machine<'t>, Error> {
        static INITIALISE: Once = Once::new();
        INITIALISE.call_once(|| {
            let parts = InitializationConfig { disassembler: false, ..InitializationConfig::default() };
            targets::Target::initialize_riscv(&parts);
            targets::Target::initialize_arm(&parts);
        });
        let processor = &target.processor;
        // Unless it is normalised, LLVM takes `eabihf` for the operating system, and passes floats in the wrong registers.
        let triple = TargetMachine::normalize_triple(&TargetTriple::create(&processor.triple));
        let effort =
            if level == OptimisationLevel::None { OptimizationLevel::None } else { OptimizationLevel::Default };
        let architecture = Architecture::of(target)?;
        // The linker then shortens calls, which takes it some time.
        let relaxes = architecture == Architecture::RiscV && level == OptimisationLevel::Size;
        let features = if relaxes { format!("{},+relax", processor.features) } else { processor.features.clone() };
        let llvm = targets::Target::from_triple(&triple).ok().and_then(|found| {
            found.create_target_machine(
                &triple,
                &processor.cpu,
                &features,
                effort,
                RelocMode::Static,
                CodeModel::Default,
            )
        });
        Ok(Machine {
            target,
            architecture,
            level,
            llvm: llvm.ok_or_else(|| Error::UnsupportedTriple(processor.triple.to_string()))?,
        })
    }

    /// What decides the code, besides the module.
    pub fn settings(&self) -> String {
        format!("{:?} {} {:?}", self.level, self.llvm.get_cpu(), self.llvm.get_feature_string())
    }

    pub fn new_module<'c>(&self, context: &'c Context) -> Module<'c> {
        let module = context.create_module("program");
        module.set_triple(&self.llvm.get_triple());
        module.set_data_layout(&self.llvm.get_target_data().get_data_layout());
        let abi = &self.target.processor.abi;
        module.add_metadata_flag("target-abi", FlagBehavior::Error, context.metadata_string(abi));
        module
    }

    /// `wanted` is the whole program's level, which is above this machine's for a unit that is compiled in a hurry.
    pub fn optimise(&self, module: &Module, wanted: OptimisationLevel) {
        if cfg!(debug_assertions)
            && let Err(fault) = module.verify()
        {
            panic!("the generated module is well formed: {}", fault.to_string());
        }
        let passes = match self.level {
            OptimisationLevel::None if wanted == OptimisationLevel::None => return,
            OptimisationLevel::None => TIDYING_PASSES,
            OptimisationLevel::Speed => SPEED_PASSES,
            OptimisationLevel::Size => "default<Os>",
        };
        module.run_passes(passes, &self.llvm, PassBuilderOptions::create()).expect("LLVM knows the passes");
        // A function with this attribute would not save its return address, and a traceback would end there.
        let never_returns = Attribute::get_named_enum_kind_id("noreturn");
        module.get_functions().for_each(|it| it.remove_enum_attribute(AttributeLoc::Function, never_returns));
        crate::comparisons::rewrite(module, self.architecture);
        crate::zero_signs::protect(module);
    }

    pub fn generate(&self, module: &Module, kind: FileType) -> Vec<u8> {
        let buffer = self.llvm.write_to_memory_buffer(module, kind).expect("the back end writes objects and assembly");
        buffer.as_slice().to_vec()
    }
}
