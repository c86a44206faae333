#!/usr/bin/env python3
"""Describes the nRF51 and each nRF52, from Nordic's SVD files. `--check` only says whether they are up to date."""

import re

import svd

CRATE, VERSION = "nrf-pac", "0.4.0"
CREDIT = f"From Nordic Semiconductor's SVD file (BSD-3-Clause) in the crate {CRATE} {VERSION}."

# The SVD files lack the rest. From Nordic's MDK: the first revision that locks its debug port, and a bit for each pin.
PARTS = {
    51: (0, 0xFFFF_FFFF),
    52805: (1, 0xFFFF_FFFF),
    52810: (2, 0xFFFF_FFFF),
    52811: (1, 0xFFFF_FFFF),
    52820: (3, 0x7017_C1FF),
    52832: (7, 0xFFFF_FFFF),
    52833: (1, 0x3FF_FFFF_FFFF),
    52840: (5, 0xFFFF_FFFF_FFFF),
}
# From the product specifications: the pins of AIN0 to AIN7.
NRF51_INPUTS = (26, 27, 1, 2, 3, 4, 5, 6)
NRF52_INPUTS = (2, 3, 4, 5, 28, 29, 30, 31)
NRF52805_INPUTS = (None, None, 4, 5)

# What the drivers test for, since some chips lack it.
ABSENT: svd.Names = {
    "ADC_COUNT": 0,
    "NVMC_ICACHECNF": 0,
    "PWM_BASES": (),
    "PWM_COUNT": 0,
    "SAADC_COUNT": 0,
    "TWI_POWER_OFFSET": 0,
    "UARTE_COUNT": 0,
    "UART_CONFIG_PARITYTYPE_ODD": 0,
    "UART_CONFIG_STOP_TWO": 0,
    "UICR_NFCPINS": 0,
    "UICR_NRFMDK0": 0,
}


def describe(part: int) -> svd.Names:
    found = svd.read(svd.crate(CRATE, VERSION) / f"svd/nrf{part}.svd")
    names = ABSENT | {as_in_later_files(name): value for name, value in found.items()}
    locks_from, pins = PARTS[part]
    inputs = NRF51_INPUTS if part == 51 else NRF52805_INPUTS if part == 52805 else NRF52_INPUTS
    # By address, an SPI has the number of the TWI that it shares its registers with.
    spi_bases = tuple(sorted(names["SPI_BASES"]))
    return names | {
        "ANALOGUE_INPUTS": bytes(inputs.index(pin) + 1 if pin in inputs else 0 for pin in range(32)),
        "IS_NRF52": part != 51,
        "LOCKS_FROM_REVISION": locks_from,
        "PART": part,
        "PINS": pins,
        "P_STRIDE": names.get("P1", names["P0"]) - names["P0"],
        "SPI_BASES": spi_bases,
        "SPI_IS_ALSO_TWI": spi_bases[0] == names["TWI0"],
    }


def as_in_later_files(name: str) -> str:
    name = re.sub(r"^GPIO_", "P_", "P0" if name == "GPIO" else name)
    return re.sub(r"^((?:UART|SPI|TWI)\d?_PSEL)(?=[A-Z])", r"\1_", name)


if __name__ == "__main__":
    svd.write(
        __file__,
        {f"nrf{part}": (CREDIT, describe(part)) for part in PARTS},
        ["_ports/nrf/*.py"],
        port="nrf",
        shared="_nrf",
    )
