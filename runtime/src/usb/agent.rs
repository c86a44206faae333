//! Does for xc what a debug probe would: `protocol::cable` has the commands.

use super::inbox::Inbox;
use super::port::{LONGEST_SENT, Port};
use super::restart::restart;
use crate::protocol::cable::{self, HEADER_SIZE};

/// The program counter, the stack pointer, the return address and the frame pointer of the code that waits meanwhile.
pub type Registers = [u32; 4];

pub struct Agent {
    /// The memory that has yet to be sent.
    reply: *const u8,
    reply_length: usize,
    registers: Registers,
    /// How many more polls the program stands still for, unless xc is heard from.
    pub halt_polls: u32,
}

impl Agent {
    pub const IDLE: Agent = Agent { reply: core::ptr::null(), reply_length: 0, registers: [0; 4], halt_polls: 0 };

    pub fn greet(&mut self) {
        self.reply_with(cable::GREETING.as_ptr(), HEADER_SIZE);
    }

    fn reply_with(&mut self, start: *const u8, length: usize) {
        (self.reply, self.reply_length) = (start, length);
    }

    /// Carries out commands until it has to wait for the host.
    pub fn serve(&mut self, port: &mut Port, inbox: &mut Inbox, registers: &Registers) {
        while self.send_reply(port) && (self.obey(inbox, registers).is_some() || !inbox.receive(port).is_empty()) {}
    }

    /// Gives whether all of it has gone.
    fn send_reply(&mut self, port: &mut Port) -> bool {
        let length = self.reply_length.min(LONGEST_SENT);
        // SAFETY: xc asks only for the target's RAM and flash, and the program is not running.
        if length != 0 && port.send(unsafe { core::slice::from_raw_parts(self.reply, length) }) {
            self.reply_with(self.reply.wrapping_add(length), self.reply_length - length);
        }
        self.reply_length == 0
    }

    /// Gives nothing if no whole command has come.
    fn obey(&mut self, inbox: &mut Inbox, registers: &Registers) -> Option<()> {
        let (&[command, _, low, high, address @ ..], rest) = inbox.bytes().split_first_chunk::<HEADER_SIZE>()?;
        let (address, length) = (u32::from_le_bytes(address) as *mut u8, usize::from(u16::from_le_bytes([low, high])));
        let data = rest.get(..if command == cable::WRITE { length } else { 0 })?;
        match command {
            cable::READ => self.reply_with(address, length),
            // SAFETY: xc writes only what `protocol` lets a host write, and the program is not running.
            cable::WRITE => unsafe { address.copy_from_nonoverlapping(data.as_ptr(), data.len()) },
            cable::HALT => {
                (self.registers, self.halt_polls) = (*registers, 1);
                self.reply_with(self.registers.as_ptr().cast(), size_of::<Registers>());
            }
            cable::RESUME => self.halt_polls = 0,
            cable::RESTART => restart(),
            _ => self.greet(),
        }
        if self.halt_polls != 0 {
            self.halt_polls = super::LONG_WAIT;
        }
        inbox.discard(HEADER_SIZE + data.len());
        Some(())
    }
}
