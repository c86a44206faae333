//! The device that is a Pico at the end of its USB cable. Its boot loader takes the image, and the image's own runtime
//! then does the work of a probe.

mod drive;
mod link;
mod monitor;
mod ports;

use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};

use xc_targets::Target;

use self::drive::BootDrive;
use self::link::Link;
pub use self::monitor::monitor;
use crate::{Device, Error, Event, Image, Registers, Result, Waiting};
pub use ports::running as running_picos;

/// For a drive or a port to appear. A desktop can take seconds to mount the one, or to let go of the other.
const APPEARANCE_LIMIT: Duration = Duration::from_secs(10);
const SEARCH_INTERVAL: Duration = Duration::from_millis(50);
/// A program that has just made a request is likely to make another, so the host does not pause at first.
const EAGER_PERIOD: Duration = Duration::from_millis(5);
/// Each look interrupts the program.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// Some seconds, since each of them also serves the port.
const POLLS: u32 = 3_000_000;
const AWAITED_SYMBOL: &str = "XC_USB_IS_AWAITED";

/// Where the board is. What is not given is searched for.
#[derive(Clone, Default, Debug)]
pub struct CableOptions {
    pub port: Option<PathBuf>,
    pub drive: Option<PathBuf>,
    pub erases_files: bool,
}

pub struct Cable {
    target: Target,
    options: CableOptions,
    /// The ports that were there while this board was in its boot loader.
    other_ports: Vec<PathBuf>,
    link: Option<Link>,
    /// Whether the program stands before its first line, so that starting it takes no reset.
    is_fresh: bool,
    is_halted: bool,
}

/// What is known of a program that has been copied to the boot loader's drive.
pub enum Flashed {
    Verified,
    /// The boot loader took it, but for this reason it could not be read back.
    Unverified(String),
}

impl Cable {
    pub fn is_for(target: &Target) -> bool {
        drive::board_id(target).is_some()
    }

    pub fn new(target: &Target, options: CableOptions) -> Result<Cable> {
        if !Cable::is_for(target) {
            let name = &target.name;
            return Err(Error::Cable(format!("only a Pico can be used by its USB cable, and the target is {name}")));
        }
        Ok(Cable {
            target: target.clone(),
            options,
            other_ports: Vec::new(),
            link: None,
            is_fresh: false,
            is_halted: false,
        })
    }

    /// Leaves the program running with no host.
    pub fn flash(&mut self, image: &Image) -> Result<Flashed> {
        let drive = self.copy(image, false)?;
        match self.require_usb().and_then(|()| self.connect(APPEARANCE_LIMIT)) {
            Ok(()) => self.verify(image).map(|()| Flashed::Verified),
            Err(error) => drive.require_gone().map(|()| Flashed::Unverified(error.to_string())),
        }
    }

    fn require_usb(&self) -> Result<()> {
        match self.target.has_usb_serial {
            true => Ok(()),
            false => Err(Error::Cable(format!("the target {} has no `usb_serial`", self.target.name))),
        }
    }

    fn copy(&mut self, image: &Image, is_awaited: bool) -> Result<BootDrive> {
        const ERASED: u8 = 0xFF;
        self.link = None;
        let flash = self.target.flash;
        let mut bytes = Vec::new();
        for segment in image.segments() {
            let start = (segment.address - flash.start) as usize;
            bytes.resize(bytes.len().max(start + segment.bytes.len()), ERASED);
            bytes[start..][..segment.bytes.len()].copy_from_slice(segment.bytes);
        }
        if is_awaited {
            bytes[(image.required_symbol(AWAITED_SYMBOL)? - flash.start) as usize] = 1;
        }
        if std::mem::take(&mut self.options.erases_files) && self.target.files.is_some() {
            bytes.resize(flash.size as usize, ERASED);
        }
        let drive = BootDrive::summon(&self.options)?;
        if self.options.port.is_none() {
            self.other_ports = ports::running();
        }
        drive.take(&self.target, &xc_targets::uf2(flash.start, &bytes, self.target.uf2_family))?;
        Ok(drive)
    }

