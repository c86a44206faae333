//! The USB controller of the RP2040 and the RP2350, as `usb-device` wants it.
//!
//! The controller numbers its buffers `2 * endpoint` for IN and one more for OUT. Each holds one packet.

use usb_device::bus::{PollResult, UsbBus};
use usb_device::endpoint::{EndpointAddress, EndpointType};
use usb_device::{Result, UsbDirection, UsbError};

use crate::chips::rp as chip;
use crate::volatile::{Shared, load, store};

pub const PACKET_SIZE: usize = 64;
/// The control endpoint, and the three of a serial port.
const ENDPOINTS: u32 = 4;
const CONTROL_IN: u32 = 0;
const CONTROL_OUT: u32 = 1;

const FULL: u32 = chip::USB_DPRAM_EP0_IN_BUFFER_CONTROL_FULL_0;
const STALL: u32 = chip::USB_DPRAM_EP0_IN_BUFFER_CONTROL_STALL;
const AVAILABLE: u32 = chip::USB_DPRAM_EP0_IN_BUFFER_CONTROL_AVAILABLE_0;

const EVENTS: u32 = chip::USB_INTE_BUFF_STATUS
    | chip::USB_INTE_BUS_RESET
    | chip::USB_INTE_SETUP_REQ
    | chip::USB_INTE_DEV_SUSPEND
    | chip::USB_INTE_DEV_RESUME_FROM_HOST;

pub struct Bus {
    last_endpoint: u32,
    /// For each buffer, whether its next packet is a DATA1.
    toggles: Shared,
    /// Whether the packet that `poll` has reported on the control endpoint is a SETUP.
    has_setup: Shared,
}

fn get(address: u32) -> u32 {
    // SAFETY: this file reads only the controller's registers and memory.
    unsafe { load(address) }
}

fn set(address: u32, value: u32) {
    // SAFETY: this file writes only the controller's registers and memory, which nothing else uses.
    unsafe { store(address, value) }
}

fn buffer_of(address: EndpointAddress) -> u32 {
    2 * address.index() as u32 + u32::from(address.is_out())
}

/// The control endpoint has none.
fn set_up_word(buffer: u32) -> u32 {
    chip::USB_DPRAM_EP1_IN_CONTROL + 4 * (buffer - 2)
}

fn control_word(buffer: u32) -> u32 {
    chip::USB_DPRAM_EP0_IN_BUFFER_CONTROL + 4 * buffer
}

/// The control endpoint has one fixed place for both directions.
fn data_offset(buffer: u32) -> u32 {
    if buffer <= CONTROL_OUT { 0x100 } else { 0x100 + buffer * PACKET_SIZE as u32 }
}

/// The controller's memory takes no access that is not aligned, as `memcpy` may make.
#[inline(never)]
fn copy(target: *mut u8, source: *const u8, length: usize) {
    // SAFETY: each caller gives a slice of this length, and a buffer of the controller's that holds as much.
    (0..length).for_each(|index| unsafe { target.add(index).write_volatile(source.add(index).read_volatile()) });
}

/// The count of the host's frames, which come each millisecond. Reading it acknowledges their interrupt.
pub fn frame_number() -> u32 {
    get(chip::USB_SOF_RD)
}

/// Up to two seconds.
pub fn frames_since(frame: u32) -> u32 {
    frame_number().wrapping_sub(frame) & chip::USB_SOF_RD_COUNT
}

/// Whether the host has yet to fetch an IN endpoint's last packet.
pub fn is_busy(address: EndpointAddress) -> bool {
    get(control_word(buffer_of(address))) & (AVAILABLE | STALL) != 0
}

pub fn interrupt_on_frames(is_wanted: bool) {
    set(chip::USB_INTE, if is_wanted { EVENTS | chip::USB_INTE_DEV_SOF } else { EVENTS });
}

impl Bus {
    /// The controller has just come out of reset, which does not clear its memory.
    pub fn new() -> Bus {
        (0..data_offset(CONTROL_IN)).step_by(4).for_each(|offset| set(chip::USB_DPRAM + offset, 0));
        Bus { last_endpoint: 0, toggles: Shared::new(0), has_setup: Shared::new(0) }
    }

