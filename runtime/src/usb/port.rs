//! The serial port that the host sees: packets each way, and whether a program on the host has it open.

use usb_device::bus::UsbBusAllocator;
use usb_device::class::{ControlOut, UsbClass};
use usb_device::control::{Recipient, Request, RequestType};
use usb_device::device::{StringDescriptors, UsbDevice, UsbDeviceBuilder, UsbDeviceState, UsbVidPid};
use usbd_serial::CdcAcmClass;

use super::bus::{self, Bus, PACKET_SIZE};
use crate::protocol::cable;

/// Less than a whole packet, so that each ends a transfer, and whole words, so that none is sent in two parts.
pub const LONGEST_SENT: usize = PACKET_SIZE - 4;

pub struct Port {
    device: UsbDevice<'static, Bus>,
    serial: CdcAcmClass<'static, Bus>,
    watcher: Watcher,
}

impl Port {
    pub fn new(allocator: &'static UsbBusAllocator<Bus>) -> Option<Port> {
        const MILLIAMPERES: usize = 250;
        let serial = CdcAcmClass::new(allocator, PACKET_SIZE as u16);
        let product = if cfg!(cortex_m0) { cable::RP2040_PRODUCT } else { cable::RP2350_PRODUCT };
        let builder = UsbDeviceBuilder::new(allocator, UsbVidPid(cable::VENDOR, product)).composite_with_iads();
        let builder = builder.max_packet_size_0(PACKET_SIZE as u8).ok()?.max_power(MILLIAMPERES).ok()?;
        let device = builder.strings(&[StringDescriptors::default().product("xc")]).ok()?.build();
        Some(Port { device, serial, watcher: Watcher::default() })
    }

    pub fn poll(&mut self) {
        self.device.poll(&mut [&mut self.watcher, &mut self.serial]);
        if core::mem::take(&mut self.watcher.was_configured) {
            self.device.bus().restart_endpoints();
        }
    }

    /// Whether the cable leads to a computer that is awake.
    pub fn is_plugged_in(&self) -> bool {
        self.device.state() == UsbDeviceState::Configured
    }

    pub fn is_open(&self) -> bool {
        self.is_plugged_in() && self.watcher.is_terminal_ready
    }

    pub fn is_asked_for_boot_loader(&self) -> bool {
        !self.watcher.is_terminal_ready && self.serial.line_coding().data_rate() == cable::BOOT_LOADER_RATE
    }

    /// Whether the host has yet to fetch the last packet.
    pub fn is_sending(&self) -> bool {
        bus::is_busy(self.serial.write_ep().address())
    }

    /// Gives whether it was taken, which it is not while the port is sending.
    pub fn send(&mut self, packet: &[u8]) -> bool {
        self.serial.write_packet(packet).is_ok()
    }

    /// Gives how many bytes came. The host waits with a packet that does not fit.
    pub fn receive(&mut self, room: &mut [u8]) -> usize {
        self.serial.read_packet(room).unwrap_or(0)
    }
}

/// Looks at the host's requests before `usb-device` and its serial class do.
#[derive(Default)]
struct Watcher {
    was_configured: bool,
    is_terminal_ready: bool,
}

impl UsbClass<Bus> for Watcher {
    fn reset(&mut self) {
        self.is_terminal_ready = false;
    }

    fn control_out(&mut self, transfer: ControlOut<Bus>) {
        const SET_CONTROL_LINE_STATE: u8 = 0x22;
        match *transfer.request() {
            // Some hosts address this to the device, where the serial class takes it only for its interface.
            Request { request_type: RequestType::Class, request: SET_CONTROL_LINE_STATE, value, .. } => {
                self.is_terminal_ready = value & 1 != 0;
                _ = transfer.accept();
            }
            Request { request_type: RequestType::Standard, recipient: Recipient::Device, request, .. } => {
                self.was_configured |= request == Request::SET_CONFIGURATION;
            }
            _ => {}
        }
    }
}
