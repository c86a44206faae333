//! Reads what runtime/src/trace.rs records.

use super::{Stack, call_site};
use crate::image::UserLine;
use crate::protocol::{CALL_CHAIN_LENGTH, CallChain, RAISED, RAISED_AGAIN, TraceEntry};
use crate::{Device, Error, Image, Result};

/// More calls than any stack holds, which only a damaged entry can claim.
const MOST_CALLS: u32 = 1 << 22;

/// The lines that the exception at an address has passed, innermost first.
/// One still `in_flight` has the frames on the stack yet to leave.
pub fn exception(device: &mut dyn Device, image: &Image, exception: u32, in_flight: bool) -> Result<Vec<UserLine>> {
    let entries = entries_of(exception, &newest_first(device, image)?);
    let mut places = Vec::new();
    for entry in &entries {
        let here = image.places(call_site(entry.return_address));
        (0..entry.count.clamp(1, MOST_CALLS)).for_each(|_| places.extend_from_slice(&here));
    }
    if in_flight {
        let Stack(mut frames) = Stack::of_running(device, image)?;
        frames.drain(..frames.iter().take_while(|frame| image.places(frame.address).is_empty()).count());
        // The function that gave up on the exception has already recorded where it came from.
        let last = entries.last().and_then(|entry| image.function_at(call_site(entry.return_address)));
        if frames.first().is_some_and(|frame| image.function_at(frame.address) == last) {
            frames.remove(0);
        }
        places.extend(Stack(frames).places(image));
    }
    Ok(places)
}

fn newest_first(device: &mut dyn Device, image: &Image) -> Result<Vec<TraceEntry>> {
    const ENTRY_SIZE: usize = size_of::<TraceEntry>();
    let Some(cursor) = image.symbol("XC_TRACE_NEWEST") else { return Ok(Vec::new()) };
    let (start, end) = (image.required_symbol("__xc_trace_start")?, image.required_symbol("__xc_trace_end")?);
    let newest = device.read_word(cursor)?;
    if !(start..end).contains(&newest) {
        return Err(Error::ChannelBroken);
    }
    let words = device.read_words(start, (end - start) as usize / 4)?;
    let entry = |&[exception, return_address, count]: &[u32; 3]| TraceEntry { exception, return_address, count };
    let mut entries: Vec<_> = words.as_chunks().0.iter().map(entry).collect();
    entries.rotate_left((newest - start) as usize / ENTRY_SIZE + 1);
    entries.reverse();
    Ok(entries)
}

/// From the first raise onwards. Earlier entries with the same address were another object's.
fn entries_of(exception: u32, newest_first: &[TraceEntry]) -> Vec<TraceEntry> {
    let mut own = newest_first.iter().filter(|entry| entry.exception == exception).peekable();
    let mut entries = Vec::new();
    while let Some(&entry) = own.next() {
        if entry.count != RAISED_AGAIN {
            entries.push(entry);
        }
        if entry.count == RAISED && own.peek().is_none_or(|earlier| earlier.count != RAISED_AGAIN) {
            break;
        }
    }
    entries.reverse();
    entries
}

/// Finds the user's line that overflowed, and tells the device how to recognise it next time.
pub fn remember_overflow(device: &mut dyn Device, image: &Image, chain: u32, base: u32) -> Result<Option<UserLine>> {
    let Stack(frames) = Stack::of_running(device, image)?;
    let mut places = frames.iter().map(|frame| image.places(frame.address).into_iter().next()).enumerate();
    let Some((depth, place)) = places.find(|(_, place)| place.is_some()) else { return Ok(None) };
    let links: Vec<_> = frames[..=depth].iter().filter_map(|frame| frame.saved).filter(|&(at, _)| at >= base).collect();
    if links.len() <= CALL_CHAIN_LENGTH {
        let mut bytes: Vec<_> =
            links.iter().flat_map(|&(at, value)| [at - base, value]).flat_map(u32::to_le_bytes).collect();
        bytes.resize(size_of::<CallChain<u32>>(), 0);
        device.write(chain, &bytes)?;
    }
    Ok(place)
}
