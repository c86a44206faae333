//! Targets, and the images that they boot from.

use std::collections::BTreeMap;
use std::path::Path;

use xc_driver::{Compiler, Sources};
use xc_ssa::OptimisationLevel;

use crate::Project;

const HELLO: &str = "print('hello')\n";

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

/// The image's words, the address of its entry point, and the address and family in its UF2 file.
fn image(board: &str) -> (Vec<u32>, u32, (u32, u32)) {
    let project = Project::main(HELLO);
    let [elf, binary, uf2] = ["elf", "bin", "uf2"].map(|extension| {
        project.xc(&format!("build main.py --target {board} -o a.{extension}")).printed("");
        words(&project.read(&format!("a.{extension}")))
    });
    (binary, elf[6], (uf2[3], uf2[7]))
}

/// The addresses are from the chips' reference manuals, and the families from UF2's list.
#[test]
fn a_cortex_m_image_has_its_vectors_where_the_chip_looks() {
    let boards = [
        ("microbit", 0, 0, 0x2000_0000..0x2000_4000, 0),
        ("microbit-v2", 0, 0, 0x2000_0000..0x2002_0000, 0x621E_937A),
        ("nrf52840-dk", 0, 0, 0x2000_0000..0x2004_0000, 0xADA5_2840),
        ("pico", 0x1000_0000, 0x100, 0x2000_0000..0x2004_2000, 0xE48B_FF56),
        ("pico2", 0x1000_0000, 0, 0x2000_0000..0x2008_2000, 0xE48B_FF59),
        ("bluepill", 0x0800_0000, 0, 0x2000_0000..0x2000_5000, 0x5EE2_1072),
        ("blackpill", 0x0800_0000, 0, 0x2000_0000..0x2002_0000, 0x5775_5A57),
        ("stm32f4-discovery", 0x0800_0000, 0, 0x2000_0000..0x2002_0000, 0x5775_5A57),
        ("nucleo-h743zi", 0x0800_0000, 0, 0x2400_0000..0x2408_0000, 0x6DB6_6082),
    ];
    for (board, flash, offset, ram, family) in boards {
        let (words, entry, uf2) = image(board);
        let vectors = &words[offset / 4..];
        assert!(ram.contains(&vectors[0]) && vectors[0] % 8 == 0, "{board}: {:#x}", vectors[0]);
        assert_eq!((vectors[1], uf2), (entry, (flash, family)), "{board}");
        for handler in [vectors[1], vectors[2], vectors[3], vectors[15]] {
            assert!(handler & 1 == 1 && (flash..flash + 4 * words.len() as u32).contains(&handler), "{board}");
        }
    }
}

#[test]
fn the_rp2040s_second_stage_has_the_checksum_that_its_rom_computes() {
    let (words, ..) = image("pico");
    let step = |sum: u32, _| if sum >> 31 == 1 { sum << 1 ^ 0x04C1_1DB7 } else { sum << 1 };
    let bytes = words[..63].iter().flat_map(|word| word.to_le_bytes());
    assert_eq!(bytes.fold(u32::MAX, |sum, byte| (0..8).fold(sum ^ u32::from(byte) << 24, step)), words[63]);
}

#[test]
fn the_rp2350s_image_definition_is_in_its_first_4k_even_after_the_interrupt_vectors() {
    let project = Project::main("import machine\n@machine.interrupt(3)\ndef handler():\n    pass\n");
    project.xc("build main.py --target pico2 -o a.bin").printed("");
    let words = words(&project.read("a.bin"));
    let start = words[..1024 - 5].iter().position(|&word| word == 0xFFFF_DED3).unwrap();
    let [image_type, last, link, end] = words[start + 1..start + 5] else { unreachable!() };
    // An item of one word: executable, secure, for ARM, for the RP2350.
    assert_eq!(image_type, (1 | 2 << 4 | 1 << 12) << 16 | 1 << 8 | 0x42);
    // The vectors of the system, and those of the interrupts.
    assert_eq!((start, last, link, end), (16 + 240, 1 << 8 | 0xFF, 0, 0xAB12_3579));
}

#[test]
fn a_risc_v_image_starts_where_its_loader_jumps() {
    let (_, entry, (start, _)) = image("hifive1b");
    assert_eq!((start, entry), (0x2001_0000, 0x2001_0000));
    let (words, entry, (start, _)) = image("esp32c3");
    assert_eq!((start, &words[..2], entry), (0x4200_0000, &[0xAEDB_041D; 2][..], 0x4200_0008));
}

