//! A debug probe for probe-rs, wired to QEMU's micro:bit.
//!
//! It models what lies between a real probe and the bus: an SWD debug port with one AHB access port, as ARM's ADIv5
//! describes them. So everything above it is probe-rs's own code, down to the chip's flash algorithm.

mod core;

use std::fmt;
use std::sync::Arc;

use probe_rs::CoreStatus;
use probe_rs::architecture::arm::sequences::ArmDebugSequence;
use probe_rs::architecture::arm::{
    ArmCommunicationInterface, ArmDebugInterface, ArmError, DapError, DapProbe, RawDapAccess, RegisterAddress,
};
use probe_rs::probe::{DebugProbe, DebugProbeError, WireProtocol};

use self::core::DebuggedCore;

// The debug port's registers.
const PORT_IDENTITY: u8 = 0x0;
const PORT_CONTROL: u8 = 0x4;
const PORT_SELECT: u8 = 0x8;
// The access port's.
const CONTROL: u32 = 0x00;
const ADDRESS: u32 = 0x04;
const DATA: u32 = 0x0C;
const ROM_TABLE: u32 = 0xF8;
const IDENTITY: u32 = 0xFC;

pub struct EmulatedProbe {
    pub core: DebuggedCore,
    is_in_reset: bool,
    speed_khz: u32,
    port_control: u32,
    select: u32,
    control: u32,
    address: u32,
}

impl EmulatedProbe {
    pub fn start() -> xc_device::Result<EmulatedProbe> {
        let core = DebuggedCore::start()?;
        Ok(EmulatedProbe {
            core,
            is_in_reset: false,
            speed_khz: 1000,
            port_control: 0,
            select: 0,
            control: 2,
            address: 0,
        })
    }

    /// The register's offset in the access port, unless one that does not exist is selected.
    fn access_port_register(&self, register: RegisterAddress) -> Option<u32> {
        (register.is_ap() && self.select >> 24 == 0).then(|| self.select & 0xF0 | u32::from(register.a2_and_3()))
    }

    /// The size of each transfer, and the address of each of the next `count`.
    fn transfers(&mut self, count: usize) -> (usize, Vec<u32>) {
        let size = 1 << (self.control & 3).min(2);
        let stride = if self.control & 0x30 == 0 { 0 } else { size };
        let addresses = (0..count as u32).map(|index| self.address.wrapping_add(index * stride)).collect();
        self.address = self.address.wrapping_add(count as u32 * stride);
        (size as usize, addresses)
    }

    /// How many transfers can go to QEMU as one.
    fn burst(&self, count: usize) -> usize {
        if self.control & 0x30 == 0 { 1 } else { count.max(1) }
    }

    fn read_data(&mut self, words: &mut [u32]) -> Result<(), ArmError> {
        let burst = self.burst(words.len());
        for words in words.chunks_mut(burst) {
            let (size, addresses) = self.transfers(words.len());
            let mut bytes = vec![0; size * words.len()];
            self.core.read(addresses[0], &mut bytes).map_err(wire_error)?;
            for ((word, address), bytes) in words.iter_mut().zip(addresses).zip(bytes.chunks(size)) {
                *word = bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)) << lane(address);
            }
        }
        Ok(())
    }

    fn write_data(&mut self, words: &[u32]) -> Result<(), ArmError> {
        for words in words.chunks(self.burst(words.len())) {
            let (size, addresses) = self.transfers(words.len());
            let shifted = words.iter().zip(&addresses).map(|(word, &address)| word >> lane(address));
            let bytes: Vec<_> = shifted.flat_map(|word| word.to_le_bytes().into_iter().take(size)).collect();
            self.core.write(addresses[0], &bytes).map_err(wire_error)?;
        }
        Ok(())
    }
}

/// A narrow transfer uses the bits of the data register that its address selects.
fn lane(address: u32) -> u32 {
    8 * (address & 3)
}

fn wire_error(error: xc_device::Error) -> ArmError {
    match error {
        xc_device::Error::NoMemory(_) => DapError::FaultResponse.into(),
        error => DebugProbeError::Other(error.to_string()).into(),
    }
}

impl RawDapAccess for EmulatedProbe {
    fn raw_read_register(&mut self, register: RegisterAddress) -> Result<u32, ArmError> {
        const POWER_REQUESTS: u32 = 0x5000_0000;
        const DEVICE_ENABLED: u32 = 1 << 6;
        if !register.is_ap() {
            return Ok(match register.a2_and_3() {
                PORT_IDENTITY => 0x0BB1_1477,
                // Each request for power is acknowledged at once, in the bit above it.
                PORT_CONTROL => self.port_control | (self.port_control & POWER_REQUESTS) << 1,
                _ => 0,
            });
        }
        let mut word = [0];
        match self.access_port_register(register) {
            Some(CONTROL) => Ok(self.control | DEVICE_ENABLED),
            Some(ADDRESS) => Ok(self.address),
            Some(DATA) => self.read_data(&mut word).map(|()| word[0]),
            Some(ROM_TABLE) => Ok(0xE00F_F003),
            Some(IDENTITY) => Ok(0x0477_0021),
            _ => Ok(0),
        }
    }

