//! The `machine` module against QEMU's models of peripherals, interrupt handlers, and the proof that they do not allocate.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

use xc_device::qemu::Emulator;
use xc_device::{Device, Image, RunOptions};

use crate::Project;

const BOARDS: [&str; 2] = ["microbit", "hifive1b"];

fn example(name: &str) -> Project {
    Project::main(&std::fs::read_to_string(crate::in_repository(&format!("examples/{name}.py"))).unwrap())
}

#[test]
fn blink_drives_the_pin_that_it_reads_back() {
    for board in BOARDS {
        example("blink").xc(&format!("run main.py --target {board}")).printed(&"high\nlow\n".repeat(3));
    }
}

#[test]
fn a_timer_interrupts_the_main_loop() {
    for board in ["microbit", "hifive1b", "stm32f4-discovery", "microbit --probe qemu"] {
        let finished = example("timer_interrupt").xc(&format!("run main.py --timeout 60 --target {board}"));
        finished.printed("tick 1\ntick 2\ntick 3\ntick 4\ntick 5\n");
    }
}

#[test]
fn the_uart_echoes() {
    let project = example("uart_echo");
    project.write("f1.toml", "inherits = \"bluepill\"\nram = { start = 0x20000000, size = \"8K\" }\nemulator = { machine = \"stm32vldiscovery\" }\n");
    for board in ["microbit", "hifive1b", "stm32f4-discovery", "f1.toml"] {
        let mut command = project.command(&format!("run main.py --serial --timeout 60 --target {board}"));
        let mut xc = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut lines) = (xc.stdin.take().unwrap(), BufReader::new(xc.stdout.take().unwrap()).lines());
        for (shown, typed) in
            [("Type a line:", "a line longer than any of the FIFOs"), ("A LINE LONGER THAN ANY OF THE FIFOS", "quit")]
        {
            assert_eq!(lines.next().unwrap().unwrap(), shown, "{board}");
            writeln!(input, "{typed}").unwrap();
        }
        assert_eq!(lines.next().unwrap().unwrap(), "echoed 1 lines");
        assert!(xc.wait().unwrap().success());
    }
}

/// In QEMU's FE310, as on the chip, an output can be read back as an input.
#[test]
fn the_chosen_edges_of_a_pin_call_its_handler_which_can_use_the_uart() {
    let program = "\
import time
from machine import UART, Pin
uart, pin = UART(0), Pin(2, Pin.OUT, value=0)
for trigger in (Pin.IRQ_RISING, Pin.IRQ_FALLING, Pin.IRQ_RISING | Pin.IRQ_FALLING, 0):
    pin.irq(lambda pin: uart.write('up ' if pin.value() else b'down '), trigger)
    for _ in range(2):
        pin.toggle()
        time.sleep(0.02)
    uart.write(bytearray(b'| '))
";
    Project::main(program).xc("run main.py --target hifive1b --serial").printed("up | down | up down | | ");
}

#[test]
fn spi_i2c_and_adc_talk_to_qemus_models() {
    // Nothing is on the bus, and the converter gives 7, 14 and so on.
    let stm32 = "from machine import ADC, SPI\nadc = ADC('PA1')\nprint(SPI(1, 4_000_000).read(2), adc.read_u16() >> 4, adc.read_u16() >> 4)\n";
    Project::main(stm32).xc("run main.py --target stm32f4-discovery --timeout 60").printed("b'\\x00\\x00' 7 14\n");
    // The micro:bit's accelerometer gives its identity.
    let nrf = "from machine import I2C\nprint(I2C(0, scl=0, sda=30).readfrom_mem(0x1D, 0x0D, 1).hex())\n";
    Project::main(nrf).xc("run main.py --target microbit --timeout 60").printed("5a\n");
}

#[test]
fn the_software_buses_talk_to_models_of_devices() {
    Project::main(include_str!("software_buses.py")).xc("run main.py -O0 --timeout 60").printed("done\n");
}

#[test]
fn what_a_handler_shares_is_read_afresh_and_whole() {
    let program = "\
import time
from machine import Timer, disable_irq, enable_irq
class State:
    def __init__(self):
        self.turns = 0
state, samples, done, wide, limit = State(), [0] * 4, False, 0, 10**9
def tick(timer):
    global done, wide
    state.turns += 1
    wide = 0xFFFF_FFFF if wide >> 32 else 1 << 32
    samples[state.turns % 4] = state.turns
    done = state.turns >= limit
timer = Timer(freq=2000, callback=tick)
while state.turns < 20:
    pass
while samples[1] < 40:
    pass
limit = 400
while not done:
    assert wide in (0xFFFF_FFFF, 1 << 32)
saved = disable_irq()
before = state.turns
time.sleep(0.02)
print(state.turns - before)
enable_irq(saved)
once = Timer(-1) if TWO else timer
once.init(mode=Timer.ONE_SHOT, period=1, callback=lambda timer: print('once'))
time.sleep(0.5)
";
    for (flags, two) in
        [("microbit", "True"), ("microbit -O0", "True"), ("hifive1b", "False"), ("hifive1b -Os", "False")]
    {
        Project::main(&program.replace("TWO", two))
            .xc(&format!("run main.py --timeout 60 --target {flags}"))
            .printed("0\nonce\n");
    }
}

