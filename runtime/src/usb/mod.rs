//! The console over a Pico's USB cable.
//!
//! The program writes to the same ring and asks through the same mailbox as ever. Whoever opens the port is taken for a
//! terminal, and gets the ring's bytes. xc sends a greeting, and then reads and writes memory as it would by a probe.
//! All of it happens in the controller's interrupt, or in a poll by code that waits with interrupts masked.

mod agent;
mod bus;
mod inbox;
mod port;
mod restart;
mod terminal;

use core::arch::{asm, naked_asm};
use core::mem::MaybeUninit;

use usb_device::bus::UsbBusAllocator;

use self::agent::{Agent, Registers};
use self::bus::Bus;
use self::inbox::Inbox;
use self::port::Port;
use self::terminal::Terminal;
pub use self::terminal::{flush, serve, stand_in};
use crate::chips::rp as chip;
use crate::protocol::cable;
use crate::volatile::Shared;
use crate::{host, interrupts, processor};

pub const INTERRUPT: u32 = chip::IRQ_USBCTRL_IRQ;
/// The polls for which a halted program waits for xc: some ten seconds.
const LONG_WAIT: u32 = 8_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Listener {
    Nobody,
    Terminal,
    Xc,
}

struct Link {
    port: Port,
    listener: Listener,
    inbox: Inbox,
    terminal: Terminal,
    agent: Agent,
}

static mut ALLOCATOR: MaybeUninit<UsbBusAllocator<Bus>> = MaybeUninit::zeroed();
static mut LINK: MaybeUninit<Link> = MaybeUninit::zeroed();
static HAS_LINK: Shared = Shared::new(0);
/// Whether xc has been the host through this port. The mailbox is then not a probe's.
static HAS_SERVED_XC: Shared = Shared::new(0);
/// Whether a terminal has had all the output, so that no interrupt is coming that would send more.
static IS_IDLE: Shared = Shared::new(0);

/// The chip's port calls this once, when it has given the controller its clock and reset it.
#[unsafe(no_mangle)]
pub extern "C" fn xc_usb_start() {
    let (allocator, link) = (&raw mut ALLOCATOR, &raw mut LINK);
    // SAFETY: this runs once, before the interrupt is enabled.
    let Some(port) = Port::new(unsafe { (*allocator).write(UsbBusAllocator::new(Bus::new())) }) else { return };
    let mut agent = Agent::IDLE;
    agent.halt_polls = if restart::is_awaited() { LONG_WAIT } else { 0 };
    let made = Link { port, listener: Listener::Nobody, inbox: Inbox::EMPTY, terminal: Terminal::default(), agent };
    // SAFETY: as above.
    unsafe { (*link).write(made) };
    HAS_LINK.set(1);
    poll();
    processor::enable_interrupt(INTERRUPT);
}

/// Gives nothing if the controller has not been started.
#[inline(always)]
fn with_link<T>(work: impl FnOnce(&mut Link) -> T) -> Option<T> {
    let (link, were_allowed) = (&raw mut LINK, interrupts::xc_interrupts_mask());
    // SAFETY: it has been made, interrupts are masked, and no `work` comes back here.
    let result = (HAS_LINK.get() != 0).then(|| work(unsafe { (*link).assume_init_mut() }));
    interrupts::xc_interrupts_restore(were_allowed);
    result
}

/// The program has added to the output ring.
#[inline(always)]
pub fn note_output() {
    if IS_IDLE.get() != 0 {
        processor::set_pending(INTERRUPT, true);
    }
}

/// For a loop that waits for the host, perhaps with interrupts masked.
#[inline(always)]
pub fn attend() {
    if HAS_SERVED_XC.get() != 0 {
        poll();
    }
}

#[inline(never)]
fn poll() {
    let (here, stack, frame);
    // SAFETY: it only copies registers.
    unsafe { asm!("mov {}, pc", "mov {}, sp", "mov {}, r7", out(reg) here, out(reg) stack, out(reg) frame) };
    let registers = [here, stack, 0, frame];
    work(&registers);
    // This frame must still be there when xc walks the stack.
    core::hint::black_box(&registers);
}

/// The port outlives the program, so that its last words can be read and the next program flashed.
pub fn park() -> ! {
    loop {
        processor::set_pending(INTERRUPT, false);
        poll();
        // No interrupt ends a `wfi` in a handler.
        if !processor::is_in_handler() {
            processor::wait_for_interrupt();
        }
    }
}

#[unsafe(naked)]
pub extern "C" fn interrupt() {
    naked_asm!("mov r0, sp", "mov r1, lr", "mov r2, r7", "ldr r3, ={}", "bx r3", ".ltorg", sym interrupted);
}

/// The processor has pushed eight words, more if it saved the floats, and one more if it had to align the stack.
extern "C" fn interrupted(pushed: &[u32; 8], exception_return: u32, frame: u32) {
    let [.., link, here, status] = *pushed;
    let size = if exception_return & 1 << 4 != 0 { 32 } else { 104 } + 4 * (status >> 9 & 1);
    work(&[here, pushed.as_ptr().addr() as u32 + size, link, frame]);
}

#[inline(never)]
fn work(registers: &Registers) {
    with_link(|link| {
        loop {
            link.step(registers);
            link.agent.halt_polls = link.agent.halt_polls.saturating_sub(1);
            if link.agent.halt_polls == 0 {
                break;
            }
        }
    });
}

impl Link {
    fn step(&mut self, registers: &Registers) {
        self.port.poll();
        if self.port.is_asked_for_boot_loader() {
            crate::rp::xc_boot_loader();
        }
        self.follow_port();
        let has_settled = self.terminal.has_settled();
        if self.listener != Listener::Xc && self.inbox.receive(&mut self.port) == cable::GREETING {
            self.listener = Listener::Xc;
            self.inbox.clear();
            self.agent.greet();
            HAS_SERVED_XC.set(1);
        }
        if self.listener == Listener::Xc {
            self.agent.serve(&mut self.port, &mut self.inbox, registers);
        } else if HAS_SERVED_XC.get() != 0 {
            host::dismiss();
        }
        let takes_output = self.listener == Listener::Terminal && has_settled && !host::is_attached();
        IS_IDLE.set((takes_output && !self.terminal.send_output(&mut self.port)).into());
    }

    fn follow_port(&mut self) {
        self.listener = match (self.listener, self.port.is_open()) {
            (Listener::Nobody, true) => {
                // Input that the program never takes must not keep the greeting out.
                if self.inbox.may_refuse_a_packet() {
                    self.inbox.clear();
                }
                self.terminal.open();
                Listener::Terminal
            }
            (Listener::Xc, false) => {
                self.inbox.clear();
                self.agent = Agent::IDLE;
                Listener::Nobody
            }
            (_, false) => Listener::Nobody,
            (same, true) => same,
        };
    }
}
