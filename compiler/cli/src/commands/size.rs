//! `xc size`

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use xc_device::Image;
use xc_device::footprint::{Depth, Footprint};
use xc_targets::Target;

use crate::compile::Toolchain;
use crate::options::CompileOptions;
use crate::output_file;

const EXAMPLES: &str = "\
A function's figures include what was inlined into it, and all its instances.

Examples:
  xc size main.py --target microbit -Os";

/// Show the flash and RAM that a program takes, by function, and its deepest stack
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The program's main module
    file: PathBuf,

    #[command(flatten)]
    options: CompileOptions,
}

pub fn run(Arguments { file, options }: Arguments) -> Result<ExitCode> {
    let toolchain = Toolchain::new(&options)?;
    let elf = toolchain.executable(&toolchain.il(&file)?)?;
    let (image, flash) = (Image::parse(&elf)?, xc_backend::flash_bytes(&elf)?);
    let footprint = Footprint::of(&image)?;
    let parts = [
        functions(&footprint, flash)?,
        totals(&image, &toolchain.target, flash)?,
        stack(&footprint, &toolchain.target),
    ];
    output_file::write_or_show(None, &parts.join("\n")).map(|()| ExitCode::SUCCESS)
}

fn functions(footprint: &Footprint, flash: u64) -> Result<String> {
    let mut rows: BTreeMap<&str, (u32, u32)> = BTreeMap::new();
    for function in &footprint.functions {
        let (code, frame) = rows.entry(if function.is_python { &function.name } else { "(the runtime)" }).or_default();
        (*code, *frame) = (*code + function.code_bytes, function.frame_bytes.max(*frame));
    }
    let mut rows: Vec<_> = rows.into_iter().collect();
    rows.sort_by_key(|&(_, (code, _))| std::cmp::Reverse(code));
    let mut text = "   Flash   Frame  Function\n".to_owned();
    for (name, (code, frame)) in &rows {
        writeln!(text, "{code:8}{frame:8}  {name}")?;
    }
    let code: u64 = rows.iter().map(|&(_, (code, _))| u64::from(code)).sum();
    writeln!(text, "{:8}{:8}  (constants and vectors)", flash.saturating_sub(code), "")?;
    Ok(text)
}

fn totals(image: &Image, target: &Target, flash: u64) -> Result<String> {
    let between = |start, end| anyhow::Ok(image.required_symbol(end)? - image.required_symbol(start)?);
    let (statics, heap) = (between("__xc_stack_top", "__xc_heap_start")?, between("__xc_heap_start", "__xc_heap_end")?);
    Ok(format!(
        "Flash: {flash} of {} bytes\nRAM: {} of stack, {statics} of variables and buffers, {heap} of heap\n",
        target.flash.size - target.files.map_or(0, |files| files.size),
        target.stack_size
    ))
}

fn stack(footprint: &Footprint, target: &Target) -> String {
    let names = |indices: &[usize]| {
        let functions = indices.iter().map(|&index| &footprint.functions[index]);
        functions.filter(|function| function.is_python).map(|function| function.name.as_str()).collect::<Vec<_>>()
    };
    match &footprint.depth {
        Depth::Recursive(cycle) => {
            format!("Stack: no bound, because of the recursion in {}\n", names(cycle).join(", "))
        }
        Depth::Bounded { bytes, path, interrupt_bytes } => {
            let interrupt =
                if *interrupt_bytes > 0 { format!(", and an interrupt's {interrupt_bytes}") } else { String::new() };
            let warning = if *bytes > target.stack_size { "That is more than the target's `stack`.\n" } else { "" };
            let path =
                Some(names(path).join(" -> ")).filter(|path| !path.is_empty()).unwrap_or("the runtime".to_owned());
            format!("Stack: at most {bytes} bytes, in {path}{interrupt}\n{warning}")
        }
    }
}
