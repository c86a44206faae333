//! The two ends of a kernel's pipes, as RPCs of ARTIQ's whose values are bytes.

/// An asynchronous RPC that has more waits until it has been sent.
pub const LONGEST_BUFFERED: u32 = 4076;
/// The numbers of the two services, as in `host/python/xc/artiq/kasli/_session.py`.
const WRITE: u32 = 1;
const READ: u32 = 2;

/// An address and a length.
pub type Slice = [u32; 2];

unsafe extern "C" {
    fn xc_kasli_rpc_send(service: u32, tags: &Slice, arguments: &[u32; 1]);
    fn xc_kasli_rpc_send_async(service: u32, tags: &Slice, arguments: &[u32; 1]);
    fn xc_kasli_rpc_recv(room: u32) -> u32;
}

fn slice_of(bytes: &[u8]) -> Slice {
    [bytes.as_ptr() as u32, bytes.len() as u32]
}

/// Gives how many bytes were moved.
pub fn write(address: u32, length: u32) -> u32 {
    let bytes = [address, length];
    // SAFETY: the one argument is what the tags say, and is copied before this returns.
    unsafe { xc_kasli_rpc_send_async(WRITE, &slice_of(b"B:n"), &[&raw const bytes as u32]) };
    length
}

/// Waits for some bytes, and gives how many came. A host that sends none or too many ends the kernel.
pub fn read(address: u32, most: u32) -> u32 {
    let mut result: Slice = [0; 2];
    // SAFETY: the argument and the room for the result are what the tags say, and the bytes fit at the address.
    unsafe {
        xc_kasli_rpc_send(READ, &slice_of(b"i:B"), &[&raw const most as u32]);
        let length = xc_kasli_rpc_recv(&raw mut result as u32);
        if length == 0 || length > most {
            super::park();
        }
        xc_kasli_rpc_recv(address);
        length
    }
}
