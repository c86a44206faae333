"""A Kasli with its stock firmware. See docs/artiq.md."""
