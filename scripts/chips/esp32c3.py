#!/usr/bin/env python3
"""Describes the ESP32-C3. `--check` only says whether its description is up to date."""

import re

import svd
import svd2rust

REGISTERS, METADATA = ("esp32c3", "0.34.0"), ("esp-metadata-generated", "0.5.3")
CREDIT = f"From Espressif's crates {' '.join(REGISTERS)} and {' '.join(METADATA)} (MIT or Apache-2.0)."

# The flash has these.
RESERVED_PINS = range(11, 18)


def signals() -> dict[str, int]:
    """Their numbers in the matrix. One that goes both ways has the same number in each."""
    source = (svd.crate(*METADATA) / "src/_generated_esp32c3.rs").read_text()
    tables = "".join(re.findall(r"pub enum (?:In|Out)putSignal \{(.*?)\}", source, re.DOTALL))
    return {name: int(number) for name, number in re.findall(r"(\w+) += (\d+)", tables)}


if __name__ == "__main__":
    names, numbers = svd.describe(svd2rust.device(svd.crate(*REGISTERS))), signals()
    names |= {f"SIGNAL_{name}": number for name, number in numbers.items()}
    for signal, name in {"TX": "TXD", "RX": "RXD", "RTS": "RTS", "CTS": "CTS"}.items():
        names[f"SIGNALS_{signal}"] = bytes(numbers[f"U{id}{name}"] for id in range(names["UART_COUNT"]))
    names["PINS"] = sum(1 << pin for pin in range(names["IO_MUX_GPIO_COUNT"]) if pin not in RESERVED_PINS)
    svd.write(__file__, {"esp32c3": (CREDIT, names)}, ["_ports/esp32c3/*.py"], port="esp32c3")
