//! Walks a stopped program's stack with the image's call frame information.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use super::call_site;
use super::unwind::{Rules, Step};
use crate::image::UserLine;
use crate::{Device, Image, Registers, Result};

/// How much of the stack is fetched at once.
const PAGE: u32 = 256;

/// Machine frames, from the latest outwards.
pub struct Stack(pub Vec<Frame>);

#[derive(Clone, Copy)]
pub struct Frame {
    /// Inside the instruction that is running, or the call that has not returned.
    pub address: u32,
    /// Where on the stack the return address to this frame is, and its value.
    pub saved: Option<(u32, u32)>,
}

impl Stack {
    pub fn of_running(device: &mut dyn Device, image: &Image) -> Result<Stack> {
        let registers = device.registers()?;
        Walker::new(device, image)?.walk(registers)
    }

    pub fn places(&self, image: &Image) -> Vec<UserLine> {
        let mut known = HashMap::new();
        let places = |frame: &Frame| known.entry(frame.address).or_insert_with(|| image.places(frame.address)).clone();
        self.0.iter().flat_map(places).collect()
    }
}

pub struct Walker<'a, 'elf> {
    device: &'a mut dyn Device,
    image: &'a Image<'elf>,
    pub bounds: Range<u32>,
    rules: Rules<'elf>,
    steps: HashMap<u32, Option<Step>>,
    pages: HashMap<u32, Vec<u32>>,
}

impl<'a, 'elf> Walker<'a, 'elf> {
    pub fn new(device: &'a mut dyn Device, image: &'a Image<'elf>) -> Result<Self> {
        let rules = Rules::new(image);
        let bounds = image.required_symbol("__xc_stack_bottom")?..image.required_symbol("__xc_stack_top")?;
        Ok(Walker { device, image, bounds, rules, steps: HashMap::new(), pages: HashMap::new() })
    }

    /// Goes as far as the frames make sense, which is to the start-up code unless the stack is damaged.
    pub fn walk(&mut self, registers: Registers) -> Result<Stack> {
        let Registers { pc, mut stack, link, mut frame } = registers;
        let mut frames = vec![Frame { address: pc & !1, saved: None }];
        // Only the latest frame can still have its return address in the register.
        let mut link = Some(link);
        while let Some(step) = self.step(frames[frames.len() - 1].address) {
            let above = if step.from_frame_pointer { frame } else { stack }.wrapping_add(step.size);
            // A frame that has overrun the stack could not save its return address.
            let slot = step.link.map(|offset| above.wrapping_add(offset)).filter(|slot| self.bounds.contains(slot));
            let (returns_to, saved) = match (slot, link.take()) {
                (Some(slot), _) if above > stack => (self.word(slot)?, Some(slot)),
                (None, Some(link)) => (link, None),
                _ => break,
            };
            if let Some(slot) = step.frame.map(|offset| above.wrapping_add(offset))
                && self.bounds.contains(&slot)
            {
                frame = self.word(slot)?;
            }
            stack = above;
            frames.push(Frame { address: call_site(returns_to), saved: saved.map(|slot| (slot, returns_to)) });
        }
        Ok(Stack(frames))
    }

    /// For when the registers are lost: the lowest return address on the stack from which a walk reaches `xc_main`.
    pub fn search(&mut self) -> Result<Stack> {
        const SEARCHED: usize = 256;
        let main = Some(self.image.main()?);
        for slot in self.bounds.clone().step_by(4).take(SEARCHED) {
            let candidate = self.word(slot)?;
            if self.follows_call(candidate) {
                // ARM pushes the return address first, so the caller's frame starts just above it.
                let stack = self.walk(Registers { pc: call_site(candidate), stack: slot + 4, link: 0, frame: 0 })?;
                let is_whole =
                    stack.0.iter().filter_map(|frame| frame.saved).all(|(_, it)| it == 0 || self.follows_call(it));
                if is_whole && stack.0.iter().rev().take(4).any(|frame| self.image.function_at(frame.address) == main) {
                    return Ok(stack);
                }
            }
        }
        Ok(Stack(Vec::new()))
    }

    pub fn word(&mut self, address: u32) -> Result<u32> {
        let offset = address - self.bounds.start;
        let page = match self.pages.entry(offset / PAGE) {
            Entry::Occupied(page) => page.into_mut(),
            Entry::Vacant(page) => page.insert(self.device.read_words(address - offset % PAGE, PAGE as usize / 4)?),
        };
        Ok(page[(offset % PAGE / 4) as usize])
    }

    fn step(&mut self, address: u32) -> Option<Step> {
        if let Some(&step) = self.steps.get(&address) {
            return step;
        }
        let step = self.rules.step(address);
        self.steps.insert(address, step);
        step
    }

    /// Whether a value is a Thumb address that follows a `bl` or a `blx`.
    fn follows_call(&self, value: u32) -> bool {
        let Some(code) = self.image.code((value & !1).wrapping_sub(4), 4) else { return false };
        let [first, second] = [0, 2].map(|at| u16::from_le_bytes([code[at], code[at + 1]]));
        value & 1 == 1 && (first & 0xF800 == 0xF000 && second & 0xD000 == 0xD000 || second & 0xFF87 == 0x4780)
    }
}
