//! Reports from a copy of a program's registers and memory, which it sent because no host can read them.

use std::time::Duration;

use crate::protocol::{Snapshot, request, stream};
use crate::{Device, Error, Event, Host, Image, Registers, Result, Waiting, report};

/// Gives the host what the request in a frame of [`stream::SNAPSHOT`] asks for.
pub fn answer_snapshot(frame: &[u8], image: &Image, host: &mut dyn Host) -> Result<()> {
    let mut rest = frame;
    let [request, pc, stack, link, frame, first, second] = take_words::<{ size_of::<Snapshot>() / 4 }>(&mut rest)?;
    let mut remains = Remains { registers: Registers { pc, stack, link, frame }, pieces: Vec::new() };
    while !rest.is_empty() {
        let [address, length] = take_words(&mut rest)?;
        remains.pieces.push((address, rest.split_off(..length as usize).ok_or(Error::ChannelBroken)?));
    }
    match request {
        request::TRACEBACK => host.traceback(&report::exception(&mut remains, image, first, second != 0)?),
        request::FAULT_RISCV => {
            let text = report::fault(&mut remains, image, [pc, stack, link, frame, first, second])?;
            host.write(stream::STDERR, text.as_bytes())
        }
        _ => Err(Error::ChannelBroken),
    }
}

fn take_words<const COUNT: usize>(bytes: &mut &[u8]) -> Result<[u32; COUNT]> {
    let words = bytes.split_off(..4 * COUNT).ok_or(Error::ChannelBroken)?.as_chunks().0;
    Ok(std::array::from_fn(|index| u32::from_le_bytes(words[index])))
}

/// A device that has stopped for good. What was not sent reads as zero.
struct Remains<'a> {
    registers: Registers,
    pieces: Vec<(u32, &'a [u8])>,
}

impl Device for Remains<'_> {
    fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<()> {
        for (offset, byte) in (0..).zip(bytes) {
            let within = |&(start, piece): &(u32, &[u8])| {
                piece.get(address.wrapping_add(offset).wrapping_sub(start) as usize).copied()
            };
            *byte = self.pieces.iter().find_map(within).unwrap_or(0);
        }
        Ok(())
    }

    fn registers(&mut self) -> Result<Registers> {
        Ok(self.registers)
    }

    fn load(&mut self, _: &Image) -> Result<()> {
        Err(Error::Frozen)
    }

    fn start(&mut self, _: &Image, _: bool) -> Result<()> {
        Err(Error::Frozen)
    }

    fn waiting(&self) -> Waiting {
        Waiting::Polls(0)
    }

    fn advance(&mut self, _: &Image, _: Duration) -> Result<Event> {
        Ok(Event::Stopped)
    }

    fn write(&mut self, _: u32, _: &[u8]) -> Result<()> {
        Err(Error::Frozen)
    }

    fn instructions(&mut self) -> Result<Option<u64>> {
        Ok(None)
    }
}
