//! Programming and verifying an image, with a progress bar.

use std::collections::HashMap;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use probe_rs::Session;
use probe_rs::config::MemoryRegion;
use probe_rs::flashing::{DownloadOptions, FlashError, FlashProgress, ProgressEvent, ProgressOperation};
use xc_device::{Error, Result, Segment};
use xc_targets::Region;

use crate::failure;

pub fn program(session: &mut Session, segments: &[Segment]) -> Result<()> {
    let mut loader = session.target().flash_loader();
    for segment in segments {
        let address = programming_address(&session.target().memory_map, segment.address.into());
        let refused = |error| failure(&format!("the image does not fit {}", session.target().name), &error);
        loader.add_data(address, segment.bytes).map_err(refused)?;
    }
    let mut options = DownloadOptions::default();
    options.verify = true;
    // Only the image's own sectors are erased, so the board keeps its files.
    options.do_chip_erase = false;
    options.progress = progress_bars();
    loader.commit(session, options).map_err(|error| match error {
        FlashError::Verify => Error::Probe(
            "verification failed: the flash does not hold what was written; it may be protected or worn out, or the \
             probe may need a lower --speed"
                .to_owned(),
        ),
        error => failure("cannot program the flash", &error),
    })
}

pub fn erase(session: &mut Session, region: Region) -> Result<()> {
    program(session, &[Segment { address: region.start, bytes: &vec![0xFF; region.size as usize] }])
}

/// Some chips execute flash through a window at another address than the one it is programmed at.
fn programming_address(memory: &[MemoryRegion], address: u64) -> u64 {
    let flash = || memory.iter().filter_map(MemoryRegion::as_nvm_region);
    let window = flash().find(|region| region.range.contains(&address)).filter(|region| region.is_alias);
    match (window, flash().find(|region| !region.is_alias)) {
        (Some(window), Some(real)) => address - window.range.start + real.range.start,
        _ => address,
    }
}

/// They show only if stderr is a terminal, and leave nothing on it.
fn progress_bars() -> FlashProgress<'static> {
    let style = ProgressStyle::with_template("{msg:>11} [{bar:30}] {bytes}/{total_bytes}").expect("it is well formed");
    let (mut totals, mut bar) = (HashMap::new(), ProgressBar::hidden());
    FlashProgress::new(move |event| match event {
        ProgressEvent::AddProgressBar { operation, total } => drop(totals.insert(label(operation), total)),
        ProgressEvent::Started(operation) => {
            let total = totals.get(label(operation)).copied().flatten().unwrap_or(0);
            bar = ProgressBar::new(total).with_style(style.clone().progress_chars("=> "));
            bar = bar.clone().with_message(label(operation)).with_finish(ProgressFinish::AndClear);
        }
        ProgressEvent::Progress { size, .. } => bar.inc(size),
        ProgressEvent::Finished(_) | ProgressEvent::Failed(_) => bar.finish_and_clear(),
        _ => {}
    })
}

fn label(operation: ProgressOperation) -> &'static str {
    match operation {
        ProgressOperation::Fill => "Reading",
        ProgressOperation::Erase => "Erasing",
        ProgressOperation::Program => "Programming",
        ProgressOperation::Verify => "Verifying",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chips::find_chip;

    #[test]
    fn only_flash_behind_a_window_is_programmed_at_another_address() {
        assert_eq!(programming_address(&find_chip("esp32c3").unwrap().memory_map, 0x4200_0100), 0x100);
        assert_eq!(programming_address(&find_chip("STM32F407VG").unwrap().memory_map, 0x0800_0100), 0x0800_0100);
    }

    #[test]
    fn no_sector_holds_both_a_program_and_files() {
        for target in xc_targets::board_names().map(|name| xc_targets::Target::load(name).unwrap()) {
            let Some(files) = target.files_region() else { continue };
            let algorithms = find_chip(target.chip.as_ref().unwrap()).unwrap().flash_algorithms;
            let mut flashes = algorithms.iter().map(|algorithm| &algorithm.flash_properties);
            let flash = flashes.find(|flash| flash.address_range.contains(&files.start.into())).unwrap();
            assert!(flash.sectors.iter().all(|sector| u64::from(files.start) % sector.size == 0), "{}", target.name);
        }
    }
}
