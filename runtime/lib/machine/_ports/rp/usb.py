"""Gives the USB controller its clock. The runtime does the rest."""

from _xc.board import chip
from _xc.intrinsics import extern

from machine._bus import write
from machine._ports.rp import blocks, clocks


@extern("xc_usb_start")
def start_serial_port() -> None: ...


def start() -> None:
    """With no crystal there is no USB."""
    if clocks.start_usb_pll():
        write(chip.CLOCKS_CLK_USB_DIV, 1 << chip.CLOCKS_CLK_USB_DIV_INT_SHIFT)
        write(
            chip.CLOCKS_CLK_USB_CTRL, chip.CLOCKS_CLK_USB_CTRL_ENABLE | chip.CLOCKS_CLK_USB_CTRL_AUXSRC_CLKSRC_PLL_USB
        )
        blocks.reset(chip.RESETS_RESET_USBCTRL)
        start_serial_port()