    /// Gives a buffer to the controller.
    #[inline(never)]
    fn offer(&self, buffer: u32, bits: u32) {
        let toggles = self.toggles.get();
        self.toggles.set(toggles ^ 1 << buffer);
        let word = bits | (toggles >> buffer & 1) << chip::USB_DPRAM_EP0_IN_BUFFER_CONTROL_PID_0_SHIFT;
        set(control_word(buffer), word);
        // The controller has a slower clock, and must see the rest of the word before it sees that it may begin.
        (0..12).for_each(|_| _ = get(control_word(buffer)));
        set(control_word(buffer), word | AVAILABLE);
    }

    /// Starts an endpoint other than the control endpoint afresh, from DATA0.
    #[inline(never)]
    fn restart(&self, buffer: u32) {
        self.toggles.set(self.toggles.get() & !(1 << buffer));
        set(control_word(buffer), 0);
        if buffer & 1 == 1 && get(set_up_word(buffer)) != 0 {
            self.offer(buffer, PACKET_SIZE as u32);
        }
    }

    pub fn restart_endpoints(&self) {
        (CONTROL_OUT + 1..2 * ENDPOINTS).for_each(|buffer| self.restart(buffer));
    }

    /// A SETUP ends whatever transfer came before it.
    fn read_setup(&self, packet: &mut [u8; 8]) {
        set(chip::USB_SIE_STATUS, chip::USB_SIE_STATUS_SETUP_REC);
        copy(packet.as_mut_ptr(), chip::USB_DPRAM_SETUP_PACKET_LOW as *const u8, packet.len());
        set(control_word(CONTROL_IN), 0);
        set(control_word(CONTROL_OUT), 0);
        self.toggles.set(self.toggles.get() | 1 << CONTROL_IN | 1 << CONTROL_OUT);
        // The host sends data, or else an empty packet once it has had ours.
        if packet[0] & UsbDirection::In as u8 != 0 || packet[6] | packet[7] != 0 {
            self.offer(CONTROL_OUT, PACKET_SIZE as u32);
        }
    }
}

impl UsbBus for Bus {
    fn alloc_ep(
        &mut self,
        direction: UsbDirection,
        _: Option<EndpointAddress>,
        kind: EndpointType,
        _: u16,
        _: u8,
    ) -> Result<EndpointAddress> {
        const ENABLED: u32 = chip::USB_DPRAM_EP1_IN_CONTROL_ENABLE | chip::USB_DPRAM_EP1_IN_CONTROL_INTERRUPT_PER_BUFF;
        if kind == EndpointType::Control {
            return Ok(EndpointAddress::from_parts(0, direction));
        }
        self.last_endpoint += 1;
        let address = EndpointAddress::from_parts(self.last_endpoint as usize, direction);
        let kind = u32::from(kind.to_bm_attributes()) << chip::USB_DPRAM_EP1_IN_CONTROL_ENDPOINT_TYPE_SHIFT;
        set(set_up_word(buffer_of(address)), ENABLED | kind | data_offset(buffer_of(address)));
        Ok(address)
    }

    fn enable(&mut self) {
        set(chip::USB_USB_MUXING, chip::USB_USB_MUXING_TO_PHY | chip::USB_USB_MUXING_SOFTCON);
        // A Pico does not wire the cable's power to the controller.
        set(chip::USB_USB_PWR, chip::USB_USB_PWR_VBUS_DETECT | chip::USB_USB_PWR_VBUS_DETECT_OVERRIDE_EN);
        set(chip::USB_MAIN_CTRL, chip::USB_MAIN_CTRL_CONTROLLER_EN);
        interrupt_on_frames(false);
        set(chip::USB_SIE_CTRL, chip::USB_SIE_CTRL_EP0_INT_1BUF | chip::USB_SIE_CTRL_PULLUP_EN);
    }

    fn reset(&self) {
        set(chip::USB_ADDR_ENDP, 0);
        set(control_word(CONTROL_IN), 0);
        set(control_word(CONTROL_OUT), 0);
        set(chip::USB_BUFF_STATUS, u32::MAX);
        set(chip::USB_SIE_STATUS, chip::USB_SIE_STATUS_BUS_RESET);
    }

