//! What is checked against the makers' SVD files: `xc svd`, and the boards' start-up steps.
//!
//! Each step is written with its register's and fields' names, and compared with `start_up.log`.

pub mod chip;

use expect_test::expect_file;
use xc_targets::{Step, Target};

use self::chip::{Chip, svd_path};
use crate::{Project, finish};

#[test]
fn the_start_up_steps_use_the_right_registers() {
    let mut log = String::new();
    for (board, svd) in [("microbit", "nrf51"), ("microbit-v2", "nrf52"), ("pico", "rp2040"), ("pico2", "RP2350")] {
        let (chip, target) = (Chip::read(svd), Target::load(board).unwrap());
        log += &format!("{board}\n");
        for step in target.setup {
            log += &match step {
                Step::Write { write, value } => format!("    write {}\n", chip.describe(write, value)),
                Step::Wait { wait, bits } => format!("    wait  {}\n", chip.describe(wait, bits)),
            };
        }
        let clock = target.clock.unwrap();
        for address in
            [clock.latch.map(|[address, _]| address), clock.counter, clock.counter_high].into_iter().flatten()
        {
            log += &format!("    clock {}\n", chip.register_name(address));
        }
    }
    expect_file!["start_up.log"].assert_eq(&log);
}

#[test]
fn a_field_write_is_the_load_and_store_that_c_would_use() {
    let project = Project::main("from chip import GPIOD\nGPIOD.MODER.MODER12 = 1\nGPIOD.BSRR.BS12 = 1\n");
    finish(project.command("svd -o chip.py").arg(svd_path("STM32F40x"))).printed("");
    let llvm = project.xc("build main.py --target cortex-m4f --emit llvm").stdout;
    let lines: Vec<_> = llvm.lines().skip_while(|line| !line.contains("volatile")).take(5).collect();
    let expected = [
        "load volatile i32, ptr inttoptr (i32 1073875968 to ptr)".to_owned(),
        format!(", {}", !(3 << 24)),
        format!(", {}", 1 << 24),
        "ptr inttoptr (i32 1073875968 to ptr)".to_owned(),
        "store volatile i32 4096, ptr inttoptr (i32 1073875992 to ptr)".to_owned(),
    ];
    assert!(lines.len() == 5 && lines.iter().zip(&expected).all(|(line, part)| line.contains(part)), "{lines:#?}");
    assert_eq!(llvm.matches(" volatile ").count(), 3);
}

#[test]
fn a_generated_module_drives_a_peripheral_from_a_handler() {
    let project = Project::main(
        "from chip import GPIO, IRQ_TIMER1, TIMER1\nfrom machine import interrupt\n\
         @interrupt(IRQ_TIMER1)\ndef tick():\n    TIMER1.EVENTS_COMPARE0.write(0)\n    GPIO.OUT.PIN13 = 1\n\
         GPIO.PIN_CNF13.write(1)\nTIMER1.CC0.write(100)\nTIMER1.INTENSET.COMPARE0 = 1\nTIMER1.TASKS_START.write(1)\n\
         while not GPIO.IN.PIN13:\n    pass\nprint(hex(GPIO.OUT.read()))\nTIMER1.PRESCALER.PRESCALER = 16\n",
    );
    finish(project.command("svd -o chip.py --only GPIO --only TIMER1").arg(svd_path("nrf51"))).printed("");
    let finished = project.xc("run main.py --target microbit --timeout 60");
    assert!(finished.stdout == "0x2000\n" && finished.stderr.ends_with("does not fit the field\n"), "{finished:#?}");
    project.write("main.py", "from chip import GPIO\nGPIO.IN.PIN13 = 1\n");
    project.xc("check main.py").refused("PIN13");
}

#[test]
fn a_makers_text_stays_text_and_a_bad_file_is_refused() {
    let svd = r#"<device><name>X</name><peripherals><peripheral><name>class</name><baseAddress>0x80800000</baseAddress>
        <registers><register><name>1st</name><addressOffset>2</addressOffset><size>16</size>
        <description>"""; print("no") \</description><fields>
        <field><name>read</name><bitOffset>4</bitOffset><bitWidth>4</bitWidth></field>
        <field><name>DONE</name><bitOffset>0</bitOffset><bitWidth>1</bitWidth><modifiedWriteValues>oneToClear</modifiedWriteValues></field>
        </fields></register></registers></peripheral></peripherals></device>"#;
    let main =
        "from chip import class_\nclass_.N1st.write(0x8001)\nclass_.N1st.read_ = 5\nprint(hex(class_.N1st.read()))\n";
    let project = Project::new(&[("x.svd", svd), ("main.py", main)]);
    project.xc("svd x.svd -o chip.py").printed("");
    project.xc("run main.py").printed("0x8050\n");
    project.xc("svd x.svd -o main.py").refused("will not replace it");
    project.xc("svd x.svd --only UART").refused("no peripheral named 'UART', only class");
    project.xc("svd main.py").refused("not an SVD file");
}
