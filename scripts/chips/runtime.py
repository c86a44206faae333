#!/usr/bin/env python3
"""Writes runtime/src/chips: the names that the runtime's flash and USB drivers write as `chip::NAME`.

The names are those of svd.py. With `--check` nothing is written, and the status says whether anything would change.
"""

import re
import sys
from pathlib import Path

import svd

SOURCE = Path(__file__).parents[2] / "runtime/src"
RP_DRIVERS = ("flash/rp.rs", "rp.rs", "usb/*.rs")
# Each module's crate, the SVD file in it, and the files that use it.
CHIPS = {
    "rp2040": ("rp2040-pac", "0.6.0", "svd/rp2040.svd", RP_DRIVERS),
    "rp2350": ("rp235x-pac", "0.2.0", "svd/RP2350.svd", RP_DRIVERS),
    "nrf52": ("nrf-pac", "0.4.0", "svd/nrf52840.svd", ("flash/nrf52.rs",)),
}


def main() -> None:
    for module, (crate, version, file, drivers) in CHIPS.items():
        described = svd.read(svd.crate(crate, version) / file)
        # The RP2350 has the RP2040's USB controller under a shorter name.
        names = {re.sub("^USBCTRL(_REGS|(?=_DPRAM))", "USB", name): value for name, value in described.items()}
        code = "".join(path.read_text() for pattern in drivers for path in SOURCE.glob(pattern))
        used = sorted(set(re.findall(r"\bchip::([A-Z]\w*)", code)) & names.keys())
        content = f"//! Written by scripts/chips/runtime.py, from the maker's SVD file in {crate} {version}.\n\n"
        content += "".join(f"pub const {name}: u32 = {svd.literal(names[name])};\n" for name in used)
        path = SOURCE / f"chips/{module}.rs"
        if "--check" not in sys.argv:
            path.write_text(content)
        elif path.read_text() != content:
            sys.exit(f"{path} is out of date: run {__file__}")


if __name__ == "__main__":
    main()
