#!/usr/bin/env python3
"""Describes the FE310-G002. `--check` only says whether its description is up to date."""

import re

import svd

VERSION = "0.12.0"
CREDIT = f"From the SVD file in the crate e310x {VERSION}, and the pins' functions in e310x-hal {VERSION} (both ISC)."

# From SiFive's data sheet and device tree: the pins that the package has, and the comparators' widths.
PINS = [*range(6), *range(9, 14), *range(16, 24)]
PWM_BITS = bytes([8, 16, 16])


def pin_functions() -> svd.Names:
    source = "".join(path.read_text() for path in sorted(svd.crate("e310x-hal", VERSION).glob("src/**/*.rs")))

    def pins(pattern: str) -> bytes:
        return bytes(int(pin) for pin in re.findall(pattern, source))

    # Each unit's are in the order of its comparators, the first of which ends the period and has no output.
    outputs = [pins(rf"impl Pin<Pwm{unit}> for gpio0::Pin(\d+)") for unit in range(len(PWM_BITS))]
    numbered = {pin: 8 * unit + 1 + index for unit, own in enumerate(outputs) for index, pin in enumerate(own)}
    spi = source[source.index("mod spi1_impl") :]
    return {
        "UART_TX_PINS": pins(r"TxPin<Uart\d> for gpio0::Pin(\d+)"),
        "UART_RX_PINS": pins(r"RxPin<Uart\d> for gpio0::Pin(\d+)"),
        "SCL_PIN": pins(r"SclPin<I2c0> for gpio0::Pin(\d+)")[0],
        "SDA_PIN": pins(r"SdaPin<I2c0> for gpio0::Pin(\d+)")[0],
        "PWM_PINS": b"".join(b"\0" + own for own in outputs),
        "PWM_OUTPUTS": bytes(numbered.get(pin, 0) for pin in range(32)),
    } | {f"{name}_PIN": int(re.findall(rf"(?i)type {name} = \S*?Pin(\d+)", spi)[0]) for name in ("SCK", "MOSI", "MISO")}


if __name__ == "__main__":
    names = svd.read(svd.crate("e310x", VERSION) / "e310x.svd") | pin_functions()
    names |= {"PINS": sum(1 << pin for pin in PINS), "PWM_BITS": PWM_BITS}
    svd.write(__file__, {"fe310": (CREDIT, names)}, ["_ports/fe310/*.py"], port="fe310")
