//! `xc analyse`, which does `xc lsp`'s work on one version of one program.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use crate::compile::Toolchain;
use crate::editor;
use crate::options::CompileOptions;

/// Analyse the program that a file is part of, and answer the language server until stdin is closed
#[derive(Args)]
pub struct Arguments {
    file: PathBuf,

    #[command(flatten)]
    options: CompileOptions,
}

pub fn run(Arguments { file, options }: Arguments) -> Result<ExitCode> {
    editor::work(&file, &Toolchain::new(&options)?).map(|()| ExitCode::SUCCESS)
}
