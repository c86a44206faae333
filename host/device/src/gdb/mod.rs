//! Lets gdb control a program, while xc still shows its output and tracebacks.

mod board;
mod registers;
mod relay;

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};

use gdbstub::conn::{Connection, ConnectionExt};

use crate::system::Socket;
pub use board::{Halting, serve_board};
pub use relay::serve_emulator;

/// The connection to gdb. `gdbstub`'s own cannot look ahead on a Unix socket.
struct Gdb(BufReader<Socket>);

impl Gdb {
    fn new(socket: Socket) -> Gdb {
        Gdb(BufReader::new(socket))
    }
}

impl Connection for Gdb {
    type Error = io::Error;

    fn write(&mut self, byte: u8) -> io::Result<()> {
        Write::write_all(self.0.get_mut(), &[byte])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl ConnectionExt for Gdb {
    fn read(&mut self) -> io::Result<u8> {
        let mut byte = [0];
        self.0.read_exact(&mut byte).map(|()| byte[0])
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        self.0.get_ref().set_nonblocking(true)?;
        let first = self.0.fill_buf().map(|bytes| bytes.first().copied());
        self.0.get_ref().set_nonblocking(false)?;
        match first {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            other => other?.map(Some).ok_or(ErrorKind::UnexpectedEof.into()),
        }
    }
}
