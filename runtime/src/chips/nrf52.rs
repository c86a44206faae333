//! Written by scripts/chips/runtime.py, from the maker's SVD file in nrf-pac 0.4.0.

pub const NVMC_CONFIG: u32 = 0x4001_E504;
pub const NVMC_CONFIG_WEN_EEN: u32 = 2;
pub const NVMC_CONFIG_WEN_REN: u32 = 0;
pub const NVMC_CONFIG_WEN_WEN: u32 = 1;
pub const NVMC_ERASEPAGE: u32 = 0x4001_E508;
pub const NVMC_READY: u32 = 0x4001_E400;
pub const NVMC_READY_READY: u32 = 1;
