"""The device's half of a kernel call. `host/python/xc` is the other, and docs/architecture.md has the protocol."""
