"""Format specifications, `str.format` and `%`."""