    fn raw_write_register(&mut self, register: RegisterAddress, value: u32) -> Result<(), ArmError> {
        match (register.is_ap(), register.a2_and_3(), self.access_port_register(register)) {
            (false, PORT_CONTROL, _) => self.port_control = value & !0xA000_0000,
            (false, PORT_SELECT, _) => self.select = value,
            (.., Some(CONTROL)) => self.control = value,
            (.., Some(ADDRESS)) => self.address = value,
            (.., Some(DATA)) => self.write_data(&[value])?,
            _ => {}
        }
        Ok(())
    }

    fn raw_read_block(&mut self, register: RegisterAddress, values: &mut [u32]) -> Result<(), ArmError> {
        if self.access_port_register(register) == Some(DATA) {
            return self.read_data(values);
        }
        values.iter_mut().try_for_each(|value| self.raw_read_register(register).map(|read| *value = read))
    }

    fn raw_write_block(&mut self, register: RegisterAddress, values: &[u32]) -> Result<(), ArmError> {
        if self.access_port_register(register) == Some(DATA) {
            return self.write_data(values);
        }
        values.iter().try_for_each(|&value| self.raw_write_register(register, value))
    }

    fn jtag_sequence(&mut self, _: u8, _: bool, _: u64) -> Result<(), DebugProbeError> {
        Err(DebugProbeError::UnsupportedProtocol(WireProtocol::Jtag))
    }

    /// These only bring a real wire into step.
    fn swj_sequence(&mut self, _: u8, _: u64) -> Result<(), DebugProbeError> {
        Ok(())
    }

    fn swj_pins(&mut self, levels: u32, selected: u32, _: u32) -> Result<u32, DebugProbeError> {
        const NOT_RESET: u32 = 1 << 7;
        if selected & NOT_RESET != 0 {
            if levels & NOT_RESET == 0 { self.target_reset_assert() } else { self.target_reset_deassert() }?;
        }
        Ok(if self.is_in_reset { 0 } else { NOT_RESET })
    }

    fn into_probe(self: Box<Self>) -> Box<dyn DebugProbe> {
        self
    }

    fn core_status_notification(&mut self, _: CoreStatus) -> Result<(), DebugProbeError> {
        Ok(())
    }
}

impl DapProbe for EmulatedProbe {}

impl DebugProbe for EmulatedProbe {
    fn get_name(&self) -> &str {
        "xc's emulated probe"
    }

    fn speed_khz(&self) -> u32 {
        self.speed_khz
    }

    fn set_speed(&mut self, speed_khz: u32) -> Result<u32, DebugProbeError> {
        self.speed_khz = speed_khz;
        Ok(speed_khz)
    }

    fn attach(&mut self) -> Result<(), DebugProbeError> {
        Ok(())
    }

    fn detach(&mut self) -> Result<(), probe_rs::Error> {
        Ok(())
    }

    fn target_reset(&mut self) -> Result<(), DebugProbeError> {
        self.core.reset().map_err(|error| DebugProbeError::Other(error.to_string()))
    }

    fn target_reset_assert(&mut self) -> Result<(), DebugProbeError> {
        self.is_in_reset = true;
        Ok(())
    }

    fn target_reset_deassert(&mut self) -> Result<(), DebugProbeError> {
        if std::mem::take(&mut self.is_in_reset) { self.target_reset() } else { Ok(()) }
    }

    fn select_protocol(&mut self, protocol: WireProtocol) -> Result<(), DebugProbeError> {
        if protocol == WireProtocol::Swd { Ok(()) } else { Err(DebugProbeError::UnsupportedProtocol(protocol)) }
    }

    fn active_protocol(&self) -> Option<WireProtocol> {
        Some(WireProtocol::Swd)
    }

    fn has_arm_interface(&self) -> bool {
        true
    }

    fn try_get_arm_debug_interface<'probe>(
        self: Box<Self>,
        sequence: Arc<dyn ArmDebugSequence>,
    ) -> Result<Box<dyn ArmDebugInterface + 'probe>, (Box<dyn DebugProbe>, ArmError)> {
        Ok(ArmCommunicationInterface::create(self, sequence, false))
    }

    fn into_probe(self: Box<Self>) -> Box<dyn DebugProbe> {
        self
    }

    fn try_as_dap_probe(&mut self) -> Option<&mut dyn DapProbe> {
        Some(self)
    }
}

impl fmt::Debug for EmulatedProbe {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.get_name())
    }
}
