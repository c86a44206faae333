"""The device's half of `xc.artiq`."""
