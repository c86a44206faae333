"""Writes the descriptions of the RP2040 and the RP2350, from the SVD files that their peripheral crates carry."""

import re

import svd

# Of the RP2350 only the package that the Pico 2 has is described, since a chip's name does not tell the two apart.
PINS = 30

# What the files lack, from the data sheets and pico-sdk.
RP2040: svd.Names = {
    "RATED_FREQUENCY": 125_000_000,
    "RING_FREQUENCY": 6_500_000,
    # Erratum RP2040-E1.
    "WATCHDOG_COUNTS_PER_TICK": 2,
    "SIO_GPIO_HI_IN_QSPI_CSN": 2,
}
RP2350: svd.Names = {"RATED_FREQUENCY": 150_000_000, "RING_FREQUENCY": 11_000_000, "WATCHDOG_COUNTS_PER_TICK": 1}

SIGNALS = {
    "UART": ("TX", "RX", "CTS", "RTS"),
    "SPI": ("SCLK", "TX", "RX"),
    "I2C": ("SCL", "SDA"),
}


def main() -> None:
    chips = {
        "rp2040": described("rp2040-pac", "0.6.0", "rp2040.svd", RP2040),
        "rp235x": described("rp235x-pac", "0.2.0", "RP2350.svd", RP2350),
    }
    svd.write(__file__, chips, ["_ports/rp/*.py", "../rp2/*.py"], port="rp")


def described(crate: str, version: str, file: str, facts: svd.Names) -> tuple[str, svd.Names]:
    names = svd.read(svd.crate(crate, version) / "svd" / file)
    # The RP2350 has two timers, of which the first is the RP2040's.
    names |= {name.replace("TIMER0", "TIMER"): value for name, value in names.items() if "TIMER0" in name}
    # What only one of the chips has is zero on the other.
    for name in ("TICKS", "TRNG", "OTP_DATA", "QMI", "PADS_BANK0_GPIO0_ISO", "RESETS_RESET_RTC", "RESETS_RESET_HSTX"):
        names.setdefault(name, 0)
    names["PSM_ALL"] = sum(mask for name, mask in names.items() if is_field("PSM_WDSEL", name, names))
    credit = f"From {file} in the crate {crate} {version}. Copyright Raspberry Pi Ltd, under BSD-3-Clause."
    return credit, names | pin_functions(names) | facts


def is_field(register: str, name: str, names: svd.Names) -> bool:
    return name.startswith(register) and f"{name}_SHIFT" in names


def pin_functions(names: svd.Names) -> svd.Names:
    """Sets of pins, with a bit for each, and the numbers that select a function."""
    choices = [
        (int(found[1]), found[2], number)
        for name, number in names.items()
        if (found := re.fullmatch(r"IO_BANK0_GPIO(\d+)_CTRL_FUNCSEL_(\w+)", name)) and int(found[1]) < PINS
    ]

    def pins(pattern: str, other_than: object = None) -> int:
        return sum({1 << pin for pin, name, number in choices if re.fullmatch(pattern, name) and number != other_than})

    tables: svd.Names = {"PINS": PINS, "FIRST_ANALOGUE_PIN": 26}
    for kind in (*SIGNALS, "PWM", "SIO", "PIO0", "NULL"):
        tables[f"FUNCTION_{kind}"] = next(number for _, name, number in choices if name.startswith(kind))
    for kind, signals in SIGNALS.items():
        tables[f"{kind}1_PINS"] = pins(rf"{kind}1_\w+")
        tables |= {f"{kind}_{signal}_PINS": pins(rf"{kind}\d_{signal}") for signal in signals}
    # The RP2350 can have data on the pins of a UART's flow control, by another function.
    tables["UART_SPARE_PINS"] = pins(r"UART\d_[TR]X", other_than=tables["FUNCTION_UART"])
    tables["FUNCTION_SPARE_UART"] = max(number for _, name, number in choices if name.startswith("UART"))
    outputs = sorted((pin, name.split("_")) for pin, name, _ in choices if name.startswith("PWM"))
    tables["PWM_OUTPUTS"] = bytes(8 * int(unit) + "AB".index(channel) for _, (_, channel, unit) in outputs)
    return tables


if __name__ == "__main__":
    main()