    fn connect(&mut self, limit: Duration) -> Result<()> {
        self.link = None;
        let port = self.options.port.as_deref();
        let opened = keep_trying(limit, || ports::open_program(port, &self.other_ports))?;
        (self.link, self.is_halted) = (Some(Link::greet(opened, APPEARANCE_LIMIT)?), false);
        Ok(())
    }

    fn verify(&mut self, image: &Image) -> Result<()> {
        match self.holds(image)? {
            true => Ok(()),
            false => Err(Error::Cable("verification failed: the board does not hold what was written".to_owned())),
        }
    }

    fn holds(&mut self, image: &Image) -> Result<bool> {
        let flag = image.required_symbol(AWAITED_SYMBOL)?;
        for segment in image.segments() {
            let mut bytes = vec![0; segment.bytes.len()];
            self.read(segment.address, &mut bytes)?;
            if let Some(byte) = bytes.get_mut(flag.wrapping_sub(segment.address) as usize) {
                *byte = 0;
            }
            if bytes != segment.bytes {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn link(&mut self) -> Result<&mut Link> {
        self.link.as_mut().ok_or(Error::Unplugged)
    }
}

/// Gives the last error if the time runs out.
fn keep_trying<T>(limit: Duration, mut attempt: impl FnMut() -> Result<T>) -> Result<T> {
    let start = Instant::now();
    loop {
        match attempt() {
            Err(_) if start.elapsed() < limit => sleep(SEARCH_INTERVAL),
            result => return result,
        }
    }
}

impl Device for Cable {
    fn load(&mut self, image: &Image) -> Result<()> {
        self.require_usb()?;
        let drive = self.copy(image, true)?;
        self.connect(APPEARANCE_LIMIT).or_else(|error| drive.require_gone().and(Err(error)))?;
        self.is_fresh = true;
        self.verify(image)
    }

    fn start(&mut self, _: &Image, _: bool) -> Result<()> {
        if !std::mem::take(&mut self.is_fresh) {
            if self.link().and_then(Link::restart).is_err() {
                // The last program reset the board by itself.
                self.connect(APPEARANCE_LIMIT)?;
                self.link()?.restart()?;
            }
            self.connect(APPEARANCE_LIMIT)?;
        }
        self.is_halted = true;
        Ok(())
    }

    fn waiting(&self) -> Waiting {
        Waiting::Polls(POLLS)
    }

    fn advance(&mut self, image: &Image, limit: Duration) -> Result<Event> {
        if std::mem::take(&mut self.is_halted) {
            self.link()?.resume()?;
        }
        let start = Instant::now();
        loop {
            let count = (image.request_address() - image.patience_address()) as usize / 4 + 1;
            match self.read_words(image.patience_address(), count)?[..] {
                [0, ..] => return Err(Error::GaveUp),
                [.., 0] if start.elapsed() >= limit => return Ok(Event::Running),
                [.., 0] if start.elapsed() > EAGER_PERIOD => sleep(POLL_INTERVAL),
                [.., 0] => {}
                _ => return Ok(Event::Request),
            }
        }
    }

    fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<()> {
        // The board would fault on any other address.
        let is_memory = [self.target.ram, self.target.flash].iter().any(|region| region.contains(address, bytes.len()));
        if is_memory || bytes.is_empty() { self.link()?.read(address, bytes) } else { Err(Error::NoMemory(address)) }
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        let is_memory = self.target.ram.contains(address, bytes.len());
        if is_memory || bytes.is_empty() { self.link()?.write(address, bytes) } else { Err(Error::NoMemory(address)) }
    }

    fn registers(&mut self) -> Result<Registers> {
        self.is_halted = true;
        self.link()?.halt()
    }

    fn instructions(&mut self) -> Result<Option<u64>> {
        Ok(None)
    }
}
