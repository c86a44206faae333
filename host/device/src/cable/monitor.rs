//! Becomes the host of a program that is running already.

use std::io::Write;
use std::mem::offset_of;
use std::time::{Duration, Instant};

use super::{APPEARANCE_LIMIT, Cable, SEARCH_INTERVAL};
use crate::channel::Channel;
use crate::protocol::cable::{MISSED_FAULT, MISSED_TRACEBACK};
use crate::protocol::{MissedTracebacks, request, stream};
use crate::session::{Console, OUTPUT_INTERVAL, Session};
use crate::{Device, Ending, Error, Host, Image, Result, RunOptions, Surroundings, report};

/// Goes on through resets and past the program's end, for as long as `duration` if there is one.
pub fn monitor(
    cable: &mut Cable,
    image: &Image,
    duration: Option<Duration>,
    stdout: &mut dyn Write,
    stderr: &mut dyn Write,
) -> Result<()> {
    cable.require_usb()?;
    let mut console = Console { stdout, stderr };
    // The board may have been flashed a moment ago.
    cable.connect(APPEARANCE_LIMIT / 4)?;
    let deadline = duration.map(|duration| Instant::now() + duration);
    let has_time = || deadline.is_none_or(|deadline| Instant::now() < deadline);
    loop {
        match follow(cable, image, &mut console, &has_time) {
            Err(Error::Unplugged) => console.write(stream::STDERR, b"[the board has gone; waiting for it]\n")?,
            Err(Error::GaveUp) => continue,
            result => return result,
        }
        while cable.connect(SEARCH_INTERVAL).is_err() {
            if !has_time() {
                return Ok(());
            }
        }
    }
}

fn follow(cable: &mut Cable, image: &Image, console: &mut Console, has_time: &dyn Fn() -> bool) -> Result<()> {
    if !cable.holds(image)? {
        return Err(Error::Cable(
            "the board holds another program, or this one with other flags; flash it again".into(),
        ));
    }
    cable.registers()?;
    catch_up(cable, image, console)?;
    cable.is_fresh = true;
    // With no arguments, the program behaves as it does with no host.
    let surroundings = Surroundings { has_stdin: true, ..Surroundings::default() };
    let mut session = Session::start(cable, image, &RunOptions { surroundings, ..RunOptions::default() }, console)?;
    while has_time() {
        let event = cable.advance(image, OUTPUT_INTERVAL)?;
        if let Some(Ending::Exited(status @ 1..)) = session.serve(cable, event)? {
            session.say(&format!("[the program has ended with status {status}]\n"))?;
        }
    }
    Ok(())
}

/// Shows what the halted program wrote with no host, with the tracebacks that it could only mention.
fn catch_up(cable: &mut Cable, image: &Image, console: &mut Console) -> Result<()> {
    let mut output = std::mem::take(&mut cable.link()?.early_output);
    output.extend(Channel::find(cable, image)?.receive(cable)?);
    let words = cable.read_words(image.request_address(), 2)?;
    let (pending, has_failed) = (words[0], words[0] == request::EXIT && words[1] != 0);
    if ![request::EXIT, request::FAULT_CORTEX_M].contains(&pending) {
        cable.write_word(image.request_address(), request::NONE)?;
    }
    let mut tracebacks = missed_tracebacks(cable, image, has_failed)?;
    let lines: Vec<_> = output.split_inclusive(|&byte| byte == b'\n').collect();
    let mut mentions = lines.iter().filter(|line| line.ends_with(MISSED_TRACEBACK.as_bytes())).count();
    // A terminal has had the mention of the exception that ended the program.
    let last = tracebacks.pop_if(|_| mentions == 0 && has_failed);
    for line in lines {
        if let Some(start) = line.strip_suffix(MISSED_TRACEBACK.as_bytes()) {
            console.write(stream::STDOUT, start)?;
            let traceback = tracebacks.len().checked_sub(mentions).map_or("", |index| &tracebacks[index]);
            console.write(stream::STDERR, traceback.as_bytes())?;
            mentions -= 1;
        } else {
            console.write(stream::STDOUT, line.strip_suffix(MISSED_FAULT.as_bytes()).unwrap_or(line))?;
        }
    }
    console.write(stream::STDERR, last.unwrap_or_default().as_bytes())
}

/// From the oldest. The stack still holds the rest of the last one if it ended the program.
fn missed_tracebacks(cable: &mut Cable, image: &Image, has_failed: bool) -> Result<Vec<String>> {
    type Record = MissedTracebacks<u32>;
    let address = image.required_symbol("XC_MISSED_TRACEBACKS")?;
    let words = cable.read_words(address, size_of::<Record>() / 4)?;
    let (count, is_in_flight) =
        (words[offset_of!(Record, count) / 4] as usize, words[offset_of!(Record, is_in_flight) / 4]);
    let exceptions = &words[offset_of!(Record, exceptions) / 4..];
    (count.saturating_sub(exceptions.len())..count)
        .map(|index| {
            let uses_stack = has_failed && is_in_flight != 0 && index + 1 == count;
            Ok(report::traceback(&report::exception(cable, image, exceptions[index % exceptions.len()], uses_stack)?))
        })
        .collect()
}
