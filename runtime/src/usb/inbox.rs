//! What has come from the host and has not been used yet.

use super::port::Port;

const CAPACITY: usize = 256;

pub struct Inbox {
    bytes: [u8; CAPACITY],
    length: usize,
}

impl Inbox {
    pub const EMPTY: Inbox = Inbox { bytes: [0; CAPACITY], length: 0 };

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length.min(CAPACITY)]
    }

    /// Adds the port's next packet, if there is room, and gives it.
    pub fn receive(&mut self, port: &mut Port) -> &[u8] {
        let start = self.length.min(CAPACITY);
        self.length += port.receive(&mut self.bytes[start..]);
        &self.bytes()[start..]
    }

    pub fn may_refuse_a_packet(&self) -> bool {
        self.length > CAPACITY - super::bus::PACKET_SIZE
    }

    /// Drops the oldest bytes.
    pub fn discard(&mut self, count: usize) {
        let (count, length) = (count.min(self.bytes().len()), self.bytes().len());
        self.bytes.copy_within(count..length, 0);
        self.length -= count;
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }
}