#[test]
fn a_handler_keeps_the_interrupted_codes_floating_point_registers() {
    let program = "\
from machine import interrupt, mem32
from numpy import float32
level, served = float32(1), False
@interrupt(NUMBER)
def handler():
    global level, served
    served = True
    CLEAR
    level = level * float32(1.5) + float32(0.25)
total = float32(0)
for n in range(8):
    total = total * float32(0.5) + float32(n)
    served = False
    mem32[PEND] = 1
    while not served:
        pass
print(total, int(level))
";
    for (target, number, pend, clear) in
        [("riscv32imafc", "3", "0x2000000", "mem32[0x2000000] = 0"), ("cortex-m4f", "0", "0xE000E200", "pass")]
    {
        let program = program.replace("NUMBER", number).replace("PEND", pend).replace("CLEAR", clear);
        Project::main(&program).xc(&format!("run main.py --timeout 60 --target {target}")).printed("12.015625 37\n");
    }
}

#[test]
fn an_exception_in_a_handler_ends_the_program_with_its_traceback() {
    let program = "from machine import Timer\nsamples = [0]\ndef tick(timer):\n    samples[0] += 1\n    samples[samples[0]] = 1\n\
        Timer(period=1, callback=tick)\ntry:\n    while True:\n        pass\nexcept IndexError:\n    print('caught')\n";
    for board in BOARDS {
        let finished = Project::main(program).xc(&format!("run main.py --timeout 60 --target {board}"));
        let is_shown = finished.stderr.contains("line 5, in tick")
            && finished.stderr.ends_with("IndexError: list assignment index out of range\n");
        assert!(finished.status == 1 && finished.stdout.is_empty() && is_shown, "{finished:#?}");
    }
}

#[test]
fn an_allocation_is_shown_with_the_calls_that_lead_to_it() {
    let project = Project::main(
        "from machine import Timer\nlog = []\ndef record(n):\n    log.append(n)\ndef tick(timer):\n    record(1)\nTimer(period=5, callback=tick, hard=True)\n",
    );
    for command in ["check", "build", "build -O0"] {
        let finished = project.xc(&format!("{command} main.py --target pico"));
        finished.refused("the interrupt handler 'tick' ");
        finished.refused("main.py:4:5");
        finished.refused("'record' is called here");
    }
}

#[test]
fn no_alloc_allows_arithmetic_and_raising_but_not_making_or_catching() {
    let with = |body: &str| {
        Project::main(&format!(
            "from machine import no_alloc\n@no_alloc\ndef work(xs, n):\n    {body}\nprint(work([3, 4], 2))\n"
        ))
    };
    with("if n > 5:\n        raise ValueError(f'{n} is too many')\n    return sum(xs) // n, max(xs), xs[n - 1]")
        .xc("run main.py")
        .printed("(3, 4, 4)\n");
    for body in [
        "return xs + xs",
        "return str(n)",
        "while True:\n        xs = [n]",
        "try:\n        return xs[n]\n    except IndexError:\n        return 0",
    ] {
        with(body).xc("check main.py").refused("'work', which is @no_alloc, can allocate memory here");
    }
    let stores = "from machine import interrupt\nname = 'idle'\n@interrupt(1)\ndef handler():\n    global name\n    name = 'busy'\nprint(name)\n";
    Project::main(stores).xc("run main.py").printed("idle\n");
    Project::main(&format!("{stores}name = name * len(name)\n")).xc("check main.py").refused("stores an object here");
}

#[test]
fn a_hard_handler_stores_constants_and_members_and_fills_a_bounded_deque() {
    for flags in ["microbit", "hifive1b -O0"] {
        Project::main(include_str!("deferred/no_heap.py"))
            .xc(&format!("run main.py --timeout 60 --target {flags}"))
            .printed("Phase.DONE done [7, 8, 9]\n");
    }
}