/// docs/boards.md gives these counts.
#[test]
fn one_chip_of_every_family_links_or_is_refused_with_a_reason() {
    let compiler = Compiler::from_environment();
    let level = OptimisationLevel::Size;
    let program = compiler.il(&Sources::from_text(Path::new("main.py"), HELLO.to_owned()), level).result.unwrap();
    let mut families = BTreeMap::new();
    for chip in xc_probe::chips() {
        let first: &mut Option<_> = families.entry(chip.family).or_default();
        *first = first.or(chip.refusal.is_none().then_some(chip.name));
    }
    for chip in families.values().flatten() {
        let target = &xc_probe::target_for_chip(chip, None).unwrap();
        let options = xc_backend::Options {
            target,
            level,
            heap_size: None,
            objects: &[],
            statistics: false,
            optimises_hot_code_only: false,
            cache: None,
        };
        let elf = compiler.executable(&program, &options).unwrap_or_else(|error| panic!("{chip}: {error}"));
        assert_eq!(xc_device::Image::parse(&elf).unwrap().segments()[0].address, target.flash.start, "{chip}");
    }
    let counts = format!("{} of the {} families", families.values().flatten().count(), families.len());
    assert!(include_str!("../../../../docs/boards.md").contains(&counts), "{counts}");
}

#[test]
fn a_chip_is_found_by_name_or_near_names_are_offered() {
    let project = Project::new(&[("main.py", HELLO), ("timed.py", "import time\ntime.sleep(1)\n")]);
    project.xc("build main.py --chip STM32G071RX").refused("did you mean 'STM32G071R");
    project.xc("build main.py --chip STM32G07").refused("several chips");
    project.xc("build main.py --chip esp32s3").refused("not a Cortex-M or an RV32");
    project.xc("build main.py --chip RP2040 --target microbit").refused("has the chip nRF51822_xxAA, not RP2040");
    project.xc("build timed.py --chip STM32G071RB").printed("");
    project.xc("build timed.py --chip STM32L053R8").refused("`xc targets STM32L053R8");
    let file = project.xc("targets STM32L053R8").stdout;
    project.write("my board.toml", format!("\u{feff}clock = {{ frequency = 16_000_000 }}\r\n{file}"));
    crate::finish(project.command("build timed.py --target").arg("my board.toml")).printed("");
}

#[test]
fn a_users_target_file_can_have_its_own_linker_script() {
    let script = format!(
        "{}\nASSERT(__xc_stack_size == 8192, \"not this stack\")\n",
        include_str!("../../../../linker-scripts/sections.ld")
    );
    let file = |stack| format!("inherits = \"cortex-m3\"\nstack = \"{stack}\"\nlinker_script = \"my.ld\"\n");
    let project =
        Project::new(&[("main.py", HELLO), ("b/my.ld", &script), ("b/8.toml", &file("8K")), ("b/4.toml", &file("4K"))]);
    project.xc("run main.py --target b/8.toml").printed("hello\n");
    project.xc("run main.py --target b/4.toml").refused("not this stack");
    project.write("bad.toml", "inherits = \"pico\"\n[machine]\npins = { 'A\"' = 1 }\n");
    project.xc("build main.py --target bad.toml").refused("only letters, digits");
}

#[test]
fn triples_and_listed_names_are_targets() {
    let project = Project::main(HELLO);
    project.xc("run main.py --target thumbv7em-none-eabihf").printed("hello\n");
    project.xc("build main.py --target x86_64-unknown-linux-gnu").refused("cannot compile for x86_64");
    project.xc("run main.py --target pico2").refused("--probe auto");
    let listed = project.xc("targets").stdout;
    assert!(xc_targets::board_names().chain(xc_targets::processor_names()).all(|name| listed.contains(name)));
}

#[test]
fn a_fault_and_an_overrun_name_their_line_on_every_kind_of_processor() {
    let fault = "from machine import mem32\ndef peek(address):\n    return mem32[address]\nprint(peek(ADDRESS))\n";
    for (target, address) in
        [("riscv32", "0"), ("cortex-m0", "0x70000000"), ("cortex-m33", "0xF0000000"), ("cortex-a9", "0")]
    {
        let finished = Project::main(&fault.replace("ADDRESS", address)).xc(&format!("run main.py --target {target}"));
        let has_lines = finished.stderr.contains("line 4, in <module>") && finished.stderr.contains("line 3, in peek");
        assert!(
            finished.status == 139 && has_lines && finished.stderr.contains("CPU fault"),
            "{target}: {finished:#?}"
        );
    }
    // No function recurses, so none checks the stack.
    let chain: String = (0..200).map(|n| format!("def f{n}(x):\n    return f{}(x) + x\n", n + 1)).collect();
    let project = Project::main(&format!("{chain}def f200(x):\n    return x\nprint(f0(len(str(id(f0)))))\n"));
    for target in ["riscv32", "cortex-m3", "cortex-m33", "cortex-a9", "microbit", "microbit --probe qemu"] {
        let (base, flags) = target.split_once(' ').unwrap_or((target, ""));
        project.write("small.toml", format!("inherits = \"{base}\"\nstack = 1024\n"));
        let finished = project.xc(&format!("run main.py -O0 --target small.toml {flags}"));
        let is_explained = finished.stderr.contains("line 2, in f0") && finished.stderr.contains("the stack overran");
        assert!(finished.status == 139 && is_explained, "{target}: {finished:#?}");
    }
}
