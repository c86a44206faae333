//! The host's ends of the two rings.

use std::mem::offset_of;

use crate::protocol::{ControlBlock, Ring};
use crate::{Device, Error, Image, Result};

pub struct Channel {
    output: End,
    input: End,
}

/// What never changes about a ring. It is read once, before the program can overwrite it.
struct End {
    descriptor: u32,
    buffer: u32,
    size: u32,
}

const WRITE_OFFSET: u32 = offset_of!(Ring<u32>, write_offset) as u32;
const READ_OFFSET: u32 = offset_of!(Ring<u32>, read_offset) as u32;

impl Channel {
    pub fn find(device: &mut dyn Device, image: &Image) -> Result<Channel> {
        let control = image.required_symbol("_SEGGER_RTT")?;
        let mut end = |offset: usize| {
            let descriptor = control + offset as u32;
            let words = device.read_words(descriptor + offset_of!(Ring<u32>, buffer) as u32, 2)?;
            Ok::<_, Error>(End { descriptor, buffer: words[0], size: words[1] })
        };
        let output = end(offset_of!(ControlBlock<u32>, output))?;
        Ok(Channel { output, input: end(offset_of!(ControlBlock<u32>, input))? })
    }

    /// Takes all that the program has written.
    pub fn receive(&self, device: &mut dyn Device) -> Result<Vec<u8>> {
        let ring = &self.output;
        let (written, read) = ring.offsets(device)?;
        let mut bytes = vec![0; ((written + ring.size - read) % ring.size) as usize];
        if !bytes.is_empty() {
            let before_the_end = bytes.len().min((ring.size - read) as usize);
            let (first, second) = bytes.split_at_mut(before_the_end);
            device.read(ring.buffer + read, first)?;
            device.read(ring.buffer, second)?;
            device.write_word(ring.descriptor + READ_OFFSET, written)?;
        }
        Ok(bytes)
    }

    /// How many bytes [`Channel::send`] can take once the program has read everything.
    pub fn input_capacity(&self) -> usize {
        self.input.size as usize - 1
    }

    pub fn send(&self, device: &mut dyn Device, bytes: &[u8]) -> Result<()> {
        let ring = &self.input;
        let (written, _) = ring.offsets(device)?;
        let (first, second) = bytes.split_at(bytes.len().min((ring.size - written) as usize));
        device.write(ring.buffer + written, first)?;
        device.write(ring.buffer, second)?;
        device.write_word(ring.descriptor + WRITE_OFFSET, (written + bytes.len() as u32) % ring.size)
    }
}

impl End {
    fn offsets(&self, device: &mut dyn Device) -> Result<(u32, u32)> {
        match device.read_words(self.descriptor + WRITE_OFFSET, 2)?[..] {
            [written, read] if written < self.size && read < self.size => Ok((written, read)),
            _ => Err(Error::ChannelBroken),
        }
    }
}
