//! The socket to `xc.emulation`. Each question and each answer is a line of JSON.

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::time::Instant;

use serde_json::{Value, json};

use crate::system::Socket;
use crate::{Error, Host, Result};

pub struct Link {
    socket: BufReader<Socket>,
    /// An answer that has not come soon after never will.
    pub deadline: Option<Instant>,
}

impl Link {
    pub fn new(socket: Socket) -> Link {
        Link { socket: BufReader::new(socket), deadline: None }
    }

    pub fn ask(&mut self, question: &Value) -> Result<Value> {
        let answer = self.exchange(question).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => Error::Frozen,
            _ => Error::Bench("the Python process that runs the emulator has ended".to_owned()),
        })?;
        answer["error"].as_str().map(|error| Error::Bench(error.to_owned())).map_or(Ok(answer), Err)
    }

    fn exchange(&mut self, question: &Value) -> io::Result<Value> {
        let left = self.deadline.map(crate::time_left);
        let socket = self.socket.get_mut();
        socket.set_read_timeout(left)?;
        socket.set_write_timeout(left)?;
        socket.write_all(format!("{question}\n").as_bytes())?;
        let mut line = String::new();
        self.socket.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }
}

impl Host for Link {
    fn write(&mut self, stream: u32, bytes: &[u8]) -> Result<()> {
        self.ask(&json!({"ask": "show", "stream": stream, "data": hex::encode(bytes)})).map(drop)
    }

    fn read(&mut self, _: usize) -> Result<Vec<u8>> {
        Err(Error::NoInput)
    }
}
