//! The device that is a board on Renode or rp2040js, with whatever the user has wired to it.
//!
//! The package `xc.emulation` runs the emulator and the wiring. To this side it is a debug probe at the end of a socket.

mod description;
mod link;
mod server;

use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use xc_targets::Target;

use self::link::Link;
use self::server::Server;
use crate::protocol::DOORBELL;
use crate::system::Socket;
use crate::{Device, Ending, Error, Event, Host, Image, Registers, Result, Waiting};

/// Renode needs some seconds, so this is nearly all allowance for a busy host.
const START_UP_LIMIT: Duration = Duration::from_secs(150);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Emulator {
    Qemu,
    Renode,
    Rp2040js,
}

impl Emulator {
    /// The one that has a model of the target's chip and its pins.
    pub fn for_bench(target: &Target) -> Option<Emulator> {
        const RENODE: [&str; 7] = ["nrf52", "stm32f0", "stm32f1", "stm32f4", "stm32g0", "stm32h7", "fe310"];
        let chip = target.chip.as_ref()?.to_ascii_lowercase();
        let is_renodes = RENODE.iter().any(|family| chip.starts_with(family));
        if chip.starts_with("rp2040") { Some(Emulator::Rp2040js) } else { is_renodes.then_some(Emulator::Renode) }
    }

    /// QEMU starts soonest, so a target that names one of its machines gets that.
    pub fn usual(target: &Target) -> Option<Emulator> {
        if target.emulator.is_some() { Some(Emulator::Qemu) } else { Emulator::for_bench(target) }
    }

    pub fn name(self) -> &'static str {
        match self {
            Emulator::Qemu => "QEMU",
            Emulator::Renode => "Renode",
            Emulator::Rp2040js => "rp2040js",
        }
    }
}

pub struct Bench {
    target: Value,
    link: Option<Link>,
    server: Option<Server>,
}

impl Bench {
    /// `python` starts the package's server, which then serves one run after another.
    pub fn served_by(target: &Target, python: Box<dyn Fn() -> Command>) -> Bench {
        Bench { target: description::of_target(target), link: None, server: Some(Server::new(python)) }
    }

    /// For a script that has started xc. It is also the host of the program's output.
    pub fn of_script(target: &Target, socket: Socket) -> Result<(Bench, impl Host + use<>)> {
        let host = Link::new(socket.try_clone().map_err(Error::Output)?);
        Ok((Bench { target: description::of_target(target), link: Some(Link::new(socket)), server: None }, host))
    }

    fn ask(&mut self, question: Value) -> Result<Value> {
        let answer = self.link.as_mut().ok_or(Error::Frozen)?.ask(&question);
        if let Err(Error::Frozen) = answer {
            self.link = None;
            self.server.iter_mut().for_each(Server::stop);
        }
        answer
    }
}

impl Device for Bench {
    fn load(&mut self, _: &Image) -> Result<()> {
        Ok(())
    }

    fn start(&mut self, image: &Image, _: bool) -> Result<()> {
        if let (None, Some(server)) = (&self.link, &mut self.server) {
            self.link = Some(Link::new(server.start()?));
        }
        // A script starts the board when it likes.
        self.set_deadline(self.server.is_some().then(|| Instant::now() + START_UP_LIMIT));
        self.ask(json!({"ask": "start", "target": self.target, "image": description::of_image(image)?})).map(drop)
    }

    fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.link.iter_mut().for_each(|link| link.deadline = deadline);
    }

    /// Not by the doorbell, with which a program would sleep in the host's time rather than in its pins'.
    fn waiting(&self) -> Waiting {
        Waiting::Polls(DOORBELL - 1)
    }

    fn advance(&mut self, _: &Image, limit: Duration) -> Result<Event> {
        let answer = self.ask(json!({"ask": "advance", "seconds": limit.as_secs_f64()}))?;
        Ok(match answer["event"].as_str() {
            Some("request") => Event::Request,
            Some("locked up") => Event::LockedUp,
            Some("bad access") => Event::BadAccess(word(&answer["address"])?),
            _ => Event::Running,
        })
    }

    fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<()> {
        let answer = self.ask(json!({"ask": "read", "address": address, "count": bytes.len()}))?;
        hex::decode_to_slice(answer["data"].as_str().unwrap_or_default(), bytes).map_err(|_| Error::NoMemory(address))
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        self.ask(json!({"ask": "write", "address": address, "data": hex::encode(bytes)})).map(drop)
    }

    fn registers(&mut self) -> Result<Registers> {
        let answer = self.ask(json!({"ask": "registers"}))?;
        let [pc, stack, link, frame] = ["pc", "stack", "link", "frame"].map(|name| word(&answer[name]));
        Ok(Registers { pc: pc?, stack: stack?, link: link?, frame: frame? })
    }

    /// The count would include the time spent polling for the host.
    fn instructions(&mut self) -> Result<Option<u64>> {
        Ok(None)
    }

    fn finish(&mut self, ending: Ending) -> Result<()> {
        self.set_deadline(self.server.is_some().then(|| Instant::now() + START_UP_LIMIT));
        self.ask(json!({"ask": "finish", "status": ending.status()})).map(drop)
    }
}

fn word(value: &Value) -> Result<u32> {
    value.as_u64().map(|word| word as u32).ok_or_else(|| Error::Bench(format!("the emulator gave {value} for a word")))
}
