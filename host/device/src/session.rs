//! One run of a program: passing on its output and answering its requests.

use std::collections::HashSet;
use std::io::Write;
use std::mem::offset_of;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::channel::Channel;
use crate::image::UserLine;
use crate::protocol::{DOORBELL, Mailbox, request, stream};
use crate::report::{self, Stack};
use crate::services::{Services, Surroundings};
use crate::{Device, Error, Event, Image, Result, Waiting};

/// How long output can stay unseen while the program computes.
pub(crate) const OUTPUT_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Clone, Default)]
pub struct RunOptions {
    pub timeout: Option<Duration>,
    /// What the program's `xc_start_argument` returns.
    pub argument: i32,
    pub statistics: bool,
    /// On an emulator, a sleep only moves the program's clock on.
    pub skips_sleeps: bool,
    pub surroundings: Surroundings,
}

#[derive(Debug)]
pub struct Outcome {
    pub ending: Ending,
    /// If they were asked for and the program exited.
    pub statistics: Option<Statistics>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ending {
    Exited(u8),
    Faulted,
    TimedOut,
}

impl Ending {
    /// What a shell would report. A fault gives the status of a process that SIGSEGV ended.
    pub fn status(&self) -> u8 {
        match *self {
            Ending::Exited(status) => status,
            Ending::Faulted => 139,
            Ending::TimedOut => 124,
        }
    }
}

#[derive(Clone, Copy, Default, Debug)]
pub struct Statistics {
    /// Only an emulator counts them.
    pub instructions: Option<u64>,
    pub heap_peak_bytes: u32,
    pub leaked_bytes: u32,
}

/// What a running program talks to.
pub trait Host {
    /// Takes bytes of a [`stream`]. Tracebacks and notes come as part of stderr.
    fn write(&mut self, stream: u32, bytes: &[u8]) -> Result<()>;

    /// Gives from 1 to `limit` bytes, for which the program is waiting.
    fn read(&mut self, limit: usize) -> Result<Vec<u8>>;

    /// The address of a word that is to be set to 1, by which the program learns that the host wants it.
    fn flag_to_raise(&mut self) -> Option<u32> {
        None
    }

    /// Takes the lines of a traceback, innermost first.
    fn traceback(&mut self, places: &[UserLine]) -> Result<()> {
        self.write(stream::STDERR, report::traceback(places).as_bytes())
    }
}

/// Runs the loaded image from reset to its end.
pub fn run(
    device: &mut dyn Device,
    image: &Image,
    options: &RunOptions,
    stdout: &mut dyn Write,
    stderr: &mut dyn Write,
) -> Result<Outcome> {
    run_with_host(device, image, options, &mut Console { stdout, stderr })
}

pub fn run_with_host(
    device: &mut dyn Device,
    image: &Image,
    options: &RunOptions,
    host: &mut dyn Host,
) -> Result<Outcome> {
    // Start-up is not taken from the program's time, but an emulator can freeze there too.
    device.set_deadline(options.timeout.map(|timeout| Instant::now() + timeout));
    let outcome = Session::start(device, image, options, host).and_then(|mut session| {
        device.set_deadline(session.deadline);
        Ok(Outcome { ending: session.run_to_end(device)?, statistics: session.statistics })
    });
    match outcome {
        Err(Error::Frozen) if options.timeout.is_some() => {
            host.write(stream::STDERR, format!("note: {}\n", Error::Frozen).as_bytes())?;
            Ok(Outcome { ending: Ending::TimedOut, statistics: None })
        }
        outcome => outcome.and_then(|outcome| device.finish(outcome.ending).map(|()| outcome)),
    }
}

pub(crate) struct Console<'a> {
    pub stdout: &'a mut dyn Write,
    pub stderr: &'a mut dyn Write,
}

impl Host for Console<'_> {
    fn write(&mut self, stream: u32, bytes: &[u8]) -> Result<()> {
        let writer: &mut dyn Write = if stream == stream::STDERR { self.stderr } else { self.stdout };
        writer.write_all(bytes).and_then(|()| writer.flush()).map_err(Error::Output)
    }

    fn read(&mut self, _: usize) -> Result<Vec<u8>> {
        Err(Error::NoInput)
    }
}

pub(crate) struct Session<'a, 'elf> {
    image: &'a Image<'elf>,
    host: &'a mut dyn Host,
    channel: Channel,
    services: Services,
    stream: u32,
    deadline: Option<Instant>,
    noted: HashSet<UserLine>,
    measures: bool,
    skips_sleeps: bool,
    first_instruction: Option<u64>,
    status: u8,
    statistics: Option<Statistics>,
}