    fn set_device_address(&self, address: u8) {
        set(chip::USB_ADDR_ENDP, address.into());
    }

    #[inline(never)]
    fn write(&self, address: EndpointAddress, packet: &[u8]) -> Result<usize> {
        let buffer = buffer_of(address);
        if is_busy(address) {
            return Err(UsbError::WouldBlock);
        }
        copy((chip::USB_DPRAM + data_offset(buffer)) as *mut u8, packet.as_ptr(), packet.len().min(PACKET_SIZE));
        self.offer(buffer, FULL | packet.len() as u32);
        Ok(packet.len())
    }

    #[inline(never)]
    fn read(&self, address: EndpointAddress, room: &mut [u8]) -> Result<usize> {
        let buffer = buffer_of(address);
        if buffer == CONTROL_OUT && self.has_setup.get() != 0 {
            self.read_setup(room.first_chunk_mut().ok_or(UsbError::BufferOverflow)?);
            return Ok(8);
        }
        let word = get(control_word(buffer));
        if word & FULL == 0 {
            return Err(UsbError::WouldBlock);
        }
        let length = (word & chip::USB_DPRAM_EP0_IN_BUFFER_CONTROL_LENGTH_0) as usize;
        let room = room.get_mut(..length).ok_or(UsbError::BufferOverflow)?;
        copy(room.as_mut_ptr(), (chip::USB_DPRAM + data_offset(buffer)) as *const u8, length);
        set(control_word(buffer), 0);
        if buffer != CONTROL_OUT || length == PACKET_SIZE {
            self.offer(buffer, PACKET_SIZE as u32);
        }
        Ok(length)
    }

    #[inline(never)]
    fn set_stalled(&self, address: EndpointAddress, is_stalled: bool) {
        let buffer = buffer_of(address);
        if is_stalled {
            if buffer <= CONTROL_OUT {
                // The next SETUP clears this.
                set(chip::USB_EP_STALL_ARM, get(chip::USB_EP_STALL_ARM) | 1 << buffer);
            }
            set(control_word(buffer), STALL);
        } else if buffer > CONTROL_OUT {
            self.restart(buffer);
        }
    }

    fn is_stalled(&self, address: EndpointAddress) -> bool {
        get(control_word(buffer_of(address))) & STALL != 0
    }

    fn suspend(&self) {}

    fn resume(&self) {}

    /// Gives the control endpoint's events one at a time, and in the order in which they can happen. The other
    /// endpoints are simply tried after each poll, so their events are only acknowledged.
    fn poll(&self) -> PollResult {
        let (events, done) = (get(chip::USB_INTS), get(chip::USB_BUFF_STATUS));
        let acknowledge = |bit, result| {
            set(chip::USB_SIE_STATUS, bit);
            result
        };
        self.has_setup.set(0);
        if events & chip::USB_INTS_BUS_RESET != 0 {
            PollResult::Reset
        } else if done & (1 << CONTROL_IN | 1 << CONTROL_OUT) == 0 && events & chip::USB_INTS_SETUP_REQ != 0 {
            self.has_setup.set(1);
            PollResult::Data { ep_out: 0, ep_in_complete: 0, ep_setup: 1 }
        } else if done != 0 {
            let ep_in_complete = (done >> CONTROL_IN & 1) as u16;
            set(chip::USB_BUFF_STATUS, if ep_in_complete != 0 { 1 << CONTROL_IN } else { done });
            let ep_out = (done >> CONTROL_OUT & 1) as u16 & !ep_in_complete;
            PollResult::Data { ep_out, ep_in_complete, ep_setup: 0 }
        } else if events & chip::USB_INTS_DEV_SUSPEND != 0 {
            acknowledge(chip::USB_SIE_STATUS_SUSPENDED, PollResult::Suspend)
        } else if events & chip::USB_INTS_DEV_RESUME_FROM_HOST != 0 {
            acknowledge(chip::USB_SIE_STATUS_RESUME, PollResult::Resume)
        } else {
            PollResult::None
        }
    }
}
