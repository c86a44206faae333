"""Devices that share a bus. CircuitPython has this package built in, so its drivers are installed without it."""