impl<'a, 'elf> Session<'a, 'elf> {
    pub fn start(
        device: &mut dyn Device,
        image: &'a Image<'elf>,
        options: &RunOptions,
        host: &'a mut dyn Host,
    ) -> Result<Self> {
        device.start(image, options.statistics)?;
        let patience = match device.waiting() {
            Waiting::Doorbell => DOORBELL,
            Waiting::Polls(count) => count.clamp(1, DOORBELL - 1),
        };
        device.write_word(image.patience_address(), patience)?;
        device
            .write_word(image.mailbox() + offset_of!(Mailbox<u32>, start_argument) as u32, options.argument as u32)?;
        Ok(Session {
            image,
            host,
            channel: Channel::find(device, image)?,
            services: Services::new(&options.surroundings),
            stream: stream::STDOUT,
            deadline: options.timeout.map(|timeout| Instant::now() + timeout),
            noted: HashSet::new(),
            measures: options.statistics,
            skips_sleeps: options.skips_sleeps,
            first_instruction: device.instructions()?,
            status: 0,
            statistics: None,
        })
    }

    fn run_to_end(&mut self, device: &mut dyn Device) -> Result<Ending> {
        loop {
            let event = device.advance(self.image, self.within_deadline(OUTPUT_INTERVAL))?;
            if let Some(ending) = self.serve(device, event)? {
                return Ok(ending);
            }
            while let Some(address) = self.host.flag_to_raise() {
                device.write_word(address, 1)?;
            }
        }
    }

    /// Gives the ending, if this was the last event.
    pub fn serve(&mut self, device: &mut dyn Device, event: Event) -> Result<Option<Ending>> {
        let output = self.channel.receive(device)?;
        if !output.is_empty() {
            self.host.write(self.stream, &output)?;
        }
        let ending = match event {
            Event::Running => None,
            Event::Request => self.answer(device)?,
            Event::LockedUp | Event::Stopped | Event::BadAccess(_) => {
                self.say(&report::halt(device, self.image, event)?)?;
                Some(Ending::Faulted)
            }
        };
        if ending.is_none() && self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            let stack = Stack::of_running(device, self.image)?;
            self.say(&report::traceback(&stack.places(self.image)))?;
            return Ok(Some(Ending::TimedOut));
        }
        Ok(ending)
    }

    fn answer(&mut self, device: &mut dyn Device) -> Result<Option<Ending>> {
        let words = device.read_words(self.image.request_address(), 7)?;
        let (request, arguments) = (words[0], [1, 2, 3, 4, 5, 6].map(|index| words[index]));
        let [first, second, ..] = arguments;
        let mut ending = None;
        match request {
            request::NONE | request::DRAIN => {}
            request::SWITCH_STREAM => self.stream = first,
            request::INPUT => self.channel.send(device, &self.host.read(self.channel.input_capacity())?)?,
            request::TRACEBACK => self.host.traceback(&report::exception(device, self.image, first, second != 0)?)?,
            request::NOTE_OVERFLOW => {
                let place = report::remember_overflow(device, self.image, first, second)?;
                if let Some(place) = place.filter(|place| self.noted.insert(place.clone())) {
                    self.say(&report::overflow_note(&place))?;
                }
            }
            request::SKIP => {
                let answer = self.image.mailbox() + offset_of!(Mailbox<u32>, arguments) as u32;
                device.write_word(answer, self.skips_sleeps.into())?;
            }
            request::SLEEP if self.skips_sleeps => {}
            request::SLEEP => {
                sleep(self.within_deadline(Duration::from_nanos(u64::from(second) << 32 | u64::from(first))));
            }
            request::SERVICE => {
                device.write_word(self.image.request_address(), request::SERVING)?;
                let result = self.services.serve(device, self.image, arguments)?;
                device
                    .write(self.image.mailbox() + offset_of!(Mailbox<u32>, arguments) as u32, &result.to_le_bytes())?;
            }
            request::EXIT => ending = self.exit(device, first as u8)?,
            request::RESULT => {
                let counted = self.statistics.unwrap_or_default();
                self.statistics = Some(Statistics { heap_peak_bytes: first, leaked_bytes: second, ..counted });
                ending = Some(Ending::Exited(self.status));
            }
            request::FAULT_RISCV | request::FAULT_CORTEX_M | request::FAULT_CORTEX_A => {
                self.say(&report::fault(device, self.image, arguments)?)?;
                ending = Some(Ending::Faulted);
            }
            _ => return Err(Error::ChannelBroken),
        }
        device.write_word(self.image.request_address(), request::NONE)?;
        Ok(ending)
    }

    /// A program that has a heap to measure runs on until it has done so.
    fn exit(&mut self, device: &mut dyn Device, status: u8) -> Result<Option<Ending>> {
        self.status = status;
        if self.measures {
            let instructions = device.instructions()?.zip(self.first_instruction).map(|(last, first)| last - first);
            self.statistics = Some(Statistics { instructions, ..Statistics::default() });
            if let Some(measure) = self.image.symbol("xc_heap_statistics") {
                device.write_word(self.image.mailbox() + offset_of!(Mailbox<u32>, arguments) as u32 + 4, measure)?;
                return Ok(None);
            }
        }
        Ok(Some(Ending::Exited(status)))
    }

    pub fn say(&mut self, text: &str) -> Result<()> {
        self.host.write(stream::STDERR, text.as_bytes())
    }

    fn within_deadline(&self, duration: Duration) -> Duration {
        self.deadline.map_or(duration, |deadline| duration.min(deadline.saturating_duration_since(Instant::now())))
    }
}