#[test]
fn no_alloc_is_not_charged_with_a_class_that_only_other_code_calls() {
    let classes: String = (0..20).map(|n| format!("class C{n}:\n    def go(self): return {n}\n")).collect();
    let objects: String = (0..20).map(|n| format!("C{n}(), ")).collect();
    let program = format!(
        "from machine import no_alloc\n{classes}class Greedy:\n    def go(self): return len(str(self) * 0)\n\
         parts = [{objects}Greedy()]\nprint(sum(part.go() for part in parts))\n\
         @no_alloc\ndef work(part):\n    return 0 if isinstance(part, Greedy) else part.go()\nprint(work(parts[7]))\n"
    );
    Project::main(&program).xc("run main.py -O0").printed("190\n7\n");
    Project::main(&program.replace("part, Greedy", "part, C0")).xc("check main.py").refused("can allocate memory here");
}

#[test]
fn what_the_target_lacks_is_refused() {
    Project::main("from machine import Pin\nPin(1, Pin.OUT)\n")
        .xc("build main.py")
        .refused("no drivers for this target");
    for (statement, complaint) in [
        ("PWM(1)", "no PWM on this chip"),
        ("Pin(32)", "no such pin"),
        ("Pin('PA5')", "no such pin"),
        ("Signal(99, Pin.OUT)", "no such pin"),
        ("UART(1)", "no such UART"),
        ("SPI(0).init(sck=99)", "no such pin"),
        ("Pin(1, 9)", "no such mode"),
    ] {
        let program = format!("from machine import *\n{statement}\n");
        Project::main(&program).xc("check main.py --target microbit").refused(complaint);
    }
    let handler = "from machine import interrupt\ninterrupt(1)(lambda: None)\n";
    Project::main(handler).xc("build main.py --target cortex-a9").refused("interrupt controller");
    let mistakes = "from machine import UART, Pin, mem16\none, name = [1][0], ['PA5'][0]\n\
        for make in (lambda: Pin(32 * one), lambda: Pin(name), lambda: UART(one), lambda: mem16[0x20000001]):\n    \
        try:\n        make()\n    except ValueError as error:\n        print(error)\n";
    Project::main(mistakes).xc("run main.py --target microbit").printed(
        "the board has no such pin\nthe board has no such pin\nthe chip has no such UART\n\
         the address is not aligned to the size of the access\n",
    );
}

#[test]
fn callbacks_that_need_the_heap_run_at_safe_points() {
    for flags in ["microbit", "hifive1b -O0"] {
        Project::main(include_str!("deferred/work.py"))
            .xc(&format!("run main.py --timeout 60 --stats counted.json --target {flags}"))
            .printed(include_str!("deferred/work.out"));
    }
}

#[test]
fn an_interrupt_anywhere_in_the_memory_manager_corrupts_nothing() {
    Project::main(include_str!("deferred/every_instruction.py"))
        .xc("run main.py --timeout 120 --target riscv32 --stats counted.json")
        .printed("True\nTrue True True\n");
}

#[test]
fn a_handler_that_raises_anywhere_in_the_allocator_is_reported_whole() {
    let project = Project::main(include_str!("deferred/raising.py"));
    project.xc("build main.py --target riscv32 -o main.elf");
    let elf = project.read("main.elf");
    let (image, target) = (Image::parse(&elf).unwrap(), xc_targets::Target::load("riscv32").unwrap());
    for moment in (0..900).step_by(7) {
        let mut options =
            RunOptions { statistics: true, timeout: Some(Duration::from_mins(1)), ..RunOptions::default() };
        options.surroundings.arguments = vec!["main.py".into(), moment.to_string()];
        let (mut emulator, mut report) = (Emulator::new(&target).unwrap(), Vec::new());
        emulator.load(&image).unwrap();
        xc_device::run(&mut emulator, &image, &options, &mut std::io::sink(), &mut report).unwrap();
        let (report, odd) = (String::from_utf8_lossy(&report), moment % 2);
        let last = format!("ValueError: {moment}{}{}\n", ".".repeat(290 + odd), ",".repeat(500 + odd));
        assert!(report.contains("in on_time") && report.ends_with(&last), "{moment}: {report}");
    }
}

#[test]
fn explain_says_which_callbacks_are_deferred_and_a_full_queue_is_loud() {
    let project = Project::main(
        "import time\nfrom machine import Timer\nlog = []\ndef note(timer):\n    log.append(1)\n    time.sleep_ms(30)\n\
        def tick(timer):\n    pass\nTimer(period=1, callback=note)\nTimer(period=5, callback=tick)\nwhile len(log) < 3:\n    pass\n",
    );
    let explained = project.xc("build main.py --target microbit --explain").stdout;
    assert!(explained.contains("main.py:4: the callback 'note' is deferred, since main.py:5 "), "{explained}");
    assert!(explained.contains("main.py:7: the callback 'tick' runs in the interrupt"), "{explained}");
    let finished = project.xc("run main.py --target microbit --timeout 60");
    assert!(
        finished.status == 0 && finished.stderr.contains("the queue of deferred handlers was full"),
        "{finished:#?}"
    );
}
