//! Joins an emulated board's first UART to xc's own stdin and stdout.

use std::io;
use std::thread::{self, JoinHandle};

use anyhow::Result;
use tempfile::TempDir;
use xc_device::qemu::Emulator;
use xc_device::system::{Listener, Socket};

use crate::console::Stdout;

/// Drop it after the emulator: it then waits until all that the board sent has been shown.
pub struct SerialPort {
    folder: TempDir,
    output: Option<JoinHandle<io::Result<u64>>>,
}

const SOCKET: &str = "serial";

impl SerialPort {
    pub fn connect(emulator: &mut Emulator) -> Result<SerialPort> {
        let folder = tempfile::Builder::new().prefix("xc-").tempdir().map_err(xc_device::Error::Scratch)?;
        let path = folder.path().join(SOCKET);
        let listener = Listener::bind(&path)?;
        // QEMU takes a doubled comma for a comma.
        let path = path.display().to_string().replace(',', ",,");
        emulator
            .arguments
            .extend(["-chardev", &format!("socket,id=uart,path={path}"), "-serial", "chardev:uart"].map(str::to_owned));
        let output = thread::spawn(move || {
            let (mut board, _) = listener.accept()?;
            let mut input = board.try_clone()?;
            thread::spawn(move || io::copy(&mut io::stdin(), &mut input));
            io::copy(&mut board, &mut Stdout)
        });
        Ok(SerialPort { folder, output: Some(output) })
    }
}

impl Drop for SerialPort {
    fn drop(&mut self) {
        // If QEMU never connected, this ends the wait for it.
        drop(Socket::connect(self.folder.path().join(SOCKET)));
        drop(self.output.take().map(JoinHandle::join));
    }
}
